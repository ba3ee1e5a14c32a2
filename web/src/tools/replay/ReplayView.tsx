import type { JSX } from "preact";
import type { Replay, ReviewGroup } from "../../engine/protocol";
import { type Outcome, useWorkbench } from "../../state";
import { Badge, count, FoldedList, Message, Problem, UserText, VerdictBadge } from "../../ui";
import { ReasonText } from "../decision";
import { Examples, Notes } from "./parts";

const SHOWN_AT_FIRST = 6;

interface ReplayProps {
  outcome: Outcome<{ replay?: Replay }>;
}

/** The replay's answer, for above a list of witnesses that pushes the replay out of sight. */
export function ReplayLead({ outcome: { result, pending } }: ReplayProps): JSX.Element | null {
  if (!result?.replay) return null;
  const jump = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    const replay = currentTarget.closest(".tool")?.querySelector<HTMLElement>(".replay");
    replay?.scrollIntoView();
    replay?.focus({ preventScroll: true });
  };
  return (
    <p class="replay-lead" aria-busy={pending}>
      <Message text={result.replay.headline} />{" "}
      <button type="button" class="link" onClick={jump}>
        See the replay
      </button>
    </p>
  );
}

/** What a change to a policy would have done to the case's log. */
export function ReplayView({ outcome: { result, error, pending } }: ReplayProps): JSX.Element | null {
  const { embedding, subjects } = useWorkbench();
  if (error) {
    return <Problem text={`No log was replayed. ${error}`} />;
  }
  if (!result?.replay) {
    const lacksLog = !embedding && !subjects.value.result?.some(({ hasLog }) => hasLog);
    return lacksLog ? <p class="muted">Add a session’s log to see which of its calls would change.</p> : null;
  }
  const { headline, groups, omitted, notes } = result.replay;
  return (
    <section class="diff-part replay" aria-label="Replay of the log" aria-busy={pending} tabIndex={-1}>
      <h3 class="section-title">Replay of the log</h3>
      <div class="card">
        <p class="replay-answer">
          <Message text={headline} />
        </p>
        <FoldedList class="replay-list" shownAtFirst={SHOWN_AT_FIRST} noun="group">
          {groups.map((group, index) => (
            <GroupRow key={index} group={group} />
          ))}
        </FoldedList>
      </div>
      <Notes notes={omitted ? [`Past the limit of this list: ${count(omitted, "group")}.`, ...(notes ?? [])] : notes} />
    </section>
  );
}

function GroupRow({ group }: { group: ReviewGroup }): JSX.Element {
  // Where a rule was taken away, the one that is gone says more than the default that is left.
  const isGone = group.afterReason.file === undefined && group.beforeReason.file !== undefined;
  const reason = isGone ? group.beforeReason : group.afterReason;
  return (
    <li class="replay-group">
      <span class="replay-count">{group.count.toLocaleString("en")}×</span>
      <div class="replay-move">
        <VerdictBadge verdict={group.before} />
        <span class="muted" role="img" aria-label="becomes">
          →
        </span>
        <VerdictBadge verdict={group.after} />
        <code class="tool-name">
          <UserText text={group.tool} />
        </code>
        {group.refused && <Badge tone="bad">{group.refused.toLocaleString("en")} refused in the log</Badge>}
      </div>
      <Examples examples={group.examples} total={group.count} />
      <p class="muted">
        {isGone && "Before: "}
        <ReasonText reason={reason} />
      </p>
    </li>
  );
}
