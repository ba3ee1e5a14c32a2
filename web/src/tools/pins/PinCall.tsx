import type { JSX } from "preact";
import type { CheckedPin } from "../../engine/protocol";
import { UserText } from "../../ui";

export function PinCall({ pin: { tool, gist } }: { pin: CheckedPin }): JSX.Element {
  return (
    <code class="pin-call">
      <b>
        <UserText text={tool} />
      </b>{" "}
      <UserText text={gist} />
    </code>
  );
}
