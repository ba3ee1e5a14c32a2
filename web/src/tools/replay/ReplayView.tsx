import type { JSX } from "preact";
import type { Selection } from "../../engine/protocol";
import { useOperation } from "../../state";
import { Badge, count, FoldedList, Message, Problem, UserText, VerdictBadge } from "../../ui";
import { ReasonText } from "../decision";
import { Examples, Notes } from "./parts";
import type { Group } from "./protocol";

const SHOWN_AT_FIRST = 6;

/** What a change to a policy would have done to the case's log. Without a log it shows nothing. */
export function ReplayView(sides: { left: Selection; right: Selection }): JSX.Element | null {
  const { result, error, pending } = useOperation("replay", sides);
  if (error) {
    return <Problem text={`No log was replayed. ${error}`} />;
  }
  if (!result?.replay) return null;
  const { headline, groups, omitted, notes } = result.replay;
  return (
    <section class="diff-part replay" aria-label="Replay of the log" aria-busy={pending}>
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

function GroupRow({ group }: { group: Group }): JSX.Element {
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
