import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Facet, Overview, Query } from "../../engine/protocol";
import { Button, count, Icon } from "../../ui";
import { Counts } from "./Counts";
import { FACET_LABELS, number, toggled, valueLabel } from "./labels";
import { rangeLabel } from "./StripView";

interface FiltersProps {
  overview: Overview;
  query: Query;
  onChange(query: Query): void;
  /** Moves the focus on to the list. */
  onLeave(): void;
}

/** The search, the counts, and a chip for each filter that is set. */
export function Filters({ overview, query, onChange, onLeave }: FiltersProps): JSX.Element {
  const [counting, setCounting] = useState(false);
  const { total, matched, disagreeing, strip } = overview;
  const chips = Object.entries(query.filters ?? {}).map(([facet, value]): [string, Query] => [
    `${FACET_LABELS[facet as Facet]}: ${valueLabel(facet as Facet, value)}`,
    toggled(query, { [facet]: value }),
  ]);
  if (query.range) chips.push([rangeLabel(strip, query.range), { ...query, range: undefined }]);
  const remove = ({ currentTarget }: MouseEvent, rest: Query): void => {
    // The button is about to go, and would take the focus with it.
    (currentTarget as Element).closest(".timeline-filters")?.querySelector<HTMLElement>(".button")?.focus();
    onChange(rest);
  };
  return (
    <div class="timeline-filters">
      <div class="row">
        <input
          type="search"
          class="input"
          aria-label="Search calls"
          placeholder="Search tool, input, id, outcome or reason code"
          spellcheck={false}
          value={query.search ?? ""}
          onInput={(event) => onChange({ ...query, search: event.currentTarget.value })}
          onKeyDown={(event) => {
            if (event.key !== "ArrowDown" && event.key !== "Enter") return;
            event.preventDefault();
            onLeave();
          }}
        />
        <span class="timeline-matched muted" role="status">
          {matched < total && `${number(matched)} of `}
          {count(total, "call")}
        </span>
        {(disagreeing > 0 || query.disagrees) && (
          <button
            type="button"
            class="timeline-lane-name tone-warn"
            aria-pressed={Boolean(query.disagrees)}
            onClick={() => onChange({ ...query, disagrees: !query.disagrees })}
          >
            <Icon name="warning" />
            policy disagrees <b>{number(disagreeing)}</b>
          </button>
        )}
        <Button variant="quiet" aria-expanded={counting} onClick={() => setCounting(!counting)}>
          Counts
          <Icon name="chevron" />
        </Button>
      </div>
      {counting && <Counts overview={overview} query={query} onChange={onChange} />}
      {chips.length > 0 && (
        <div class="row">
          {chips.map(([label, rest]) => (
            <button
              key={label}
              type="button"
              class="timeline-chip"
              aria-label={`Remove the filter ${label}`}
              onClick={(event) => remove(event, rest)}
            >
              <span>{label}</span>
              <Icon name="close" />
            </button>
          ))}
          <button type="button" class="link" onClick={(event) => remove(event, {})}>
            Show all
          </button>
        </div>
      )}
    </div>
  );
}
