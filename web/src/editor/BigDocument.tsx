import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Place } from "../engine/protocol";
import { type Draft, EDITABLE_SIZE, useOperation, useWorkbench } from "../state";
import { columnOffset } from "../state/text";
import { byteSize, Callout, count, Problem, Tally, UserText, VirtualList, visible } from "../ui";
import { useUndoKeys } from "./undoKeys";

/** Lines are fetched in steps of this many, so that most scrolling needs no call. */
const STEP = 100;

/** A document too big to edit, shown a window at a time. */
export function BigDocument({ draft }: { draft: Draft }): JSX.Element {
  const workbench = useWorkbench();
  const { name, kind, blob } = draft;
  const host = useRef<HTMLDivElement>(null);
  const [range, setRange] = useState({ firstLine: 1, count: STEP });
  const [marked, setMarked] = useState<{ index: number; place: Place }>();
  const alone = useMemo(() => ({ documents: [{ name, kind, blob }] }), [name, kind, blob]);
  const { result, error } = useOperation("window", { document: name, ...range }, alone);
  const findings = workbench.checked(draft)?.findings ?? [];
  const wasEditable = draft.earlier?.some(({ text }) => text !== undefined);
  useUndoKeys(host);

  const place = workbench.revealing.value;
  useLayoutEffect(() => {
    if (place?.file !== name || !result) return;
    setMarked({ index: place.line - 1, place });
    host.current?.querySelector("section")?.focus();
    workbench.revealing.value = undefined;
  }, [place, result]);

  // The line arrives some time after the list has scrolled to it. Coming back to it later moves nothing.
  const centred = useRef<object>(undefined);
  useLayoutEffect(() => {
    const mark = host.current?.querySelector("mark");
    if (!mark || centred.current === marked) return;
    centred.current = marked;
    mark.scrollIntoView({ block: "nearest", inline: "center" });
  });

  const onRange = (start: number, end: number): void => {
    const first = start - (start % STEP);
    setRange({ firstLine: first + 1, count: Math.max(Math.ceil((end - first) / STEP), 1) * STEP });
  };
  const row = (index: number): JSX.Element => {
    const line = result?.lines[index + 1 - result.firstLine];
    return (
      <div class="big-line" aria-current={index === marked?.index}>
        <span class="big-number" style={{ width: `${String(result?.lineCount).length + 6}ch` }}>
          <Tally findings={findings.filter((finding) => finding.line === index + 1)} />
          {index + 1}
        </span>
        {line && index === marked?.index ? (
          <MarkedLine text={line.text} place={marked.place} />
        ) : (
          <UserText text={line?.text ?? ""} />
        )}
        {line?.cut && <span class="muted"> … the rest of this line is not shown</span>}
      </div>
    );
  };

  return (
    <div ref={host} class="big-document">
      <Callout icon="lock">
        {byteSize(blob?.size ?? 0)}
        {result && ` in ${count(result.lineCount, "line")}`}. Above {byteSize(EDITABLE_SIZE)} a document is read-only,
        and {wasEditable ? "a reload brings back its text from before Format" : "is not kept over a reload"}.
      </Callout>
      <Problem text={error} />
      <VirtualList
        label={`Text of ${visible(name)}`}
        class="big-lines"
        count={result?.lineCount ?? 0}
        rowHeight={20}
        row={row}
        onRange={onRange}
        scrollTo={marked}
      />
    </div>
  );
}

/** The first line of a place, with the place marked. */
function MarkedLine({ text, place }: { text: string; place: Place }): JSX.Element {
  const from = columnOffset(text, place.column);
  const to = place.endLine === place.line ? columnOffset(text, place.endColumn) : text.length;
  return (
    <span>
      <UserText text={text.slice(0, from)} />
      <mark>
        <UserText text={text.slice(from, to)} />
      </mark>
      <UserText text={text.slice(to)} />
    </span>
  );
}
