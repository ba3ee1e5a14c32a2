import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { stepByKey } from "./keys";

interface TabsProps<Tab> {
  label: string;
  /** The id of the element that shows the selected tab. */
  panel: string;
  tabs: Tab[];
  selected: Tab;
  content(tab: Tab): ComponentChildren;
  onSelect(tab: Tab): void;
}

export function Tabs<Tab extends { id: string | number }>(props: TabsProps<Tab>): JSX.Element {
  const { label, panel, tabs, selected, content, onSelect } = props;
  const ref = useRef<HTMLDivElement>(null);
  const at = tabs.indexOf(selected);
  const element = (index: number): HTMLElement => ref.current?.children[index] as HTMLElement;

  // scrollIntoView would move the page as well.
  useLayoutEffect(() => {
    const list = ref.current as HTMLElement;
    const [outer, tab] = [list.getBoundingClientRect(), element(at).getBoundingClientRect()];
    list.scrollLeft += Math.min(tab.left - outer.left, Math.max(tab.right - outer.right, 0));
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = stepByKey(event.key, "row", at, tabs.length);
    if (next === undefined) return;
    event.preventDefault();
    onSelect(tabs[next] as Tab);
    element(next).focus();
  };

  return (
    <div ref={ref} class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          class="tab"
          role="tab"
          aria-selected={tab === selected}
          aria-controls={panel}
          tabIndex={tab === selected ? 0 : -1}
          onClick={() => onSelect(tab)}
        >
          {content(tab)}
        </button>
      ))}
    </div>
  );
}
