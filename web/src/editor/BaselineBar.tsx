import type { JSX } from "preact";
import { useWorkbench } from "../state";
import { Button, Callout } from "../ui";

/** Stands above the baseline's text, so that nobody edits it for the policy in force. */
export function BaselineBar(): JSX.Element {
  const workbench = useWorkbench();
  return (
    <div class="baseline-bar">
      <Callout tone="info" icon="history">
        <div class="row">
          <span class="spacer">This is the baseline: it is compared, and is not in force.</span>
          <Button onClick={() => workbench.setContext({ baseline: undefined })}>Put in force</Button>
        </div>
      </Callout>
    </div>
  );
}
