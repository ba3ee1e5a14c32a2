import type { JSX } from "preact";
import type { Case, Proposal, Reach } from "../../engine/protocol";
import { reviewChange, useEntry, useOperation, useWorkbench } from "../../state";
import { Button, count, Icon, Message, UserText } from "../../ui";
import { Curve } from "./Curve";
import { Examples, Notes } from "./parts";
import { ToolUses } from "./ToolUses";

/** Past this many bytes the rules take long enough to hold up the timeline, so they wait for it. */
const LONG_LOGS = 1_000_000;

function sizeOf({ documents }: Case): number {
  return documents.reduce((sum, { text, blob }) => sum + (blob?.size ?? text?.length ?? 0), 0);
}

/** Rules that would stop the log's repeated prompts, folded away until they are wanted. */
export function ProposalsView({ platform }: { platform: string }): JSX.Element | null {
  const workbench = useWorkbench();
  const [declined = [], setDeclined] = useEntry("declinedRules");
  const isLong = sizeOf(workbench.subject.value) > LONG_LOGS;
  const turn = isLong ? () => workbench.engine.idle() : undefined;
  const { result, subject, pending } = useOperation("proposals", { platform, declined }, undefined, turn);
  if (!result && pending && isLong) {
    return (
      <p class="card proposals-waiting" aria-busy="true">
        <b>Fewer prompts.</b> Looking for rules…
      </p>
    );
  }
  if (!result?.proposals) return null;
  const { headline, rules, withheld, fix, notes, curve, prompts, adds, tools } = result.proposals;
  const choose = (rule: string, isChosen: boolean): void =>
    setDeclined(isChosen ? declined.filter((other) => other !== rule) : [...declined, rule]);
  const review = (): void => {
    const file = fix?.edits[0]?.file;
    if (file) void reviewChange(workbench, file, fix, subject);
  };
  return (
    <details class="card proposals" aria-busy={pending}>
      <summary>
        <Icon name="chevron" />
        <span>
          <b>Fewer prompts.</b> <Message text={headline} />
        </span>
      </summary>
      <Curve saved={curve} total={prompts} />
      {rules.length > 0 && (
        <div class="row proposals-act">
          <Button variant="primary" disabled={pending || !fix} onClick={review}>
            Review this change
          </Button>
          {fix && (
            <span class="muted">
              <Message text={`${fix.title}, and see what that lets through.`} />
            </span>
          )}
        </div>
      )}
      {rules.length > 1 && adds && (
        <div class="replay-notes">
          <Gains lead="Together they let it" gained={adds} />
        </div>
      )}
      {rules.length > 0 && (
        <ul class="replay-list" aria-label="Proposed rules">
          {rules.map((proposal) => (
            <li key={proposal.rule} class="proposal">
              <label>
                <input
                  type="checkbox"
                  checked={!declined.includes(proposal.rule)}
                  onChange={(event) => choose(proposal.rule, event.currentTarget.checked)}
                />
                <Rule proposal={proposal} />
              </label>
              {proposal.examples.length > 1 && <Examples examples={proposal.examples} total={proposal.prompts} />}
              <Gains lead="Lets it" gained={proposal.adds} />
              {proposal.takesAnyOptions && !proposal.adds && (
                <p class="muted">Takes any options, and Permlens does not know what each can do.</p>
              )}
              {proposal.admits && (
                <p class="proposal-caveat">
                  Also admits what was refused: <Examples examples={proposal.admits} total={0} />
                </p>
              )}
            </li>
          ))}
        </ul>
      )}
      {tools && <ToolUses uses={tools} />}
      {withheld.length > 0 && (
        <>
          <h3 class="section-title proposals-held">Held back</h3>
          <ul class="replay-list" aria-label="Rules held back">
            {withheld.map((proposal, index) => (
              <li key={index} class="proposal">
                <p>
                  <Icon name="lock" />
                  <Rule proposal={proposal} />
                </p>
                <Message text={proposal.why ?? ""} />
              </li>
            ))}
          </ul>
        </>
      )}
      <Notes notes={notes} />
    </details>
  );
}

function Gains({ lead, gained = [] }: { lead: string; gained?: Reach[] }): JSX.Element {
  return (
    <>
      {gained.map(({ id, summary }) => (
        <div key={id} class="proposal-caveat">
          <Message text={`${lead} ${id.replaceAll("-", " ")}. ${summary}`} />
        </div>
      ))}
    </>
  );
}

function Rule({ proposal: { rule, prompts } }: { proposal: Proposal }): JSX.Element {
  return (
    <>
      <code class="tool-name">
        <UserText text={rule} />
      </code>
      <span class="proposal-count muted">{count(prompts, "prompt")}</span>
    </>
  );
}
