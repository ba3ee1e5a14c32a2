import type { JSX } from "preact";
import type { CheckedPin } from "../../engine/protocol";
import { Message, UserText } from "../../ui";

export function PinCall({ pin: { tool, gist, guarantee } }: { pin: CheckedPin }): JSX.Element {
  if (guarantee) return <Message text={guarantee.promise} />;
  return (
    <code class="pin-call">
      <b>
        <UserText text={tool} />
      </b>{" "}
      <UserText text={gist} />
    </code>
  );
}
