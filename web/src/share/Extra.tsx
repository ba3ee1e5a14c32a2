import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../ui";

interface ExtraProps {
  title: string;
  /** What is set inside, so that it shows while folded too. */
  state?: string;
  children: ComponentChildren;
}

/** An option that stays folded, and does no work, until it is wanted. */
export function Extra({ title, state, children }: ExtraProps): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="share-extra" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        {title} {state && <span class="share-detail">{state}</span>}
      </summary>
      {open && <div class="share-field">{children}</div>}
    </details>
  );
}

export function toggled(list: string[], item: string, isOn: boolean): string[] {
  return isOn ? [...list, item] : list.filter((other) => other !== item);
}
