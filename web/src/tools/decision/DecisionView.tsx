import type { JSX } from "preact";
import { Badge, Message, VerdictBadge } from "../../ui";
import { Parts } from "./Parts";
import type { Decision, Dependence, Fit } from "./protocol";
import { Reasons, ROLE_LABELS } from "./Reasons";

const ROLES = Object.keys(ROLE_LABELS);

/** Whether a call is permitted and, as an answer of its own, whether it fits its tool's schema. */
export function DecisionView({ decision }: { decision: Decision }): JSX.Element {
  const { verdict, summary, parts, dependence, fit } = decision;
  const toldByParts = new Set(parts?.flatMap((part) => part.reasons ?? []).map(({ message }) => message));
  const reasons = (decision.reasons ?? [])
    .filter(({ message }) => !toldByParts.has(message))
    // A reason that points nowhere and ends the summary has nothing to add.
    .filter(({ message, file }) => file !== undefined || !summary.toLowerCase().endsWith(message.toLowerCase()))
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  return (
    <div class="decision">
      <div class="decision-part">
        {fit && <p class="section-title">Is it permitted?</p>}
        <p class="decision-answer">
          <VerdictBadge verdict={verdict} />
          <Message text={summary} />
        </p>
        {dependence && <DependsOn dependence={dependence} />}
        {parts && <Parts parts={parts} />}
        <Reasons reasons={reasons} />
      </div>
      {fit && <FitAnswer fit={fit} />}
    </div>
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
  return (
    <div class="decision-part">
      <p class="section-title">Does it fit the schema?</p>
      <p class="decision-answer">
        <Badge tone={fits ? "good" : "bad"}>{fits ? "yes" : "no"}</Badge>
        <span>The input {fits ? "fits" : "does not fit"} the tool’s schema.</span>
      </p>
      <Reasons reasons={reasons} plain />
    </div>
  );
}
