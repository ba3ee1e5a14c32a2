import type { JSX } from "preact";
import type { Subject } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { UserText, VerdictBadge } from "../../../ui";

/** Calls worth trying, while none is typed. */
export function Samples({ subject }: { subject: Subject }): JSX.Element | null {
  const workbench = useWorkbench();
  const isTyped = Boolean(workbench.view.value.call?.trim());
  const { result: samples = [], pending } = useOperation("claude-code.samples", isTyped ? undefined : {});
  if (samples.length === 0) return null;
  return (
    <ul class="samples" aria-label="Calls worth trying" aria-busy={pending}>
      {samples.map(({ call, verdict }) => (
        <li key={call}>
          <button type="button" onClick={() => workbench.setView({ call, panel: `${subject.platform}/policy` })}>
            <VerdictBadge verdict={verdict} />
            <code>
              <UserText text={call} />
            </code>
          </button>
        </li>
      ))}
    </ul>
  );
}
