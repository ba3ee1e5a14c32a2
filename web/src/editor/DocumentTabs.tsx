import "./editor.css";
import type { JSX } from "preact";
import { type Draft, useWorkbench } from "../state";
import { Tabs, Tally, UserText } from "../ui";

/** A tab for each document. `panel` is the id of the element that shows the selected one. */
export function DocumentTabs({ panel }: { panel: string }): JSX.Element {
  const workbench = useWorkbench();
  const findings = workbench.report.value?.findings ?? [];
  const tab = (draft: Draft): JSX.Element => (
    <>
      <UserText text={draft.name} />
      {draft.name === workbench.baseline.value && <span class="baseline-tag">baseline</span>}
      <Tally findings={findings.filter(({ file }) => file === draft.name)} />
    </>
  );
  return (
    <Tabs
      label="Documents"
      panel={panel}
      tabs={workbench.documents.value}
      selected={workbench.active.value}
      content={tab}
      onSelect={({ name }) => workbench.setView({ document: name })}
    />
  );
}
