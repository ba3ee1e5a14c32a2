import "./list.css";
import type { JSX } from "preact";
import type { DocumentReport } from "../engine/protocol";
import { type Draft, useWorkbench, type Workbench } from "../state";
import { Message, Tally, UserText } from "../ui";

/** More documents than this do not fit as tabs. */
const MOST_TABS = 8;

export function needsList(workbench: Workbench): boolean {
  const { documents, context } = workbench.work.value;
  return documents.length > MOST_TABS || (Boolean(context?.folder) && documents.length > 1);
}

/** The documents by their roles. It marks those that are not read. */
export function DocumentList(): JSX.Element {
  const workbench = useWorkbench();
  const { documents, context } = workbench.work.value;
  const reports = new Map(workbench.report.value?.documents.map((report) => [report.name, report]));
  const findings = Map.groupBy(workbench.report.value?.findings ?? [], ({ file }) => file);
  const labels = new Map(workbench.catalog.value?.kinds.map(({ id, label }) => [id, label]));
  const roleOf = ({ name }: Draft): string => {
    if (context?.baselineFolder && name.startsWith(`${context.baselineFolder}/`)) return "Earlier version";
    return labels.get(reports.get(name)?.kind ?? "") ?? "Other";
  };
  const folder = context?.folder ? `${context.folder}/` : "";
  return (
    <nav class="document-list" aria-label="Files">
      {[...Map.groupBy(documents, roleOf)].map(([role, drafts]) => (
        <details key={role} open={drafts.length <= MOST_TABS || drafts.includes(workbench.active.value)}>
          <summary class="section-title">
            {role} {drafts.length > 1 && <span class="muted">({drafts.length})</span>}
          </summary>
          {drafts.map((draft) => (
            <button
              key={draft.id}
              type="button"
              aria-current={draft === workbench.active.value}
              onClick={() => workbench.setView({ document: draft.name })}
            >
              <UserText text={draft.name.startsWith(folder) ? draft.name.slice(folder.length) : draft.name} />
              <Tally findings={findings.get(draft.name) ?? []} />
              <Unread report={reports.get(draft.name)} />
            </button>
          ))}
        </details>
      ))}
    </nav>
  );
}

function Unread({ report }: { report?: DocumentReport }): JSX.Element | null {
  if (!report?.unread) return null;
  return (
    <span class="document-unread">
      <Message text={`not read: ${report.unread}`} />
    </span>
  );
}
