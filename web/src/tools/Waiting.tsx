import type { JSX } from "preact";
import { useWorkbench } from "../state";
import { Button, Callout, Headline, Message } from "../ui";

/** What a tool shows while it has no answer: that one is coming, or why none came. */
export function Waiting({ error }: { error?: string }): JSX.Element {
  const workbench = useWorkbench();
  const started = workbench.catalog.value;
  if (!error) return <Headline text={started ? "Working…" : "Starting…"} pending />;
  return (
    <>
      <Headline text="There is no answer this time." tone="warn" />
      <Callout>
        <p>
          <Message text={error} />
        </p>
        <p class="muted">Your text is untouched, and the next change tries again.</p>
      </Callout>
      <p>
        <Button onClick={() => workbench.attempt.value++}>Try again</Button>
      </p>
    </>
  );
}
