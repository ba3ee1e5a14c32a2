import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { forRequest } from "../../engine/expectations";
import type { Expectation } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";
import { Button } from "../../ui";
import type { PinSource } from "./protocol";

const callKey = ({ tool, inputText }: Expectation): string =>
  JSON.stringify(forRequest({ tool, inputText: inputText || "{}" }));

/** Pins a typed or logged call with the verdict that it has now. The core spells the pin, so that no number is rounded. */
export function PinButton(source: PinSource): JSX.Element {
  const { result, error, pending } = useOperation("pins.make", source);
  if (result) return <PinToggle {...result} pending={pending} />;
  return (
    <Button variant="quiet" icon="pin" disabled title={error}>
      Pin
    </Button>
  );
}

interface ToggleProps {
  pin: Expectation;
  cwd?: string;
  /** Says that `pin` is about to be replaced. */
  pending?: boolean;
}

export function PinToggle({ pin, cwd, pending }: ToggleProps): JSX.Element {
  const workbench = useWorkbench();
  const { expect = [] } = workbench.subject.value;
  const key = callKey(pin);
  const pinned = expect.find((other) => other.tool === pin.tool && callKey(other) === key);
  const toggle = (): void =>
    batch(() => {
      workbench.setExpect(pinned ? expect.filter((other) => other !== pinned) : [...expect, pin]);
      if (cwd && !pinned) workbench.setContext({ cwd });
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
