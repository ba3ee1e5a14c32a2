import { batch } from "@preact/signals";
import type { ModelChoice, SetupChoice } from "../engine/protocol";
import type { Workbench } from "./workbench";

const MAIN_SESSION = { skill: undefined, subagent: undefined, workflow: undefined, job: undefined };

/** Says who makes the calls. An empty choice is the main session. */
export function chooseCaller(workbench: Workbench, choice: ModelChoice): void {
  workbench.setContext({ ...MAIN_SESSION, ...choice });
}

/** Makes Explain and the pins answer for one row of the audit. */
export function chooseSetup(workbench: Workbench, { kind, name, document, choice }: SetupChoice): void {
  const subjects = workbench.subjects.peek().result ?? [];
  const isAmongSeveral = subjects.some(({ setups = [] }) => setups.some((setup) => setup.document === document));
  batch(() => {
    if (kind === "agent") {
      workbench.setContext({ agent: name || undefined, agentFile: undefined });
      return;
    }
    if (isAmongSeveral) workbench.setContext({ setup: document });
    chooseCaller(workbench, choice);
  });
}
