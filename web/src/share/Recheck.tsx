import type { JSX } from "preact";
import { Button, Callout, Icon, Message } from "../ui";
import type { MaskPreview } from "./operations";

interface RecheckProps {
  recheck: MaskPreview["recheck"];
  onUndo(ids: string[]): void;
}

/** Whether the masked case still gives the same answers, and what to undo where it does not. */
export function Recheck({ recheck: { headline, changes }, onUndo }: RecheckProps): JSX.Element {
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
            {changes.map(({ message, undo }) => (
              <li key={message}>
                <span>
                  <Message text={message} />
                </span>
                {undo.length > 0 && <Button onClick={() => onUndo(undo)}>Leave it in</Button>}
              </li>
            ))}
          </ul>
        </Callout>
      )}
    </div>
  );
}
