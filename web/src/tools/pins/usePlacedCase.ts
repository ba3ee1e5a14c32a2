import { useMemo } from "preact/hooks";
import type { Case } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";

/** The case, with the working directory that a log or a workflow record gives it. Absent until that is known. */
export function usePlacedCase(platform: string): { placed?: Case; error?: string } {
  const subject = useWorkbench().subject.value;
  const { result, error, pending } = useOperation("claude-code.session", platform === "claude-code" ? {} : undefined);
  const cwd = result?.cwdRemark?.startsWith("from ") ? result.cwd : undefined;
  const placed = useMemo(() => (cwd ? { ...subject, context: { ...subject.context, cwd } } : subject), [subject, cwd]);
  return pending || error ? { error } : { placed };
}
