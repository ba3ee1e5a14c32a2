import type { JSX } from "preact";
import type { Scope } from "../../engine/protocol";
import { markBaseline, reviewChange, useOperation, useWorkbench } from "../../state";
import { Button, Callout, Message, quote } from "../../ui";

const SCOPE_ANSWERS: Partial<Record<Scope, string>> = {
  user: "My user settings",
  project: "Project settings",
  local: "Local settings",
  managed: "Managed settings",
};

/** Asks what a second file in one place is. Each answer settles the case, so the question is asked once. */
export function SecondFileQuestion(): JSX.Element | null {
  const workbench = useWorkbench();
  const pair = useOperation("versions", {}).result?.find(({ doubt }) => doubt);
  const second = workbench.find(pair?.doubt?.second);
  if (!pair?.doubt || !second) return null;
  const { note, first, scopes } = pair.doubt;
  const compare = (before: string, after: string): void => {
    if (!workbench.baseline.value) markBaseline(workbench, before);
    workbench.setView({ tool: "diff", left: { document: before }, right: { document: after } });
  };
  return (
    <Callout tone="warn">
      <div class="diff-part">
        <Message text={`${note} What is ${quote(second.name)}?`} />
        <div class="row">
          {scopes.map((scope) => (
            <Button key={scope} onClick={() => workbench.updateDocument(second.id, { scope })}>
              {SCOPE_ANSWERS[scope]}
            </Button>
          ))}
          <Button icon="history" onClick={() => compare(second.name, first)}>
            An earlier version
          </Button>
          <Button icon="history" onClick={() => compare(first, second.name)}>
            A later version
          </Button>
        </div>
      </div>
    </Callout>
  );
}

/** The way into a review, for a case that has a policy and no second version of any. */
export function ReviewOffer(): JSX.Element | null {
  const workbench = useWorkbench();
  const { result: pairs } = useOperation("versions", {});
  const policy = [workbench.active.value, ...workbench.documents.value].find((draft) => workbench.isPolicy(draft));
  if (!policy || pairs?.length !== 0) return null;
  return (
    <Callout tone="info" icon="history">
      <div class="diff-part">
        <Message
          text={`To see what a change to ${quote(policy.name)} lets through, keep a copy as the baseline and edit away.`}
        />
        <div class="row">
          <Button variant="primary" onClick={() => reviewChange(workbench, policy.name)}>
            Review a change
          </Button>
        </div>
      </div>
    </Callout>
  );
}
