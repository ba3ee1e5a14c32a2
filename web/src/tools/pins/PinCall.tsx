import type { JSX } from "preact";
import { Message, PlaceLink, UserText } from "../../ui";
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

export function PinReason({ pin: { reason } }: { pin: CheckedPin }): JSX.Element {
  return (
    <>
      <Message text={reason.message} /> {reason.file !== undefined && <PlaceLink place={reason} />}
    </>
  );
}
