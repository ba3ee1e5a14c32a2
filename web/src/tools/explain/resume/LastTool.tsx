import type { JSX } from "preact";
import type { Fix, ResumePlan } from "../../../engine/protocol";
import { Badge, Button, PlaceLink, UserText, VerdictBadge } from "../../../ui";
import { DecisionView } from "../../decision";

/** The record's last call beside today’s verdict, and the calls that can take its place. */
export function LastTool({ plan, onFix }: { plan: ResumePlan; onFix(fix: Fix): void }): JSX.Element {
  const { lastTool: last, offers } = plan;
  return (
    <section aria-label="Last call">
      <h3 class="section-title">Last call</h3>
      {last && (
        <div class="card last-tool">
          <div class="row">
            <code class="tool-name">
              <UserText text={last.tool} />
            </code>
            <span class="muted">was</span>
            <VerdictBadge verdict={last.recorded} />
            {last.disagrees && <Badge tone="warn">differs today</Badge>}
            <span class="spacer" />
            <PlaceLink place={last.place} />
          </div>
          {last.today ? (
            <DecisionView decision={last.today} />
          ) : (
            <p class="muted">Add the settings to see what today's rules give this call.</p>
          )}
        </div>
      )}
      {offers?.map(({ label, tool, verdict, fix }) => (
        <div key={label} class="row">
          <span class="muted">{label}</span>
          <code class="tool-name">
            <UserText text={tool} />
          </code>
          <VerdictBadge verdict={verdict} />
          <span class="spacer" />
          {fix ? (
            <Button icon="edit" onClick={() => onFix(fix)}>
              Set as last call
            </Button>
          ) : (
            <span class="muted">A record needs a firm verdict.</span>
          )}
        </div>
      ))}
      {!offers && (
        <p class="muted">
          To record {last ? "another" : "a"} call, try it under Policy or select it under Session, and come back.
        </p>
      )}
    </section>
  );
}
