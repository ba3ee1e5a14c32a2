import type { JSX } from "preact";
import type { Verdict } from "../engine/protocol";
import { useOperation, useWorkbench } from "../state";
import { ReasonText } from "../tools/decision";
import { PinCall } from "../tools/pins/PinCall";
import { Badge, VerdictBadge } from "../ui";

/** The calls whose verdicts the example states, each with the one that it gets now. */
export function Verdicts(): JSX.Element | null {
  const workbench = useWorkbench();
  const { expect = [] } = workbench.subject.value;
  const { result, pending } = useOperation("pins", expect.length > 0 ? {} : undefined);
  const isToldBelow = expect.length === 1 && workbench.view.value.call && result?.pins[0]?.state === "holds";
  if (!result || isToldBelow) return null;
  return (
    <ul class="embed-verdicts" aria-label="Verdicts" aria-busy={pending} aria-live="polite">
      {result.pins.map((pin, index) => (
        <li key={index} data-state={pin.state}>
          {pin.verdict ? (
            <VerdictBadge verdict={pin.verdict as Verdict} />
          ) : (
            <Badge tone={pin.state === "holds" ? "good" : "warn"}>{pin.guarantee?.status ?? "unchecked"}</Badge>
          )}
          <div>
            <PinCall pin={pin} />
            {pin.state === "broken" && !pin.guarantee && (
              <b class="embed-broken"> The example expects {pin.expected}.</b>
            )}
            <p class="muted">
              <ReasonText reason={pin.reason} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
