import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Lane, Query, Range, Strip } from "../../engine/protocol";
import { Icon, type IconName, type Tone } from "../../ui";
import { number, toggled, valueLabel } from "./labels";

interface StripProps {
  strip: Strip;
  query: Query;
  onChange(query: Query): void;
}

const LOOKS = new Map<string, [Tone, IconName]>([
  ["allow", ["good", "allow"]],
  ["ask", ["warn", "ask"]],
  ["deny", ["bad", "deny"]],
  ["depends", ["unsure", "depends"]],
]);

function lookOf({ verdict }: Lane): [Tone, IconName] {
  return LOOKS.get(verdict) ?? ["neutral", "info"];
}

export function rangeLabel({ starts, ends }: Strip, { start, end }: Range): string {
  const [from, to] = [starts[start], ends[end - 1]];
  return from === to || !to ? (from ?? "past the end") : `${from} to ${to}`;
}

/** The session from left to right, a lane for each verdict. A lane's name filters by verdict, and a drag by time. */
export function StripView({ strip, query, onChange }: StripProps): JSX.Element {
  const size = strip.starts.length;
  const { range } = query;
  const chosen = query.filters?.verdict;
  /** The ends of the range: where it was begun, and the one that moves. */
  const grip = useRef({ anchor: 0, head: 0 });
  const [hovered, setHovered] = useState<number>();

  const choose = (anchor: number, head: number): void => {
    grip.current = { anchor, head };
    onChange({ ...query, range: { start: Math.min(anchor, head), end: Math.max(anchor, head) + 1 } });
  };
  const clamp = (bucket: number): number => Math.min(Math.max(bucket, 0), size - 1);
  const bucketAt = ({ clientX, currentTarget }: PointerEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * size));
  };
  const callsIn = (bucket: number): number => strip.lanes.reduce((sum, { buckets }) => sum + (buckets[bucket] ?? 0), 0);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") onChange({ ...query, range: undefined });
    // The keys skip what is empty, as most of a short session's strip is.
    const filled = strip.starts.map((_, bucket) => bucket).filter(callsIn);
    const { anchor, head } = grip.current;
    const next = {
      ArrowRight: filled.find((bucket) => !range || bucket > head),
      ArrowLeft: filled.filter((bucket) => !range || bucket < head).pop(),
      Home: filled[0],
      End: filled.at(-1),
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    choose(event.shiftKey && range ? anchor : next, next);
  };
  const span = ({ start, end }: Range): { left: string; width: string } => ({
    left: `${(start / size) * 100}%`,
    width: `${((end - start) / size) * 100}%`,
  });
  const describe = (bucket: number): string => {
    const counts = strip.lanes
      .filter(({ buckets }) => buckets[bucket])
      .map(({ verdict, buckets }) => `${number(buckets[bucket] ?? 0)} ${valueLabel("verdict", verdict)}`);
    return `${strip.starts[bucket]}: ${counts.join(", ") || "no calls"}`;
  };

  return (
    <div class="timeline-strip">
      <div class="timeline-lane-names">
        {strip.lanes.map((lane) => (
          <button
            key={lane.verdict}
            type="button"
            class={`timeline-lane-name tone-${lookOf(lane)[0]}`}
            aria-pressed={chosen === lane.verdict}
            onClick={() => onChange(toggled(query, { verdict: lane.verdict }))}
          >
            <Icon name={lookOf(lane)[1]} />
            {valueLabel("verdict", lane.verdict)} <b>{number(lane.total)}</b>
          </button>
        ))}
        {strip.waits.length > 0 && <span class="timeline-lane-name muted">waits</span>}
      </div>
      <div
        class="timeline-plot"
        role="slider"
        tabIndex={0}
        aria-label="Stretch of the session"
        aria-valuemin={0}
        aria-valuemax={size}
        aria-valuenow={range?.start ?? 0}
        aria-valuetext={range ? rangeLabel(strip, range) : "All of it"}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          const bucket = bucketAt(event);
          if (range?.start === bucket && range.end === bucket + 1) return onChange({ ...query, range: undefined });
          event.currentTarget.setPointerCapture(event.pointerId);
          choose(bucket, bucket);
        }}
        onPointerMove={(event) => {
          const bucket = bucketAt(event);
          setHovered(bucket);
          if (event.currentTarget.hasPointerCapture(event.pointerId)) choose(grip.current.anchor, bucket);
        }}
        onPointerLeave={() => setHovered(undefined)}
      >
        {range && <div class="timeline-range" style={span(range)} />}
        {strip.lanes.map((lane) => (
          <LaneBars key={lane.verdict} lane={lane} faded={chosen !== undefined && chosen !== lane.verdict} />
        ))}
        {strip.waits.length > 0 && (
          <div class="timeline-lane">
            {strip.waits.map((wait) => (
              <span key={wait.start} class="timeline-wait" data-open={wait.open} style={span(wait)} />
            ))}
          </div>
        )}
      </div>
      <p class="timeline-axis">
        {hovered !== undefined && hovered < size ? (
          describe(hovered)
        ) : (
          <>
            <span>
              {strip.starts[0]}
              {strip.timed && " UTC"}
            </span>
            <span class="timeline-length">
              {strip.length}
              {strip.longestWait && ` · longest wait ${strip.longestWait}`}
            </span>
            <span>{size > 1 && strip.ends.at(-1)}</span>
          </>
        )}
      </p>
    </div>
  );
}

/** Each lane has its own scale, so that one denial shows among thousands of allowed calls. */
function LaneBars({ lane, faded }: { lane: Lane; faded: boolean }): JSX.Element {
  const most = Math.max(...lane.buckets);
  return (
    <div class={`timeline-lane tone-${lookOf(lane)[0]}`} data-faded={faded}>
      {lane.buckets.map((calls, bucket) => (
        <span key={bucket} class="timeline-bar" style={{ height: calls ? `${4 + (10 * calls) / most}px` : 0 }} />
      ))}
    </div>
  );
}
