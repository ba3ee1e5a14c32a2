import type { JSX } from "preact";
import type { Case, Fix } from "../engine/protocol";
import { useWorkbench } from "../state";
import { Button, Message } from "../ui";

/** Applies a fix that was made for `subject`, as long as it still fits the text. Without a fix, it draws nothing. */
export function FixButton({ fix, subject }: { fix?: Fix; subject?: Case }): JSX.Element | null {
  const workbench = useWorkbench();
  if (!fix) return null;
  return (
    <Button icon="fix" disabled={!workbench.canFix(fix, subject)} onClick={() => workbench.applyFix(fix, subject)}>
      <Message text={fix.title} />
    </Button>
  );
}
