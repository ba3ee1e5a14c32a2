import type { JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Case, Line, Query, TimelineWindow } from "../../engine/protocol";
import { errorMessage, useWorkbench } from "../../state";
import { Message, VirtualList } from "../../ui";
import { CallRow } from "./CallRow";

interface CallListProps {
  platform: string;
  subject: Case;
  query: Query;
  /** Gives each row a third line. */
  isNarrow: boolean;
  row?: string;
  against?: string;
  /** The row that the arrow keys move on from. */
  current?: string;
  onSelect(key: string): void;
  /** Called on a click, Enter or Escape. */
  onDone(): void;
}

const ROW_HEIGHT = 46;
const NARROW_ROW_HEIGHT = 62;
/** Rows are fetched in blocks, with a block to spare on each side of those in view. */
const BLOCK = 40;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 5,
  PageUp: -5,
  End: Infinity,
  Home: -Infinity,
};

export function CallList(props: CallListProps): JSX.Element {
  const { platform, subject, query, isNarrow, row, against, current, onSelect, onDone } = props;
  const { engine } = useWorkbench();
  const id = useId();
  const [drawn, setDrawn] = useState({ start: 0, end: 0 });
  const block = Math.floor(drawn.start / BLOCK);
  const [fetched, setFetched] = useState<TimelineWindow & { query: Query; current?: string }>();
  const [error, setError] = useState<string>();
  const [scrollTo, setScrollTo] = useState<{ index: number; nearest?: boolean }>();
  const fetchWindow = async (skip: number, count: number, signal?: AbortSignal): Promise<TimelineWindow> =>
    (await engine.call("timeline.window", subject, { platform, query, skip, count, row: current }, signal)).result;

  // Not useOperation, which waits for a pause: rows must keep coming during a scroll.
  useEffect(() => {
    const stale = new AbortController();
    fetchWindow(Math.max(block - 1, 0) * BLOCK, 3 * BLOCK, stale.signal).then(
      (window) => {
        setFetched({ ...window, query, current });
        setError(undefined);
      },
      (cause: unknown) => stale.signal.aborted || setError(errorMessage(cause)),
    );
    return () => stale.abort();
  }, [platform, subject, query, block, current]);

  // A new query shows the current row, or else its first match. A new current row is only brought into view.
  const shownQuery = useRef("");
  const asked = JSON.stringify(fetched?.query);
  useLayoutEffect(() => {
    if (!fetched) return;
    const nearest = shownQuery.current === asked;
    shownQuery.current = asked;
    if (fetched.found >= fetched.pinned.length || !nearest) setScrollTo({ index: Math.max(fetched.found, 0), nearest });
  }, [asked, fetched?.current, isNarrow]);

  if (error || !fetched?.total) {
    return (
      <p class="timeline-empty muted" aria-busy={!error && !fetched}>
        <Message text={error ?? (fetched ? "No call matches." : "Working…")} />
      </p>
    );
  }
  const { total, pinned, skip, lines, found } = fetched;
  const lineAt = (index: number): Line | undefined => pinned[index] ?? lines[index - skip];
  const inWindow = lines.findIndex(({ key }) => key === current);
  const position = inWindow >= 0 ? skip + inWindow : found;

  const onKeyDown = async (event: KeyboardEvent): Promise<void> => {
    if (event.key === "Enter" || event.key === "Escape") onDone();
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = Math.min(Math.max(position + step, 0), total - 1);
    const line = lineAt(index) ?? (await fetchWindow(index, 1).catch(() => undefined))?.lines[0];
    if (line) onSelect(line.key);
    setScrollTo({ index, nearest: true });
  };
  const isDrawn = position < pinned.length || (position >= drawn.start && position < drawn.end);
  return (
    <VirtualList
      label="Calls"
      class="timeline-list"
      count={total}
      rowHeight={isNarrow ? NARROW_ROW_HEIGHT : ROW_HEIGHT}
      pinned={pinned.length}
      scrollTo={scrollTo}
      listbox={{ active: position >= 0 && isDrawn ? `${id}-${position}` : undefined, onKeyDown }}
      onRange={(start, end) => setDrawn({ start, end })}
      row={(index) => {
        const line = lineAt(index);
        if (!line) return <div class="timeline-row" aria-busy="true" />;
        return (
          // biome-ignore lint/a11y: the list has the focus, and takes the keys
          <div
            id={`${id}-${index}`}
            class="timeline-row"
            role="option"
            aria-selected={line.key === row}
            aria-posinset={index + 1}
            aria-setsize={total}
            data-outcome={line.outcome}
            data-current={line.key === current}
            onClick={() => {
              onSelect(line.key);
              onDone();
            }}
          >
            <CallRow line={line} compared={line.key === against} />
          </div>
        );
      }}
    />
  );
}
