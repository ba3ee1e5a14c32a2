import "./advice.css";
import type { JSX } from "preact";
import type { Case, ModeVerdict, PolicyChange } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Badge, Button, Message, plainText, quote, VerdictBadge } from "../../ui";
import type { ModeLook } from "./modeLook";

/** The verdict under every mode. A click on one shows the call in it, and leaves the case as it is. */
export function Modes({ modes, look }: { modes: ModeVerdict[]; look: ModeLook }): JSX.Element {
  const workbench = useWorkbench();
  const own = look.ownMode ? quote(look.ownMode) : "the case’s own mode";
  return (
    <>
      <ul class="modes" aria-label="In each mode">
        {modes.map(({ mode, verdict, summary, current = false, remark }) => (
          <li key={mode}>
            <button type="button" title={plainText(summary)} aria-pressed={current} onClick={() => look.lookAt(mode)}>
              <code>{mode}</code>
              {verdict ? <VerdictBadge verdict={verdict} /> : <Badge icon="lock">disabled</Badge>}
              {remark && <span class="mode-remark">{remark}</span>}
            </button>
          </li>
        ))}
      </ul>
      {look.mode && !workbench.embedding && (
        <p class="mode-look row">
          <Message text={`This is the call in ${quote(look.mode)}. Pins, reviews and links use ${own}.`} />
          <button type="button" class="link" onClick={() => workbench.setContext({ mode: look.mode })}>
            Use this mode for the case
          </button>
        </p>
      )}
    </>
  );
}

/** The changes that would give another verdict. `subject` is the case that they were made for. */
export function Changes({ changes, subject }: { changes: PolicyChange[]; subject?: Case }): JSX.Element {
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
              aria-label={`Apply: ${plainText(fix.title)}`}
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
