import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { DiffKind, DiffviewRow, DiffviewTable, Fold, Layout } from "../../engine/protocol";
import { useWorkbench } from "../../state";
import { Button, count, Icon, Message, quote, revealOnClick, visible } from "../../ui";
import { Segments, SIDES, SIGNS } from "./cells";
import type { Side } from "./sides";

const UNFOLD_LINES = 200;
const MORE_ROWS = 1000;
/** Deeper rows are indented no further, so that their text keeps some room. */
const MAX_INDENT = 10;

interface SideBySideProps {
  table: DiffviewTable;
  layout: Layout;
  onLayout(layout: Layout): void;
}

export function SideBySide({ table, layout, onLayout }: SideBySideProps): JSX.Element {
  const { rows, cut, omitted, canGrow } = table;
  const list = useRef<HTMLDivElement>(null);
  const unfold = ({ id, lines = UNFOLD_LINES }: Fold): void => {
    // The button is about to go, and would take the focus with it.
    if (lines <= UNFOLD_LINES) list.current?.focus({ preventScroll: true });
    onLayout({
      maxRows: Math.max(layout.maxRows ?? 0, rows.length + UNFOLD_LINES + (cut ? 0 : MORE_ROWS)),
      unfold: { ...layout.unfold, [id]: (layout.unfold?.[id] ?? 0) + UNFOLD_LINES },
    });
  };
  const firstChange = rows.find(({ kind, fold }) => kind !== "same" && !fold);
  return (
    <div class="diff-part">
      <h3 class="section-title">Side by side</h3>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it passes the arrow keys on to its buttons */}
      <div ref={list} class="diff-rows card" tabIndex={-1} onKeyDown={stepThroughChanges}>
        {rows.map((row, index) =>
          row.fold ? (
            <FoldRow key={`fold ${row.fold.id}`} kind={row.kind} fold={row.fold} onUnfold={unfold} />
          ) : (
            <div key={index} class={`diff-pair diff-row diff-${row.kind}`}>
              {SIDES.map((side) => (
                <Line key={side} row={row} side={side} above={rows[index - 1]} isTabStop={row === firstChange} />
              ))}
            </div>
          ),
        )}
        {cut && (
          <p class="card-foot row">
            {canGrow && (
              <Button onClick={() => onLayout({ ...layout, maxRows: rows.length + MORE_ROWS })}>Show more</Button>
            )}
            <span class="muted">
              Not shown: {omitted ? `${count(omitted, "more change")}. The patch holds them all.` : "unchanged lines."}
            </span>
          </p>
        )}
      </div>
    </div>
  );
}

/** Tab stops at the first change alone, and the arrow keys lead to the others. */
function stepThroughChanges(event: KeyboardEvent): void {
  const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button")];
  const next = step && stops[stops.indexOf(event.target as HTMLElement) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

interface LineProps {
  row: DiffviewRow;
  side: Side;
  above?: DiffviewRow;
  isTabStop: boolean;
}

function Line({ row, side, above, isTabStop }: LineProps): JSX.Element {
  const workbench = useWorkbench();
  const cell = row[side];
  if (!cell) return <div class="diff-line diff-blank" />;
  const { place } = cell;
  const differs = row.kind !== "same";
  // A value on one source line fills many rows, and an unchanged one does not repeat the number.
  const number = place?.line === above?.[side]?.place?.line ? undefined : place?.line;
  return (
    // biome-ignore lint/a11y: the line number's button does the same for the keyboard
    <div class={`diff-line diff-${side}`} onClick={revealOnClick(workbench, place)}>
      {differs && place ? (
        <button
          type="button"
          class="diff-number"
          tabIndex={isTabStop ? 0 : -1}
          aria-label={`${side === "left" ? "Removed" : "Added"}: show line ${place.line} of ${visible(place.file)}`}
        >
          {place.line}
        </button>
      ) : (
        <span class="diff-number">{number}</span>
      )}
      <span class="diff-sign" aria-hidden="true">
        {differs && SIGNS[side]}
      </span>
      <code class="diff-text" style={{ "--depth": Math.min(row.depth, MAX_INDENT) }}>
        <Segments cell={cell} side={side} />
      </code>
    </div>
  );
}

function FoldRow({ kind, fold, onUnfold }: { kind: DiffKind; fold: Fold; onUnfold(fold: Fold): void }): JSX.Element {
  const { keys, lines = 0 } = fold;
  const some = lines > UNFOLD_LINES ? `${UNFOLD_LINES} of ` : "";
  const text = keys
    ? `Show ${keys.map(quote).join(" and ")} (${kind === "same" ? "unchanged" : "changed"})`
    : `Show ${some}${count(lines, kind === "same" ? "unchanged line" : `more ${kind} line`)}`;
  return (
    <button type="button" class="diff-fold" onClick={() => onUnfold(fold)}>
      <Icon name="chevron" />
      <Message text={text} />
    </button>
  );
}
