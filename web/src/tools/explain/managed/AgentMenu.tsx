import type { JSX } from "preact";
import { useOperation, useWorkbench } from "../../../state";
import { PlaceLink, Select, visible } from "../../../ui";

/** Chooses whose policy is shown, where the documents define several agents. */
export function AgentMenu(): JSX.Element | null {
  const workbench = useWorkbench();
  const { result } = useOperation("managed.tools", {});
  const named = (wanted?: string) => result?.agents.find(({ name }) => name === wanted);
  const chosen = named(workbench.work.value.context?.agent) ?? named(result?.agent);
  if (!result || !chosen || result.agents.length < 2) return null;
  return (
    <div class="row">
      <Select
        label="Agent"
        value={chosen.name}
        choices={result.agents.map(({ name }) => ({ id: name, label: visible(name) }))}
        onChange={(agent) => workbench.setContext({ agent })}
      />
      <PlaceLink place={chosen.place} />
    </div>
  );
}
