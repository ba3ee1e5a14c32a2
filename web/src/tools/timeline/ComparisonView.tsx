import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Comparison, LeadUp } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";
import { Button, Message, PlaceLink, UserText } from "../../ui";
import { CallComparison } from "../diff/CallComparison";
import { SIDE_NAMES, SIDES, SIGNS } from "../diff/cells";
import { CallText, CallVerdict } from "./CallRow";
import { Summary } from "./Summary";

interface ComparisonProps {
  platform: string;
  row: string;
  against: string;
  /** Whether it replaces the button that led here, and so must take the focus over. */
  takesFocus: boolean;
  onPick(): void;
  onClose(): void;
}

/** Two calls side by side, with what came before each. */
export function ComparisonView({ platform, row, against, takesFocus, onPick, onClose }: ComparisonProps): JSX.Element {
  const workbench = useWorkbench();
  const root = useRef<HTMLElement>(null);
  const { result, error, pending } = useOperation("timeline.compare", { platform, row, against });
  const [left, right] = [result?.left.record, result?.right.record];
  useEffect(() => {
    if (!result || !takesFocus) return;
    root.current?.focus({ preventScroll: true });
    root.current?.scrollIntoView({ block: "nearest" });
  }, [Boolean(result)]);
  return (
    <section ref={root} class="timeline-story" aria-label="Comparison" aria-busy={pending} tabIndex={-1}>
      <Summary about={result}>
        <Message text={result?.calls.headline ?? error ?? "Working…"} />
      </Summary>
      <div class="row">
        <Button icon="back" onClick={onClose}>
          Back to the call
        </Button>
        <Button onClick={onPick}>Compare with another call…</Button>
        {left && right && (
          <Button onClick={() => workbench.setView({ tool: "diff", left, right })}>Open the full diff</Button>
        )}
      </div>
      {result && (
        <CallComparison calls={result.calls}>
          <LeadUps comparison={result} />
        </CallComparison>
      )}
    </section>
  );
}

function LeadUps({ comparison }: { comparison: Comparison }): JSX.Element {
  const pair = (content: (lead: LeadUp) => ComponentChildren): JSX.Element => (
    <div class="diff-pair">
      {SIDES.map((side) => (
        <div key={side} class={`timeline-before diff-${side}`}>
          <span class="diff-sign" aria-hidden="true">
            {SIGNS[side]}
          </span>
          <span class="visually-hidden">{SIDE_NAMES[side]}: </span>
          {content(comparison[side])}
        </div>
      ))}
    </div>
  );
  return (
    <>
      <h4 class="diff-field-name section-title">
        The user’s last message
        {comparison.samePrompt && <span class="diff-aside">the same for both</span>}
      </h4>
      {comparison.samePrompt ? (
        <div class="timeline-before">
          <Prompt {...comparison.left} />
        </div>
      ) : (
        pair((lead) => <Prompt {...lead} />)
      )}
      <h4 class="diff-field-name section-title">The call before</h4>
      {pair(({ previous }) =>
        previous ? (
          <p>
            <CallVerdict line={previous} /> <CallText line={previous} />
          </p>
        ) : (
          <p class="muted">None in this log.</p>
        ),
      )}
    </>
  );
}

function Prompt({ prompt, promptPlace }: LeadUp): JSX.Element {
  if (!promptPlace) return <p class="muted">None in this log.</p>;
  return (
    <p class="timeline-prompt">
      {prompt ? <UserText text={prompt} /> : <span class="muted">It has no text.</span>}{" "}
      <PlaceLink place={promptPlace} short />
    </p>
  );
}
