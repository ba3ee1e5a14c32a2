import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight: number;
  /** Must bound the list's height. */
  class?: string;
  row(index: number): ComponentChildren;
  /** Told which rows are drawn, so that they can be fetched. `end` is exclusive. */
  onRange?(start: number, end: number): void;
  /** Each new object scrolls its row to the middle or, with `nearest`, just into view. */
  scrollTo?: { index: number; nearest?: boolean };
  /** How many of the first rows stay in view. */
  pinned?: number;
  /** Makes it a listbox, whose rows must be options. `active` is the id of the current one. */
  listbox?: { active?: string; onKeyDown(event: KeyboardEvent): void };
}

/** Browsers cap an element's height. A longer list scrolls more than a pixel per pixel. */
const MAX_HEIGHT = 8_000_000;
const OVERSCAN = 10;

/** A list of any length whose rows have one height. Only those in view are drawn. */
export function VirtualList({
  label,
  count,
  rowHeight,
  row,
  onRange,
  scrollTo,
  pinned = 0,
  listbox,
  ...rest
}: VirtualListProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [viewport, setViewport] = useState(0);

  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const scale = fullHeight > height ? (fullHeight - viewport) / (height - viewport) : 1;
  const top = Math.min(scrolled, Math.max(height - viewport, 0));
  const start = Math.max(Math.floor((top * scale) / rowHeight) - OVERSCAN, pinned);
  const end = Math.min(Math.ceil((top * scale + viewport) / rowHeight) + OVERSCAN, count);

  useLayoutEffect(() => {
    const list = ref.current as HTMLElement;
    const observer = new ResizeObserver(() => setViewport(list.clientHeight));
    observer.observe(list);
    return () => observer.disconnect();
  }, []);
  useEffect(() => onRange?.(start, end), [start, end]);
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list || !scrollTo) return;
    const atTop = (scrollTo.index - pinned) * rowHeight;
    const atBottom = (scrollTo.index + 1) * rowHeight - list.clientHeight;
    const nearest = Math.min(Math.max(list.scrollTop * scale, atBottom), atTop);
    list.scrollTop = (scrollTo.nearest ? nearest : (atTop + atBottom) / 2) / scale;
    setScrolled(list.scrollTop);
  }, [scrollTo]);

  const rows = (from: number, to: number): JSX.Element[] =>
    Array.from({ length: Math.max(to - from, 0) }, (_, offset) => (
      <div key={from + offset} style={{ height: `${rowHeight}px` }}>
        {row(from + offset)}
      </div>
    ));

  const semantics = {
    role: listbox ? "listbox" : "region",
    "aria-label": label,
    "aria-activedescendant": listbox?.active,
    onKeyDown: listbox?.onKeyDown,
  } as const;
  return (
    <div
      ref={ref}
      class={`virtual-list ${rest.class ?? ""}`}
      {...semantics}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${height}px` }}>
        {pinned > 0 && <div class="virtual-pinned">{rows(0, pinned)}</div>}
        <div class="virtual-rows" style={{ top: `${start * rowHeight - top * (scale - 1)}px` }}>
          {rows(start, end)}
        </div>
      </div>
    </div>
  );
}
