import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { offerChangedFile } from "../../editor/saving";
import { useWorkbench } from "../../state";
import { Button, Callout, Message, quote } from "../../ui";

/** Asks whether to keep a proposed edit, until the user answers or edits that document. */
export function TrialBar(): JSX.Element | null {
  const workbench = useWorkbench();
  const draft = workbench.documents.value.find(({ trial, text }) => trial && trial.proposedText === text);
  const trial = draft?.trial;
  if (!draft || !trial) return null;

  const keep = (): void => {
    workbench.updateDocument(draft.id, { trial: undefined });
    offerChangedFile(workbench, draft.name, "Kept the rules.");
  };
  const discard = (): void =>
    batch(() => {
      const baseline = workbench.find(workbench.baseline.peek());
      workbench.replaceContent(draft.id, { text: trial.earlierText });
      if (baseline && !trial.hadBaseline) {
        workbench.removeDocument(baseline.id, { isCopy: baseline.text === trial.earlierText });
      }
      workbench.setView({ tool: "explain", document: draft.name });
    });
  return (
    <Callout tone="info" icon="fix">
      <div class="row trial">
        <Message text={`Keep the proposed rules in ${quote(draft.name)} if you accept what they let through.`} />
        <div class="row">
          <Button onClick={discard}>Discard</Button>
          <Button variant="primary" onClick={keep}>
            Keep
          </Button>
        </div>
      </div>
    </Callout>
  );
}
