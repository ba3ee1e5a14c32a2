import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Overview, Query } from "../../engine/protocol";
import { count, Tabs } from "../../ui";
import { FACET_LABELS, number, toggled, valueLabel } from "./labels";

interface CountsProps {
  overview: Overview;
  query: Query;
  onChange(query: Query): void;
}

/** Calls by one facet and by verdict. Each count filters down to the calls that it counts. */
export function Counts({ overview: { tables, strip }, query, onChange }: CountsProps): JSX.Element | null {
  const panel = useId();
  const [chosen, setChosen] = useState("tool");
  const tabs = tables.map((table) => ({ ...table, id: table.facet }));
  const table = tabs.find(({ id }) => id === chosen) ?? tabs[0];
  if (!table) return null;
  const { facet, counts, omitted } = table;
  const isSet = (value: string, verdict?: string): boolean =>
    query.filters?.[facet] === value && (verdict === undefined || query.filters.verdict === verdict);
  const choose = (value: string, verdict?: string): void => {
    const wanted = { [facet]: value, ...(verdict !== undefined && { verdict }) };
    onChange(toggled(query, wanted));
  };
  return (
    <div class="timeline-counts">
      <Tabs
        label="Count by"
        panel={panel}
        tabs={tabs}
        selected={table}
        content={({ id }) => FACET_LABELS[id]}
        onSelect={({ id }) => setChosen(id)}
      />
      <div id={panel} role="tabpanel" aria-label={FACET_LABELS[facet]}>
        <table>
          <thead>
            <tr>
              <th scope="col">{FACET_LABELS[facet]}</th>
              {strip.lanes.map(({ verdict }) => (
                <th key={verdict} scope="col">
                  {valueLabel("verdict", verdict)}
                </th>
              ))}
              <th scope="col">all</th>
            </tr>
          </thead>
          <tbody>
            {counts.map(({ value, total, byVerdict }) => (
              <tr key={value}>
                <th scope="row">
                  <button type="button" class="link" aria-pressed={isSet(value)} onClick={() => choose(value)}>
                    {valueLabel(facet, value)}
                  </button>
                </th>
                {strip.lanes.map(({ verdict }, lane) => (
                  <td key={verdict}>
                    {byVerdict[lane] ? (
                      <button
                        type="button"
                        class="link"
                        aria-label={`${valueLabel(facet, value)}, ${valueLabel("verdict", verdict)}: ${byVerdict[lane]}`}
                        aria-pressed={isSet(value, verdict)}
                        onClick={() => choose(value, verdict)}
                      >
                        {number(byVerdict[lane])}
                      </button>
                    ) : (
                      <span class="muted">–</span>
                    )}
                  </td>
                ))}
                <td>{number(total)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {omitted && <p class="muted">And {count(omitted, "rarer one")}. Search to narrow them down.</p>}
      </div>
    </div>
  );
}
