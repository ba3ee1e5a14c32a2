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
  /** Each new object scrolls its row to the middle. */
  scrollTo?: { index: number };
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
  ...rest
}: VirtualListProps): JSX.Element {
  const ref = useRef<HTMLElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [viewport, setViewport] = useState(0);

  const fullHeight = count * rowHeight;
  const height = Math.min(fullHeight, MAX_HEIGHT);
  const scale = fullHeight > height ? (fullHeight - viewport) / (height - viewport) : 1;
  const top = Math.min(scrolled, Math.max(height - viewport, 0));
  const start = Math.max(Math.floor((top * scale) / rowHeight) - OVERSCAN, 0);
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
    if (list && scrollTo) list.scrollTop = ((scrollTo.index + 0.5) * rowHeight - list.clientHeight / 2) / scale;
  }, [scrollTo]);

  return (
    <section
      ref={ref}
      class={`virtual-list ${rest.class ?? ""}`}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${height}px` }}>
        <div class="virtual-rows" style={{ top: `${start * rowHeight - top * (scale - 1)}px` }}>
          {Array.from({ length: Math.max(end - start, 0) }, (_, offset) => (
            <div key={start + offset} style={{ height: `${rowHeight}px` }}>
              {row(start + offset)}
            </div>
          ))}
        </div>
      </div>
    </section>
  );
}
