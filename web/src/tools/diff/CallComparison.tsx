import type { JSX } from "preact";
import type { Calls, Field } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Badge, count, Message, revealOnClick, UserText, VerdictBadge } from "../../ui";
import { Segments, SIDE_NAMES, SIDES, SIGNS, SideName } from "./cells";
import type { Side } from "./sides";

/** What matters about two tool calls: how each ended, why, and what was asked for. */
export function CallComparison({ calls, children }: { calls: Calls; children?: JSX.Element }): JSX.Element {
  return (
    <div class="diff-calls card">
      <div class="diff-pair">
        {SIDES.map((side) => {
          const { tool, origin, verdict, reason } = calls[side];
          return (
            <div key={side} class="diff-call">
              <p class="row">
                <SideName side={side} />
                {verdict ? <VerdictBadge verdict={verdict} /> : <Badge>no verdict</Badge>}
                <code>
                  <UserText text={tool} />
                </code>
                <span class="muted">
                  <Message text={origin} />
                </span>
              </p>
              <p>
                <Message text={reason} />
              </p>
            </div>
          );
        })}
      </div>
      {calls.inputs.map((field) => (
        <FieldPair key={field.name} field={field} prefix="Input" />
      ))}
      {calls.omitted && <p class="card-foot muted">The inputs have {count(calls.omitted, "more field")}.</p>}
      {children}
      {calls.evidence && <FieldPair field={calls.evidence} prefix="Recorded" />}
    </div>
  );
}

function FieldPair({ field, prefix }: { field: Field; prefix: string }): JSX.Element {
  return (
    <>
      <h3 class="diff-field-name section-title">
        {prefix}{" "}
        <code>
          <UserText text={field.name} />
        </code>
        {field.kind === "same" && <span class="diff-aside">the same in both</span>}
      </h3>
      {field.kind === "same" ? (
        <FieldValue field={field} side="left" />
      ) : (
        <div class="diff-pair">
          {SIDES.map((side) => (
            <FieldValue key={side} field={field} side={side} />
          ))}
        </div>
      )}
    </>
  );
}

function FieldValue({ field, side }: { field: Field; side: Side }): JSX.Element {
  const workbench = useWorkbench();
  const cell = field[side];
  const differs = field.kind !== "same";
  return (
    // biome-ignore lint/a11y: the line numbers of the side-by-side view do the same for the keyboard
    <div class={`diff-value diff-${side}`} onClick={revealOnClick(workbench, cell?.place)}>
      <span class="diff-sign" aria-hidden="true">
        {differs && SIGNS[side]}
      </span>
      {differs && <span class="visually-hidden">{SIDE_NAMES[side]}: </span>}
      {cell ? (
        <code class="diff-text">
          <Segments cell={cell} side={side} />
        </code>
      ) : (
        <span class="muted">not set</span>
      )}
    </div>
  );
}
