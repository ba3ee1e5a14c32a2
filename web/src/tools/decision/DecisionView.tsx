import type { JSX } from "preact";
import type { Decision, Dependence, Fit, Reason } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Badge, Message, PlaceLink, revealOnClick, VerdictBadge } from "../../ui";
import { Parts } from "./Parts";
import { Reasons, ROLE_LABELS } from "./Reasons";

const ROLES = Object.keys(ROLE_LABELS);

interface DecisionProps {
  decision: Decision;
  /** Whether a headline above has given the summary already. */
  isHeadlined?: boolean;
}

/** Whether a call is permitted and, as an answer of its own, whether it fits its tool's schema. */
export function DecisionView({ decision, isHeadlined }: DecisionProps): JSX.Element {
  const { verdict, summary, summaryHasReason, parts, dependence, fit } = decision;
  const toldByParts = new Set(parts?.flatMap((part) => part.reasons ?? []).map(({ message }) => message));
  const unchecked = decision.reasons?.find(({ role }) => role === "unchecked");
  const reasons = (decision.reasons ?? [])
    .filter((reason) => reason !== unchecked && !toldByParts.has(reason.message))
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  // Nothing is said twice: the deciding reason stands in for a summary that is told, or lends its place to one that quotes it.
  const lead = isHeadlined || summaryHasReason ? reasons.find(({ role }) => role === "decides") : undefined;
  const answer = isHeadlined ? (lead?.message ?? (parts ? "For the line as a whole." : summary)) : summary;
  return (
    <div class="decision">
      <div class="decision-part">
        {(fit || unchecked) && <p class="section-title">Is it permitted?</p>}
        <Answer badge={<VerdictBadge verdict={verdict} />} text={answer} reason={lead} />
        {dependence && <DependsOn dependence={dependence} />}
        {parts && <Parts parts={parts} />}
        <Reasons reasons={reasons.filter((reason) => reason !== lead)} />
      </div>
      {fit && <FitAnswer fit={fit} />}
      {unchecked && <NoFitAnswer reason={unchecked} />}
    </div>
  );
}

function Answer({ badge, text, reason }: { badge: JSX.Element; text: string; reason?: Reason }): JSX.Element {
  const place = reason?.file === undefined ? undefined : reason;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the place link does the same for the keyboard
    <p class="decision-answer reason" onClick={revealOnClick(useWorkbench(), place)}>
      <span class="decision-badge">{badge}</span>
      <Message text={text} />
      {place && <PlaceLink place={place} />}
    </p>
  );
}

function DependsOn({ dependence: { on, outcomes, rulesAlone } }: { dependence: Dependence }): JSX.Element {
  return (
    <dl class="dependence">
      <dt>Depends on</dt>
      <dd>
        <Message text={on} />
      </dd>
      <dt>May end as</dt>
      <dd class="row">
        {outcomes.map((outcome) => (
          <VerdictBadge key={outcome} verdict={outcome} />
        ))}
      </dd>
      {rulesAlone && (
        <>
          <dt>Rules alone</dt>
          <dd>
            <VerdictBadge verdict={rulesAlone} />
          </dd>
        </>
      )}
    </dl>
  );
}

function FitAnswer({ fit: { fits, reasons } }: { fit: Fit }): JSX.Element {
  const fault = fits ? undefined : reasons?.[0];
  return (
    <div class="decision-part decision-fit">
      <p class="section-title">Does it fit the schema?</p>
      <Answer
        badge={<Badge tone={fits ? "good" : "bad"}>{fits ? "yes" : "no"}</Badge>}
        text={fault?.message ?? `The input ${fits ? "fits" : "does not fit"} the tool’s schema.`}
        reason={fault}
      />
      <Reasons reasons={reasons?.filter((reason) => reason !== fault) ?? null} plain />
    </div>
  );
}

function NoFitAnswer({ reason }: { reason: Reason }): JSX.Element {
  return (
    <div class="decision-part decision-fit">
      <p class="section-title">Does it fit the schema?</p>
      <Answer badge={<Badge>unknown</Badge>} text={reason.message} reason={reason} />
    </div>
  );
}
