import type { JSX } from "preact";
import type { ToolUse } from "../../engine/protocol";
import { count, Message, UserText } from "../../ui";

function waitOf(seconds: number): string {
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60).toLocaleString("en")} min`;
}

/** What the prompts of each tool cost, the longest wait first. */
export function ToolUses({ uses }: { uses: ToolUse[] }): JSX.Element {
  return (
    <>
      <h3 class="section-title proposals-held">Time spent waiting</h3>
      <ul class="replay-list" aria-label="Time spent waiting">
        {uses.map(({ tool, prompts, approved, refused, waitedSeconds, advice }) => (
          <li key={tool} class="proposal">
            <p>
              <code class="tool-name">
                <UserText text={tool} />
              </code>
              <span class="proposal-count muted">
                {waitOf(waitedSeconds)}, {count(prompts, "prompt")}, {approved} approved, {refused} refused
              </span>
            </p>
            {advice && <Message text={advice} />}
          </li>
        ))}
      </ul>
    </>
  );
}
