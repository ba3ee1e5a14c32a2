import { useEffect } from "preact/hooks";
import type { Case, Query } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";

/** The view's two rows, but for those that the log does not have, as after an edit. */
export function useSelection(platform: string, subject?: Case): { row?: string; against?: string } {
  const { row, against } = useWorkbench().view.value;
  const params = subject && (row ?? against) !== undefined ? { platform, row, against } : undefined;
  const { result: missing = [] } = useOperation("timeline.missing", params, subject);
  if (row !== undefined && missing.includes(row)) return {};
  return { row, against: against !== undefined && missing.includes(against) ? undefined : against };
}

/** Moves the view's row off a call that the query hides. Share reads the view, and knows nothing of the query. */
export function useFollowedQuery(platform: string, subject?: Case, query?: Query): void {
  const workbench = useWorkbench();
  useEffect(() => {
    if (!subject || !query) return;
    const stale = new AbortController();
    const { row = "" } = workbench.view.peek();
    const follow = ({ result }: { result: string }): void => {
      const isUntouched = !stale.signal.aborted && (workbench.view.peek().row ?? "") === row;
      if (isUntouched && result !== row) workbench.setView({ row: result || undefined, against: undefined });
    };
    // A failure is shown by the list, which asks about the same query.
    workbench.engine.call("timeline.follow", subject, { platform, query, row }, stale.signal).then(follow, () => {});
    return () => stale.abort();
  }, [platform, subject, query]);
}
