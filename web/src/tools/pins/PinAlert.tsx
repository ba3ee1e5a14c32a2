import type { JSX } from "preact";
import { useOperation, useWorkbench } from "../../state";
import { Callout, Message } from "../../ui";
import { ReasonText } from "../decision";
import { PinCall } from "./PinCall";

const SHOWN = 2;

/** The pins that do not hold, above whichever tool is on show. */
export function PinAlert({ tool }: { tool: string }): JSX.Element | null {
  const workbench = useWorkbench();
  const { expect } = workbench.subject.value;
  const { result, error, pending } = useOperation("pins", expect?.length ? {} : undefined);
  if (error) {
    return (
      <Callout tone="warn" icon="pin">
        <Message text={`The pins cannot be checked. ${error}`} />
      </Callout>
    );
  }
  const broken = result?.pins.filter(({ state }) => state === "broken") ?? [];
  const unchecked = result?.pins.find(({ state }) => state === "unchecked");
  const panel = `${result?.platform}/pins`;
  const isListed = tool === "explain" && workbench.view.value.panel === panel;
  const isQuiet = broken.length === 0 && !unchecked;
  // Guarantees are made in the audit, which has no other place to say that they hold.
  if (!result || isListed || (isQuiet && tool !== "audit")) return null;
  return (
    <section
      class="pin-alert"
      aria-label={isQuiet ? "Pins that hold" : "Pins that do not hold"}
      aria-live="polite"
      aria-busy={pending}
    >
      <Callout tone={isQuiet ? "good" : broken.length > 0 ? "bad" : "warn"} icon="pin">
        <p>
          <b>{result.headline}</b>{" "}
          {result.platform ? (
            <button type="button" class="link" onClick={() => workbench.setView({ tool: "explain", panel })}>
              See the pins
            </button>
          ) : (
            <button type="button" class="link" onClick={() => workbench.removePins(expect ?? [])}>
              Remove the pins
            </button>
          )}
        </p>
        {broken.slice(0, SHOWN).map((pin, index) => (
          <p key={index}>
            {pin.guarantee ? (
              <Message text={`Broken: ${pin.guarantee.promise}`} />
            ) : (
              <>
                <PinCall pin={pin} /> should get <b>{pin.expected}</b> and gets <b>{pin.verdict}</b>.
              </>
            )}{" "}
            <ReasonText reason={pin.reason} />
          </p>
        ))}
        {unchecked && broken.length === 0 && (
          <p>
            <ReasonText reason={unchecked.reason} />
          </p>
        )}
      </Callout>
    </section>
  );
}
