import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PickedSide, Selection } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";
import { Button, count, Dialog, Icon, Message, Select, UserText, VirtualList, visible } from "../../ui";
import { SIDE_NAMES, SideName } from "./cells";
import type { Side } from "./sides";

interface PickerProps {
  side: Side;
  /** In place of "First" or "Second". */
  name?: string;
  value?: Selection;
  /** The side of the latest result, which may be about an earlier choice. */
  described?: PickedSide;
  onChange(value: Selection): void;
}

/** Chooses a document and, in a log, one of its records. */
export function Picker({ side, name = SIDE_NAMES[side], value, described, onChange }: PickerProps): JSX.Element {
  const workbench = useWorkbench();
  const [picking, setPicking] = useState(false);
  const choices = workbench.documents.value.map(({ name }) => ({ id: name, label: visible(name) }));
  const isLog = workbench.report.value?.documents.find(({ name }) => name === value?.document)?.isLog;
  const label = described?.document === value?.document && described?.record === value?.record && described?.label;
  return (
    <div class="diff-picker">
      <div class="diff-picker-document">
        <SideName side={side} name={name} />
        <Select
          label={`${name} document`}
          hideLabel
          value={value?.document ?? ""}
          choices={choices}
          onChange={(document) => onChange({ document })}
        />
      </div>
      {value && (isLog || value.record) && (
        <Button aria-haspopup="dialog" title={label || undefined} onClick={() => setPicking(true)}>
          <span class="visually-hidden">{name} record: </span>
          <span class="diff-one-line">
            {value.record ? `#${value.record} ` : "All records"}
            {label && <span class="muted">{label}</span>}
          </span>
          <Icon name="chevron" />
        </Button>
      )}
      {value && picking && (
        <RecordDialog
          current={value}
          onClose={() => setPicking(false)}
          onPick={(record) => {
            setPicking(false);
            onChange({ document: value.document, record });
          }}
        />
      )}
    </div>
  );
}

const ROW_HEIGHT = 30;
/** Records are fetched in steps of this many, so that not every scrolled row costs a search. */
const STEP = 100;

interface RecordDialogProps {
  current: Selection;
  onPick(record: number | undefined): void;
  onClose(): void;
}

function RecordDialog({ current, onPick, onClose }: RecordDialogProps): JSX.Element {
  const { document, record: chosen = 1 } = current;
  const [search, setSearch] = useState("");
  const [skip, setSkip] = useState(0);
  const { result, error, pending } = useOperation("records", { document, search, skip, count: 2 * STEP });
  // A result is kept with the position that it was asked for, since `skip` moves on before the next one comes.
  const fetched = useMemo(() => ({ skip, records: result?.records ?? [] }), [result]);
  const scrollTo = useMemo(() => ({ index: search ? 0 : chosen - 1 }), [search]);
  const field = useRef<HTMLInputElement>(null);
  // The dialog opens after its children mount, and a closed one takes no focus.
  useLayoutEffect(() => field.current?.focus(), []);

  const row = (index: number): JSX.Element | undefined => {
    const entry = fetched.records[index - fetched.skip];
    return (
      entry && (
        <button
          type="button"
          class="diff-record"
          aria-current={entry.record === current.record}
          onClick={() => onPick(entry.record)}
        >
          <span class="muted">#{entry.record}</span>
          <span class="diff-one-line">
            <UserText text={entry.label} />
          </span>
        </button>
      )
    );
  };
  const footer = (
    <>
      <span class="muted" role="status" aria-busy={pending}>
        {error ? <Message text={error} /> : result && count(result.total, search ? "matching record" : "record")}
      </span>
      <span class="spacer" />
      <Button onClick={() => onPick(undefined)}>Compare all records</Button>
    </>
  );
  return (
    <Dialog title={`Pick a record of ${visible(document)}`} onClose={onClose} footer={footer}>
      <input
        ref={field}
        type="search"
        class="input"
        aria-label="Search records"
        placeholder="Search, as in: bash deny"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="diff-records card">
        {result && (
          <VirtualList
            label="Records"
            count={result.total}
            rowHeight={ROW_HEIGHT}
            row={row}
            scrollTo={scrollTo}
            onRange={(start) => setSkip(start - (start % STEP))}
          />
        )}
      </div>
    </Dialog>
  );
}
