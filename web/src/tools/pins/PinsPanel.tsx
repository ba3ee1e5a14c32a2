import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CheckedPin, Expectation } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";
import { Badge, Button, IconButton, Select, type Tone, visible } from "../../ui";
import { ReasonText } from "../decision";
import { Waiting } from "../Waiting";
import { ExportDialog } from "./ExportDialog";
import { GuaranteeRow, NewGuarantee } from "./Guarantees";
import { PinCall } from "./PinCall";

const TONES: Record<CheckedPin["state"], Tone> = { holds: "good", broken: "bad", unchecked: "warn", open: "neutral" };

/** Every pin, with the verdict that it expects and the one that it gets. */
export function PinsPanel(): JSX.Element {
  const workbench = useWorkbench();
  const { result, subject, error, pending } = useOperation("pins", {});
  const [isExporting, setExporting] = useState(false);
  if (!result) return <Waiting error={error} />;
  const { expect = [] } = workbench.subject.value;
  // The report may be an edit behind, so a row finds its pin by the call and not by its number.
  const currentOf = (index: number): Expectation | undefined => {
    const checked = subject?.expect?.[index];
    const isSame = (pin?: Expectation): boolean =>
      pin?.never === checked?.never && pin?.tool === checked?.tool && pin?.inputText === checked?.inputText;
    return isSame(expect[index]) ? expect[index] : expect.find(isSame);
  };
  return (
    <>
      <div class="row">
        <p class="pins-purpose muted">Pins are checked at each edit, and travel in the link.</p>
        <Button icon="download" onClick={() => setExporting(true)}>
          Export as a test…
        </Button>
      </div>
      <ul class="card pins" aria-label="Pins" aria-busy={pending}>
        {result.pins.map((checked, index) => {
          const pin = currentOf(index);
          if (pin && checked.guarantee) return <GuaranteeRow key={index} guarantee={checked.guarantee} pin={pin} />;
          return pin && <PinRow key={index} checked={checked} pin={pin} verdicts={result.verdicts} />;
        })}
      </ul>
      <NewGuarantee />
      {isExporting && <ExportDialog onClose={() => setExporting(false)} />}
    </>
  );
}

function PinRow({
  checked,
  pin,
  verdicts,
}: {
  checked: CheckedPin;
  pin: Expectation;
  verdicts: string[];
}): JSX.Element {
  const workbench = useWorkbench();
  const { state, verdict } = checked;
  const expected = pin.verdict ?? "";
  const choices = [...new Set([expected, ...verdicts])].sort((a, b) => verdicts.indexOf(a) - verdicts.indexOf(b));
  const change = (chosen: string): void => {
    const { expect = [] } = workbench.subject.peek();
    workbench.setExpect(expect.map((other) => (other === pin ? { ...pin, verdict: chosen } : other)));
  };
  return (
    <li class="pin" data-state={state}>
      <Badge tone={TONES[state]}>{state}</Badge>
      <PinCall pin={checked} />
      <Select
        label="Expect"
        value={expected}
        choices={choices.map((id) => ({ id, label: visible(id) || "any" }))}
        onChange={change}
      />
      <IconButton icon="trash" label="Remove pin" onClick={() => workbench.removePins([pin])} />
      <p class="pin-reason">
        {verdict && state !== "holds" && <b>It gets {verdict}. </b>}
        <ReasonText reason={checked.reason} />
      </p>
    </li>
  );
}
