import type { JSX } from "preact";
import type { SetupChoice } from "../../engine/protocol";
import { chooseCaller, useWorkbench } from "../../state";
import { Select, visible } from "../../ui";

/** Chooses which of a platform's projects or sessions is explained. */
export function SetupSwitch({ setups }: { setups: SetupChoice[] }): JSX.Element {
  const workbench = useWorkbench();
  const choose = (setup: string): void => {
    workbench.setContext({ setup });
    chooseCaller(workbench, {});
    workbench.setView({ row: undefined, against: undefined });
  };
  return (
    <Select
      label={setups[0]?.kind === "session" ? "Session" : "Project"}
      value={setups.find(({ isChosen }) => isChosen)?.document ?? ""}
      choices={setups.map(({ document, name }) => ({ id: document, label: visible(name) }))}
      onChange={choose}
    />
  );
}
