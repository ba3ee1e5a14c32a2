import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "./controls";
import { Icon, type IconName } from "./Icon";
import { stepByKey } from "./keys";

export interface MenuItem {
  label: string;
  detail?: string;
  /** Items of one group stand together, under its name. */
  group?: string;
  /** Makes the item one of a set of options. */
  checked?: boolean;
  run(): void;
}

interface MenuProps {
  label: string;
  /** Stands in place of the label. */
  icon?: IconName;
  /** Which edge of the button the items line up with. */
  align?: "start" | "end";
  items: MenuItem[];
}

export function Menu({ label, icon, align = "start", items }: MenuProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const [focused, setFocused] = useState(0);
  useLayoutEffect(() => ref.current?.querySelectorAll<HTMLElement>(".menu-item")[focused]?.focus(), [open, focused]);

  const close = (): void => {
    setOpen(false);
    ref.current?.querySelector("button")?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" || event.key === "Tab") close();
    const next = stepByKey(event.key, "column", focused, items.length);
    if (next === undefined) return;
    event.preventDefault();
    setFocused(next);
  };
  // Safari gives a clicked button no focus, which would close the menu before the click.
  const onMouseDown = (event: Event): void => event.preventDefault();
  const trigger = {
    "aria-haspopup": "menu" as const,
    "aria-expanded": open,
    onMouseDown,
    onClick(): void {
      setFocused(0);
      if (open) close();
      else setOpen(true);
    },
  };

  const groups = [...new Set(items.map(({ group }) => group))];
  const button = ({ label, detail, checked, run }: MenuItem, index: number): JSX.Element => (
    <button
      key={index}
      type="button"
      class="menu-item"
      {...(checked === undefined ? { role: "menuitem" } : { role: "menuitemradio", "aria-checked": checked })}
      tabIndex={index === focused ? 0 : -1}
      onClick={() => {
        close();
        run();
      }}
    >
      {label}
      {detail && <span class="menu-detail">{detail}</span>}
      {checked && <Icon name="check" />}
    </button>
  );

  return (
    <div ref={ref} class="menu">
      {icon ? (
        <IconButton icon={icon} label={label} {...trigger} />
      ) : (
        <Button variant="quiet" {...trigger}>
          {label}
          <Icon name="chevron" />
        </Button>
      )}
      {open && (
        <div
          class={`menu-items ${align}`}
          role="menu"
          aria-label={label}
          onKeyDown={onKeyDown}
          onMouseDown={onMouseDown}
          onFocusOut={(event) => setOpen(event.currentTarget.contains(event.relatedTarget as Node | null))}
        >
          {groups.map((group) => {
            const members = items.map((item, index) => item.group === group && button(item, index));
            if (!group) return members;
            return (
              // biome-ignore lint/a11y/useSemanticElements: a menu holds no fieldset
              <div key={group} role="group" aria-label={group}>
                <p class="menu-group section-title" aria-hidden="true">
                  {group}
                </p>
                {members}
              </div>
            );
          })}
        </div>
      )}
    </div>
  );
}
