import type { Expectation } from "../../engine/protocol";
import type { Workbench } from "../../state";
import { count } from "../../ui";

/** Removes pins, and offers to put them back. */
export function removePins(workbench: Workbench, removed: Expectation[]): void {
  const current = (): Expectation[] => workbench.subject.peek().expect ?? [];
  const at = current().findIndex((pin) => removed.includes(pin));
  workbench.setExpect(current().filter((pin) => !removed.includes(pin)));
  const run = (): void => {
    workbench.setExpect([...current().slice(0, at), ...removed, ...current().slice(at)]);
    workbench.notice.value = undefined;
  };
  workbench.notice.value = { message: `Removed ${count(removed.length, "pin")}.`, action: { label: "Undo", run } };
}
