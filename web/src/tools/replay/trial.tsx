import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Case, Fix } from "../../engine/protocol";
import { useWorkbench, type Workbench } from "../../state";
import { Button, Callout } from "../../ui";

/** A proposed edit that is under review, and what takes it back. */
interface Trial {
  workbench: Workbench;
  id: number;
  earlierText?: string;
  /** An edit of the user's own ends the trial, as discarding would lose it. */
  proposedText?: string;
  /** Whether a review was under way already, and so outlasts the trial. */
  hadBaseline: boolean;
}

const trial = signal<Trial | undefined>(undefined);

/** Applies a fix and shows its access diff, until the user keeps or discards it. */
export async function tryOut(workbench: Workbench, fix: Fix, subject?: Case): Promise<void> {
  const draft = workbench.find(fix.edits[0]?.file);
  if (!draft) return;
  const hadBaseline = Boolean(workbench.baseline.peek());
  await workbench.reviewChange(draft.name, fix, subject);
  const proposedText = workbench.find(draft.name)?.text;
  if (proposedText === draft.text) return;
  trial.value = { workbench, id: draft.id, earlierText: draft.text, proposedText, hadBaseline };
}

/** Asks whether to keep the proposed edit of the document named `after`. */
export function TrialBar({ after }: { after: string }): JSX.Element | null {
  const workbench = useWorkbench();
  const current = trial.value;
  const draft = workbench.find(after);
  if (current?.workbench !== workbench || draft?.id !== current.id || draft.text !== current.proposedText) return null;
  const discard = (): void =>
    batch(() => {
      const baseline = workbench.find(workbench.baseline.peek());
      workbench.updateDocument(current.id, { text: current.earlierText });
      if (baseline && !current.hadBaseline) workbench.removeDocument(baseline.id);
      workbench.setView({ tool: "explain", document: after });
      trial.value = undefined;
    });
  const keep = (): void => {
    trial.value = undefined;
  };
  return (
    <Callout tone="info" icon="fix">
      <div class="row trial">
        <span>Keep the proposed rules if you accept what they let through.</span>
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
