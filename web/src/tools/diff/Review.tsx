import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Selection } from "../../engine/protocol";
import { ShareDialog } from "../../share";
import { markBaseline, typedInto, useOperation, useWorkbench } from "../../state";
import { Button, Checkbox, Message } from "../../ui";
import { PinWitness } from "../pins";
import { ReplayLead, ReplayView } from "../replay";
import { AccessDiff } from "./AccessDiff";
import type { Comparison } from "./sides";

/** More witnesses than this fill the pane. */
const WITNESSES_IN_VIEW = 2;

interface ReviewProps {
  comparison: Comparison;
  sides: { left: Selection; right: Selection };
  pending: boolean;
}

/** The access diff of two versions of a policy, with all that can be done from it. */
export function Review({ comparison, sides, pending }: ReviewProps): JSX.Element {
  const workbench = useWorkbench();
  const [commenting, setCommenting] = useState(false);
  const { access, basis, witnesses, left, right } = comparison;
  const baseline = workbench.baseline.value;
  const replay = useOperation("replay", sides);

  // With both versions in force, Explain would give another verdict than the witness has.
  const explain = (call?: string): void =>
    batch(() => {
      const typed = typedInto(workbench.work.peek()).call;
      if (typed && !witnesses.typed.includes(typed)) workbench.removeCall();
      workbench.setView({ tool: "explain", panel: `${witnesses.platform}/policy`, call, document: right.document });
      markBaseline(workbench, left.document);
    });

  return (
    <>
      <div class="review-basis">
        <div class="row">
          {left.document !== right.document && (
            <Checkbox
              label="Before is the baseline, and not in force"
              checked={baseline === left.document}
              onChange={(checked) => workbench.setContext({ baseline: checked ? left.document : undefined })}
            />
          )}
          <span class="spacer" />
          <Button icon="copy" aria-haspopup="dialog" onClick={() => setCommenting(true)}>
            Review comment
          </Button>
        </div>
        <p class="muted">
          {baseline === right.document &&
            "The baseline is on the After side, so this is what undoing the change does. "}
          <Message text={basis} />
        </p>
      </div>
      {access.changes.length + access.conditional.length > WITNESSES_IN_VIEW && <ReplayLead outcome={replay} />}
      <AccessDiff
        access={access}
        actions={(change, index) => (
          <>
            <Button variant="quiet" disabled={pending} onClick={() => explain(witnesses.typed[index])}>
              Explain
            </Button>
            <PinWitness change={change} baseline={left.document} pending={pending} />
          </>
        )}
      />
      <ReplayView outcome={replay} />
      {commenting && <ShareDialog asComment onClose={() => setCommenting(false)} />}
    </>
  );
}
