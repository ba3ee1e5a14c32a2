import type { JSX } from "preact";
import { useWorkbench } from "../state";
import { Button, visible } from "../ui";

/** Shows what keeps the engine busy, and offers to stop it. */
export function LongWork(): JSX.Element | null {
  const workbench = useWorkbench();
  const work = workbench.engine.longWork.value;
  if (!work || !workbench.catalog.value) return null;
  const { progress } = work;
  const label = progress ? `${progress.activity} ${visible(progress.file)}…` : "Working…";
  const cancel = (): void => {
    workbench.engine.cancel();
    // This button is about to go, and the tool offers to try again.
    document.querySelector<HTMLElement>(".tool")?.focus();
  };
  return (
    <div class="long-work row">
      <span>{label}</span>
      {/* A bar that has had a value never turns indeterminate again, hence the key. */}
      <progress key={!progress} aria-label={label} value={progress?.done} max={progress?.total} />
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}
