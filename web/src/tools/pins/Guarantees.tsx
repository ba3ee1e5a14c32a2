import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Expectation, Extent, Guarantee } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Badge, Button, IconButton, Message, Select, type Tone, UserText } from "../../ui";
import { Reasons } from "../decision";

const TONES: Record<Guarantee["status"], Tone> = { proved: "good", broken: "bad", unknown: "unsure" };

const EXTENTS = [
  { id: "", label: "the chosen setup" },
  { id: "all-setups", label: "every setup" },
  { id: "any-project", label: "any project, under these managed settings" },
];

/** Pins the promise that a capability is never used unasked. */
export function PinGuarantee({ never, onPin }: { never: string; onPin(): void }): JSX.Element | null {
  const workbench = useWorkbench();
  if (workbench.embedding) return null;
  const { expect = [] } = workbench.subject.value;
  const pinned = expect.find((pin) => pin.never === never);
  const toggle = (): void =>
    batch(() => {
      workbench.setExpect(pinned ? expect.filter((pin) => pin !== pinned) : [...expect, { never }]);
      if (!pinned) onPin();
    });
  return (
    <Button
      variant="quiet"
      icon="pin"
      data-pinned={Boolean(pinned)}
      title={pinned ? "Remove this guarantee" : "Check at each edit that this never happens unasked"}
      onClick={toggle}
    >
      {pinned ? "Pinned as never unasked" : "Pin as never unasked"}
    </Button>
  );
}

/** A promise about a class of calls, with its proof, its witness or its doubt. */
export function GuaranteeRow({ guarantee, pin }: { guarantee: Guarantee; pin: Expectation }): JSX.Element {
  const workbench = useWorkbench();
  const { status, promise, summary, reasons, undoings = [] } = guarantee;
  const changeExtent = (extent: string): void => {
    const { expect = [] } = workbench.subject.peek();
    workbench.setExpect(
      expect.map((other) => (other === pin ? { ...pin, in: (extent as Extent) || undefined } : other)),
    );
  };
  return (
    <li class="pin guarantee" data-state={status}>
      <Badge tone={TONES[status]}>{status}</Badge>
      <span class="pin-call">
        <Message text={promise} />
      </span>
      <Select label="In" value={pin.in ?? ""} choices={EXTENTS} onChange={changeExtent} />
      <IconButton icon="trash" label="Remove pin" onClick={() => workbench.removePins([pin])} />
      <div class="pin-reason">
        <Message text={summary} />
        <Reasons reasons={reasons.filter(({ file }) => file !== undefined)} plain />
        {undoings.map(({ way, file, text, lock }) => (
          <div key={way} class="undoing">
            <Message text={`Undone by ${way} in \`${file}\`:`} />
            <code>
              <UserText text={text} />
            </code>
            {lock && (
              <>
                The lock against it:
                <code>
                  <UserText text={lock} />
                </code>
              </>
            )}
          </div>
        ))}
      </div>
    </li>
  );
}

/** Takes a rule, and pins the promise that nothing which it matches runs unasked. */
export function NewGuarantee(): JSX.Element {
  const workbench = useWorkbench();
  const [rule, setRule] = useState("");
  const add = (event: Event): void => {
    event.preventDefault();
    const { expect = [] } = workbench.subject.peek();
    if (!expect.some(({ never }) => never === rule.trim())) workbench.setExpect([...expect, { never: rule.trim() }]);
    setRule("");
  };
  return (
    <form class="row new-guarantee" onSubmit={add}>
      <label class="field">
        <span class="field-label">Never unasked</span>
        <input
          class="input"
          value={rule}
          placeholder="Bash(git push *)"
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => setRule(currentTarget.value)}
        />
      </label>
      <Button icon="pin" disabled={!rule.trim()} onClick={add}>
        Add guarantee
      </Button>
    </form>
  );
}
