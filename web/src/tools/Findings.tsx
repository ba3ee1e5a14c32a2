import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case, DocumentReport, Finding } from "../engine/protocol";
import { useWorkbench } from "../state";
import { Button, count, Icon, Message, PlaceLink, SeverityBadge, TONE_ICONS, toneOf, UserText } from "../ui";

const PAGE = 50;

interface FindingsProps {
  findings: Finding[];
  /** The case that they were found in. A fix is offered only while its text is unchanged. */
  subject?: Case;
}

export function FindingList({ findings, subject }: FindingsProps): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  return (
    <ul class="findings">
      {findings.slice(0, shown).map((finding, index) => (
        <FindingRow key={index} finding={finding} subject={subject} />
      ))}
      {findings.length > shown && (
        <li class="finding-more row">
          <Button onClick={() => setShown(shown + 4 * PAGE)}>Show more</Button>
          <span class="muted">{count(findings.length - shown, "more finding")}</span>
        </li>
      )}
    </ul>
  );
}

function FindingRow({ finding, subject }: { finding: Finding; subject?: Case }): JSX.Element {
  const workbench = useWorkbench();
  const { severity, message, code, related = [], fix } = finding;
  // A click anywhere selects the place, unless it has a job of its own or ends a selection of text.
  const onClick = ({ target }: MouseEvent): void => {
    if (!(target as Element).closest("button") && getSelection()?.isCollapsed !== false) workbench.reveal(finding);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the place link does the same for the keyboard
    <li class="finding" onClick={onClick}>
      <div class="finding-meta row">
        <SeverityBadge severity={severity} />
        <PlaceLink place={finding} short />
        <span class="spacer" />
        <code class="muted">{code}</code>
      </div>
      <Message text={message} />
      {related.map((note, index) => (
        <p key={index} class="finding-note">
          <PlaceLink place={note} short={note.file === finding.file} /> <Message text={note.message} />
        </p>
      ))}
      {fix && !workbench.find(finding.file)?.blob && (
        <Button icon="fix" disabled={!workbench.canFix(fix, subject)} onClick={() => workbench.applyFix(fix, subject)}>
          <Message text={fix.title} />
        </Button>
      )}
    </li>
  );
}

interface DocumentCardProps extends FindingsProps {
  report: DocumentReport;
  /** Stands across from the name. */
  aside?: ComponentChildren;
  /** Says how the document did. */
  children?: ComponentChildren;
}

/** One document's answer, and its findings below. */
export function DocumentCard({ report, aside, children, findings, subject }: DocumentCardProps): JSX.Element {
  const workbench = useWorkbench();
  const tone = toneOf(findings);
  return (
    <div class="card">
      <div class={`card-head tone-${tone}`}>
        <Icon name={TONE_ICONS[tone]} />
        <h3>
          <button type="button" class="link" onClick={() => workbench.setView({ document: report.name })}>
            <UserText text={report.name} />
          </button>
        </h3>
        <span class="card-aside">{aside}</span>
        {children && <p class="card-summary">{children}</p>}
      </div>
      {findings.length > 0 && <FindingList findings={findings} subject={subject} />}
    </div>
  );
}
