import type { JSX } from "preact";
import { UserText } from "../../ui";
import type { CheckedPin } from "./protocol";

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
