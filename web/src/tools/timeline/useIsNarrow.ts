import { useLayoutEffect, useState } from "preact/hooks";

const NARROW = 520;

/** Whether the element that gets the returned ref is narrow. A virtual list cannot leave its row height to CSS. */
export function useIsNarrow(): [boolean, (element: HTMLElement | null) => void] {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [isNarrow, setIsNarrow] = useState(false);
  useLayoutEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => setIsNarrow(element.clientWidth <= NARROW));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [isNarrow, setElement];
}
