import type { JSX } from "preact";
import type { VersionPair } from "../../engine/protocol";
import { markBaseline, reviewChange, useOperation, useWorkbench } from "../../state";
import { Button, Callout, Message, quote } from "../../ui";

/** Warns that an answer rests on two versions of one policy at once. */
export function PooledVersions(): JSX.Element | null {
  const workbench = useWorkbench();
  const pair = useOperation("versions", {}).result?.find(({ pooled }) => pooled);
  if (!pair?.pooled) return null;
  const compare = ({ before, after }: VersionPair): void =>
    workbench.setView({ tool: "diff", left: { document: before }, right: { document: after } });
  return (
    <Callout tone="warn">
      <div class="diff-part">
        <Message text={pair.pooled} />
        <div class="row">
          <Button onClick={() => compare(pair)}>Compare them</Button>
          {!workbench.baseline.value && (
            <Button icon="history" onClick={() => markBaseline(workbench, pair.before)}>
              <Message text={`Make ${quote(pair.before)} the baseline`} />
            </Button>
          )}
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
