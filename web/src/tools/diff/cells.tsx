import type { JSX } from "preact";
import type { Cell } from "../../engine/protocol";
import { count, UserText } from "../../ui";
import type { Side } from "./sides";

export const SIDES: Side[] = ["left", "right"];

/** On a narrow screen the sides are stacked, so they are not called left and right. */
export const SIDE_NAMES: Record<Side, string> = { left: "First", right: "Second" };
export const SIGNS: Record<Side, string> = { left: "−", right: "+" };

export function SideName({ side, name = SIDE_NAMES[side] }: { side: Side; name?: string }): JSX.Element {
  return (
    <span class={`diff-side-name diff-${side}`}>
      <span class="diff-sign" aria-hidden="true">
        {SIGNS[side]}
      </span>
      {name}
    </span>
  );
}

/** A cell's text, with what the other side lacks marked. */
export function Segments({ cell, side }: { cell: Cell; side: Side }): JSX.Element {
  const Mark = side === "left" ? "del" : "ins";
  return (
    <>
      {cell.segments.map(({ text = "", omitted, marked }, index) => {
        if (omitted) {
          const gap = <span class="diff-gap">… {count(omitted, "character")} …</span>;
          return marked ? <Mark key={index}>{gap}</Mark> : gap;
        }
        if (!marked) return <UserText key={index} text={text} />;
        // Indentation is left unmarked, unless it is all that differs.
        const parts = text.trim() ? text.split(/(\r?\n *)/) : [text];
        return parts.map((part, at) =>
          at % 2 === 1 || !part ? (
            part
          ) : (
            <Mark key={`${index}.${at}`}>
              <UserText text={part} />
            </Mark>
          ),
        );
      })}
    </>
  );
}
