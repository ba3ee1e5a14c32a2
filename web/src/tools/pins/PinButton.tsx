import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { forRequest } from "../../engine/expectations";
import type { Expectation, PinSource, ReviewChange } from "../../engine/protocol";
import { markBaseline, useOperation, useWorkbench } from "../../state";
import { Button, Message } from "../../ui";

const callKey = ({ tool, inputText }: Expectation): string =>
  JSON.stringify(forRequest({ tool, inputText: inputText || "{}" }));

/** Pins a typed or logged call with the verdict that it has now. The core spells the pin, so that no number is rounded. */
export function PinButton(source: PinSource): JSX.Element | null {
  const workbench = useWorkbench();
  const { result, error, pending } = useOperation("pins.make", workbench.embedding ? undefined : source);
  if (workbench.embedding) return null;
  if (result) return <PinToggle pin={result.pin} pending={pending} />;
  return (
    <>
      <Button variant="quiet" icon="pin" disabled>
        Pin
      </Button>
      {error && !pending && (
        <span class="muted">
          <Message text={error} />
        </span>
      )}
    </>
  );
}

/** Pins a witness with the stricter of its verdicts. `baseline` names the earlier version, which must not judge the pin. */
export function PinWitness({ change, baseline, pending }: WitnessProps): JSX.Element | null {
  const workbench = useWorkbench();
  if (workbench.embedding) return null;
  const { call, widens, before, after } = change;
  const pin = { tool: call.tool, inputText: JSON.stringify(call.input), verdict: widens ? before : after };
  const onPin = (): void => {
    // With a baseline on the other side, the review shows what undoing a change does.
    if (!workbench.baseline.peek()) markBaseline(workbench, baseline);
  };
  return <PinToggle pin={pin} pending={pending} onPin={onPin} />;
}

interface WitnessProps {
  change: ReviewChange;
  baseline: string;
  pending: boolean;
}

interface ToggleProps {
  pin: Expectation;
  onPin?(): void;
  /** Says that `pin` is about to be replaced. */
  pending?: boolean;
}

function PinToggle({ pin, onPin, pending }: ToggleProps): JSX.Element {
  const workbench = useWorkbench();
  const { expect = [] } = workbench.subject.value;
  const key = callKey(pin);
  const pinned = expect.find((other) => other.tool === pin.tool && callKey(other) === key);
  const toggle = (): void =>
    batch(() => {
      workbench.setExpect(pinned ? expect.filter((other) => other !== pinned) : [...expect, pin]);
      if (!pinned) onPin?.();
    });
  return (
    <Button
      variant="quiet"
      icon="pin"
      data-pinned={Boolean(pinned)}
      aria-disabled={pending}
      title={pinned ? "Remove this pin" : "Check at each edit that this call gets this verdict"}
      onClick={pending ? undefined : toggle}
    >
      {pinned ? `Pinned${pinned.verdict ? ` as ${pinned.verdict}` : ""}` : `Pin as ${pin.verdict}`}
    </Button>
  );
}
