import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AuditRow, Capability, MenuEntry, Reach } from "../../engine/protocol";
import { Button, count, type Tone, UserText, visible } from "../../ui";

export interface Cell {
  row: number;
  capability: Capability;
}

/** An audit's colours tell risk, so they run the other way round from a verdict's. */
const TONES: Record<Reach["verdict"], Tone> = { allow: "bad", depends: "unsure", ask: "neutral", deny: "good" };

const ROWS_AT_FIRST = 5;

interface GridProps {
  rows: AuditRow[];
  columns: MenuEntry[];
  chosen: Cell;
  onChoose(cell: Cell): void;
}

export function openCount({ capabilities }: AuditRow): number {
  return capabilities.filter(({ verdict, byDefault }) => (verdict === "allow" || verdict === "depends") && !byDefault)
    .length;
}

/** The first row stays first, as the others are read against it. */
function worstFirst(rows: AuditRow[]): AuditRow[] {
  return [...rows.slice(0, 1), ...rows.slice(1).sort((a, b) => openCount(b) - openCount(a))];
}

/** A job's name may break between its file and its id. */
function SetupName({ name }: { name: string }): JSX.Element {
  const [file = "", ...rest] = name.split(/(?=#)/);
  return (
    <>
      <UserText text={file} />
      <wbr />
      <UserText text={rest.join("")} />
    </>
  );
}

/** Setups by capabilities. All but the worst are folded away, as are those that can do just what their main session can. */
export function Grid({ rows, columns, chosen, onChoose }: GridProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const ordered = worstFirst(rows);
  const telling = ordered.filter(({ likeMain }) => !likeMain).slice(0, ROWS_AT_FIRST);
  const shown = ordered.filter((row) => showsAll || telling.includes(row) || row === rows[chosen.row]);
  return (
    <div class="card audit-grid">
      <table aria-label="What each setup can do">
        <thead>
          <tr>
            <th scope="col">Setup</th>
            {columns.map(({ id, label }) => (
              <th key={id} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => {
            const index = rows.indexOf(row);
            return (
              <tr key={index}>
                <th scope="row" title={visible(row.name)}>
                  <SetupName name={row.name} /> <span class="audit-kind">{row.kind}</span>
                </th>
                {columns.map(({ id, label }) => {
                  const reach = row.capabilities.find((each) => each.id === id) as Reach;
                  const isDefault = reach.byDefault && reach.verdict === "allow";
                  return (
                    <td key={id}>
                      <button
                        type="button"
                        class={`audit-cell tone-${isDefault ? "warn" : TONES[reach.verdict]}`}
                        aria-label={`${visible(row.name)}, ${label}: ${row.words[id]}${isDefault ? " by default" : ""}`}
                        aria-pressed={index === chosen.row && id === chosen.capability}
                        onClick={() => onChoose({ row: index, capability: reach.id })}
                      >
                        <span class="audit-cell-label">{label}</span>
                        {reach.verdict === "allow" ? <b>{row.words[id]}</b> : <span>{row.words[id]}</span>}
                        {isDefault && <span class="audit-kind">by default</span>}
                      </button>
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
      {rows.length > telling.length && (
        <p class="card-foot">
          <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show ${count(rows.length - telling.length, "more setup")}`}
          </Button>
        </p>
      )}
    </div>
  );
}
