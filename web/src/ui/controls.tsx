import type { ComponentProps, JSX } from "preact";
import type { MenuEntry } from "../engine/protocol";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "icon"> {
  variant?: "primary" | "quiet";
  icon?: IconName;
}

export function Button({ variant, icon, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${variant ?? ""}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  return (
    <button type="button" class="button quiet icon-only" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

interface SelectProps {
  label: string;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  value: string;
  /** Choices with the same `group` are listed under it, after those with none. */
  choices: (MenuEntry & { group?: string })[];
  disabled?: boolean;
  onChange(id: string): void;
}

export function Select({ label, hideLabel, value, choices, disabled, onChange }: SelectProps): JSX.Element {
  const groups = [...new Set(choices.map(({ group }) => group).filter(Boolean))];
  const options = (group = ""): JSX.Element[] =>
    choices
      .filter((choice) => (choice.group ?? "") === group)
      .map((choice) => (
        <option key={choice.id} value={choice.id}>
          {choice.label}
        </option>
      ));
  return (
    <label class="field">
      {!hideLabel && <span class="field-label">{label}</span>}
      <select
        class="input"
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options()}
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {options(group)}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): JSX.Element {
  return (
    <label class="field">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
