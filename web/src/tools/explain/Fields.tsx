import type { JSX } from "preact";
import { UserText } from "../../ui";

/** A call's input: each member's name, and its value as text. */
export function Fields({ fields }: { fields: [string, string][] }): JSX.Element | null {
  if (fields.length === 0) return null;
  return (
    <dl class="call-fields">
      {fields.map(([name, value], index) => (
        <div key={index}>
          <dt>
            <UserText text={name} />
          </dt>
          <dd>
            <UserText text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
