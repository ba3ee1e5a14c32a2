import "./advice.css";
import type { JSX } from "preact";
import type { Case } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Badge, Button, Message, VerdictBadge } from "../../ui";
import type { Change, ModeVerdict } from "./protocol";

/** The verdict under every mode. A click on one judges the call in it. */
export function Modes({ modes }: { modes: ModeVerdict[] }): JSX.Element {
  const workbench = useWorkbench();
  return (
    <ul class="modes" aria-label="In each mode">
      {modes.map(({ mode, verdict, summary, current = false, remark }) => (
        <li key={mode}>
          <button
            type="button"
            title={summary.replaceAll("`", "")}
            aria-pressed={current}
            onClick={() => workbench.setContext({ mode })}
          >
            <code>{mode}</code>
            {verdict ? <VerdictBadge verdict={verdict} /> : <Badge icon="lock">disabled</Badge>}
            {remark && <span class="mode-remark">{remark}</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The changes that would give another verdict. `subject` is the case that they were made for. */
export function Changes({ changes, subject }: { changes: Change[]; subject?: Case }): JSX.Element {
  const workbench = useWorkbench();
  return (
    <ul class="changes" aria-label="To change the outcome">
      {changes.map(({ goal, verdict, message, fix }) => (
        <li key={goal}>
          <span class="change-goal">To {goal === "ask" ? "be asked" : goal}</span>
          <span class={verdict ? "change-text" : "change-text muted"}>
            <Message text={message} />
          </span>
          {fix && (
            <Button
              icon="fix"
              aria-label={`Apply: ${fix.title.replaceAll("`", "")}`}
              disabled={!workbench.canFix(fix, subject)}
              onClick={() => workbench.applyFix(fix, subject)}
            >
              Apply
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
