import type { JSX } from "preact";
import type { Line } from "../../engine/protocol";
import { Badge, Icon, plainText, VerdictBadge } from "../../ui";
import { nameOf, OUTCOME_LABELS } from "./labels";

export function CallVerdict({ line: { verdict, simulated } }: { line: Line }): JSX.Element {
  return (
    <span class="timeline-verdict" data-simulated={simulated}>
      {simulated && <span class="visually-hidden">Not recorded; the policy says </span>}
      {verdict ? <VerdictBadge verdict={verdict} /> : <Badge>none</Badge>}
    </span>
  );
}

export function CallText({ line }: { line: Line }): JSX.Element {
  const [tool, input] = [nameOf(line), line.input];
  return (
    <code class="timeline-call" title={`${tool} ${input}`}>
      <b class="user-text">{tool}</b> <span class="user-text">{input}</span>
    </code>
  );
}

/** Who decided and why, who answered, and after how long. */
function factsOf({ thread, decidedBy, why, answer, waited, outcome }: Line): string[] {
  const wait = waited && (outcome === "waiting" ? `held ${waited} when the log ends` : `waited ${waited}`);
  return [decidedBy, why, answer, wait, thread && `thread ${thread}`].filter((fact): fact is string => Boolean(fact));
}

/** The two lines of a row. */
export function CallRow({ line, compared }: { line: Line; compared: boolean }): JSX.Element {
  const facts = plainText(factsOf(line).join(" · "));
  return (
    <>
      <CallVerdict line={line} />
      <span class="timeline-line">
        <CallText line={line} />
        {compared && (
          <Badge tone="info" icon="swap">
            compared
          </Badge>
        )}
        <span class="timeline-outcome">{OUTCOME_LABELS[line.outcome]}</span>
      </span>
      <span class="timeline-time">{line.time}</span>
      <span class="timeline-line timeline-facts">
        <span title={facts}>{facts}</span>
        {line.disagrees && (
          <span class="timeline-disagrees">
            <Icon name="warning" />
            <span>policy disagrees</span>
          </span>
        )}
      </span>
    </>
  );
}
