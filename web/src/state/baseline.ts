import { batch } from "@preact/signals";
import type { Case, Fix } from "../engine/protocol";
import { quote } from "../ui/text";
import { errorMessage } from "./runner";
import type { Workbench } from "./workbench";

/** Makes a document the baseline, and says so with a way back. */
export function markBaseline(workbench: Workbench, name: string): void {
  const earlier = workbench.find(workbench.baseline.peek());
  if (earlier?.name === name) return;
  const undo = (): void =>
    workbench.setContext({ baseline: workbench.documents.peek().find(({ id }) => id === earlier?.id)?.name });
  workbench.setContext({ baseline: name });
  workbench.notice.value = {
    message: `${quote(name)} is now the baseline: it is compared, and is not in force.`,
    action: { label: "Undo", run: undo },
  };
}

/**
 * Keeps a copy of a policy as the baseline, unless it has one, and shows the access diff against it.
 * A `fix` that was made for `subject` is then applied to the policy, on trial.
 */
export async function reviewChange(workbench: Workbench, name: string, fix?: Fix, subject?: Case): Promise<void> {
  const baseline = workbench.find(workbench.baseline.peek());
  try {
    const pairs = baseline ? (await workbench.engine.call("versions", workbench.subject.peek(), {})).result : [];
    if (!baseline || pairs.some(({ before, after }) => before === baseline.name && after === name)) {
      startReview(workbench, name, fix, subject);
      return;
    }
    // A case has one baseline, and the old one would come into force if it only lost its mark.
    const run = (): void => {
      workbench.removeDocument(baseline.id);
      startReview(workbench, name, fix, subject);
    };
    workbench.notice.value = {
      message: `${quote(baseline.name)} is the baseline of another review.`,
      action: { label: "Remove it and go on", run },
    };
  } catch (error) {
    workbench.notice.value = { problem: true, message: errorMessage(error) };
  }
}

function startReview(workbench: Workbench, name: string, fix?: Fix, subject?: Case): void {
  const draft = workbench.find(name);
  if (!draft || (fix && !workbench.canFix(fix, subject))) return;
  const { scope, text, blob } = draft;
  const kind = draft.kind ?? workbench.report.peek()?.documents.find((report) => report.name === name)?.kind;
  const hadBaseline = Boolean(workbench.baseline.peek());
  batch(() => {
    if (!hadBaseline) {
      const edited = workbench.documents.peek().filter(({ editedBeside }) => editedBeside);
      for (const { id } of edited) workbench.updateDocument(id, { editedBeside: undefined });
    }
    const baseline =
      workbench.find(workbench.baseline.peek()) ??
      workbench.addDocument({ name: name.replace(/(\.\w+)?$/, ".before$1"), kind, scope, text, blob });
    workbench.setContext({ baseline: baseline.name });
    workbench.setView({ tool: "diff", left: { document: baseline.name }, right: { document: name } });
    if (!fix) {
      workbench.focus(draft);
      return;
    }
    workbench.applyFix(fix, subject);
    // More rules on top of an open trial join it, so that one discard takes them all back.
    const openTrial = draft.trial?.proposedText === text ? draft.trial : undefined;
    const proposedText = workbench.find(name)?.text ?? "";
    workbench.updateDocument(draft.id, { trial: { earlierText: text ?? "", hadBaseline, ...openTrial, proposedText } });
  });
}
