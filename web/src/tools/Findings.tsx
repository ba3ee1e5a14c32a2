import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Case, CheckReport, DocumentReport, Finding } from "../engine/protocol";
import { useWorkbench } from "../state";
import {
  Button,
  count,
  Icon,
  Message,
  PlaceLink,
  quote,
  revealOnClick,
  SeverityBadge,
  TONE_ICONS,
  toneOf,
} from "../ui";
import { FixButton } from "./FixButton";
import { fixAll, foldRepeats, type Repeats, worstFirst } from "./repeats";

const PAGE = 50;
const PLACES = 6;

interface FindingsProps {
  findings: Finding[];
  /** The case that they were found in. A fix is offered only while its text is unchanged. */
  subject?: Case;
  /** For a list that no heading ties to one document. */
  namesFiles?: boolean;
}

export function FindingList({ findings, ...rest }: FindingsProps): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const rows = useMemo(() => foldRepeats(worstFirst(findings)), [findings]);
  return (
    <ul class="findings">
      {rows.slice(0, shown).map((repeats, index) => (
        <FindingRow key={index} repeats={repeats} {...rest} />
      ))}
      {rows.length > shown && (
        <li class="finding-more row">
          <Button onClick={() => setShown(shown + 4 * PAGE)}>Show more</Button>
          <span class="muted">{count(rows.slice(shown).flat().length, "more finding")}</span>
        </li>
      )}
    </ul>
  );
}

function FindingRow({
  repeats,
  subject,
  namesFiles,
}: { repeats: Repeats } & Omit<FindingsProps, "findings">): JSX.Element {
  const workbench = useWorkbench();
  const [finding, ...others] = repeats;
  const { severity, message, code, fix } = finding;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the place link does the same for the keyboard
    <li class="finding" onClick={revealOnClick(workbench, finding)}>
      <div class="finding-meta row">
        <SeverityBadge severity={severity} />
        <PlaceLink place={finding} short={!namesFiles} />
        <span class="spacer" />
        <code class="muted">{code}</code>
      </div>
      <Message text={message} />
      <Related finding={finding} />
      {others.length > 0 && <OtherPlaces places={others} />}
      {fix && !workbench.find(finding.file)?.blob && (
        <div class="finding-fixes row">
          <FixButton fix={fix} subject={subject} />
          {others.length > 0 && <FixButton fix={fixAll(repeats)} subject={subject} />}
        </div>
      )}
    </li>
  );
}

function Related({ finding: { file, related = [] } }: { finding: Finding }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const shown = isOpen || related.length <= PLACES ? related : related.slice(0, PLACES / 2);
  return (
    <>
      {shown.map((note, index) => (
        <p key={index} class="finding-note">
          <PlaceLink place={note} short={note.file === file} /> <Message text={note.message} />
        </p>
      ))}
      {shown.length < related.length && (
        <p class="finding-note">
          <button type="button" class="link" onClick={() => setOpen(true)}>
            Show {count(related.length - shown.length, "more place")}
          </button>
        </p>
      )}
    </>
  );
}

function OtherPlaces({ places }: { places: Finding[] }): JSX.Element {
  const [shown, setShown] = useState(PLACES);
  return (
    <p class="finding-places row muted">
      The same at {count(places.length, "more place")}:
      {places.slice(0, shown).map((place, index) => (
        <PlaceLink key={index} place={place}>
          {place.line}:{place.column}
        </PlaceLink>
      ))}
      {places.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more
        </button>
      )}
    </p>
  );
}

interface DocumentCardsProps {
  report: CheckReport;
  subject?: Case;
  /** Stands across from a document's answer. */
  aside(document: DocumentReport): ComponentChildren;
}

/** Each document's answer, with its findings below. */
export function DocumentCards({ report, subject, aside }: DocumentCardsProps): JSX.Element {
  const workbench = useWorkbench();
  const card = (document: DocumentReport, index: number): JSX.Element => {
    const { name, summary } = document;
    const findings = report.findings.filter(({ file }) => file === name);
    const tone = toneOf(findings);
    return (
      <div key={index} class="card">
        <div class={`card-head tone-${tone}`}>
          <Icon name={TONE_ICONS[tone]} />
          <h3>
            <button type="button" class="link" onClick={() => workbench.setView({ document: name })}>
              <Message text={summary === report.headline ? quote(name) : summary} />
            </button>
          </h3>
          <span class="card-aside">{aside(document)}</span>
        </div>
        {findings.length > 0 && <FindingList findings={findings} subject={subject} />}
      </div>
    );
  };
  const ofFlags = report.findings.filter(({ file }) => !report.documents.some(({ name }) => name === file));
  return (
    <div class="cards stack">
      {report.documents.map(card)}
      {ofFlags.length > 0 && <FlagCard findings={ofFlags} />}
    </div>
  );
}

function FlagCard({ findings }: { findings: Finding[] }): JSX.Element {
  const tone = toneOf(findings);
  return (
    <div class="card">
      <div class={`card-head tone-${tone}`}>
        <Icon name={TONE_ICONS[tone]} />
        <h3>Flags</h3>
        <span class="card-aside">Set in Explain, under Context</span>
      </div>
      <FindingList findings={findings} />
    </div>
  );
}
