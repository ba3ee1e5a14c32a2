import type { JSX } from "preact";
import type { AnswerChange, MaskPreview } from "../engine/protocol";
import { Button, Callout, Checkbox, Icon, Message } from "../ui";

interface RecheckProps {
  recheck: MaskPreview["recheck"];
  isAccepted: boolean;
  onRemedy(change: AnswerChange): void;
  onAccept(isAccepted: boolean): void;
}

/** Whether the masked case still gives the same answers, and the user's choices where it does not. */
export function Recheck({ recheck: { headline, changes }, isAccepted, onRemedy, onAccept }: RecheckProps): JSX.Element {
  return (
    <div class="share-recheck" role="status">
      {changes.length === 0 && headline && (
        <p class="share-same muted">
          <Icon name="allow" /> {headline}
        </p>
      )}
      {changes.length > 0 && (
        <Callout tone="warn">
          <b>{headline}</b>
          <ul aria-label="Changed answers">
            {changes.map((change) => (
              <li key={change.message}>
                <span>
                  <Message text={change.message} />
                </span>
                {change.undo.length > 0 && <Button onClick={() => onRemedy(change)}>Leave it in</Button>}
                {change.putBack.length > 0 && <Button onClick={() => onRemedy(change)}>Put it back</Button>}
              </li>
            ))}
          </ul>
          <Checkbox label="Share it with the changed answers" checked={isAccepted} onChange={onAccept} />
        </Callout>
      )}
    </div>
  );
}
