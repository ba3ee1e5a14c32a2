import "./timeline.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Query } from "../../engine/protocol";
import { useOperation, useWorkbench } from "../../state";
import { Button, Callout, count, Message } from "../../ui";
import { CallList } from "./CallList";
import { ComparisonView } from "./ComparisonView";
import { Filters } from "./Filters";
import { queryOf } from "./query";
import { StoryView } from "./StoryView";
import { StripView } from "./StripView";
import { useFollowedQuery, useSelection } from "./selection";
import { useIsNarrow } from "./useIsNarrow";

/** A session as a row per call, above the story of the selected one. */
export function Timeline({ platform }: { platform: string }): JSX.Element {
  // Another case has other documents, and must not inherit the filters.
  const id = `${platform}/${useWorkbench().documents.value[0]?.id}`;
  return <Session key={id} id={id} platform={platform} />;
}

function Session({ id, platform }: { id: string; platform: string }): JSX.Element {
  const workbench = useWorkbench();
  const root = useRef<HTMLElement>(null);
  const [isNarrow, measure] = useIsNarrow();
  const kept = queryOf(workbench, id);
  const query = kept.value;
  const setQuery = (next: Query): void => {
    kept.value = next;
  };
  // While picking, the list chooses the other side of the comparison.
  const [picking, setPicking] = useState(false);
  const [offered, setOffered] = useState<string>();
  const { result: overview, subject, error, pending } = useOperation("timeline.overview", { platform, query });
  const selection = useSelection(platform, subject);
  // The call to compare with is often found by a search, which must not take the first call away.
  const isComparing = picking || selection.against !== undefined;
  useFollowedQuery(platform, subject, isComparing ? undefined : overview?.query);
  if (!overview || !subject) {
    return (
      <p class="muted" aria-busy={pending}>
        <Message text={error ?? "Reading the session…"} />
      </p>
    );
  }

  const { against } = selection;
  const row = overview.matched > 0 || isComparing ? (selection.row ?? overview.opening) : undefined;
  const focusList = (): void => root.current?.querySelector<HTMLElement>(".timeline-list")?.focus();
  const pick = (on: boolean): void => {
    if (on) workbench.setView({ row });
    setPicking(on);
    setOffered(undefined);
    focusList();
  };
  const select = (key: string): void => {
    if (picking) workbench.setView({ row, against: key === row ? undefined : key });
    else workbench.setView({ row: key, against: undefined });
  };
  const canFilter = overview.total > 1 || overview.matched === 0;
  const notes = [...(overview.notes ?? [])];
  if (overview.simulated > 0) {
    notes.push(
      `The log has no verdict for ${count(overview.simulated, "call")}. A dashed badge gives what the policy here says.`,
    );
  }
  return (
    <section ref={root} class="timeline" aria-label="Timeline" aria-busy={pending}>
      {notes.length > 0 && (
        <Callout>
          {notes.map((note) => (
            <p key={note} class="timeline-note">
              <Message text={note} />
            </p>
          ))}
        </Callout>
      )}
      {overview.total > 0 && (
        <div ref={measure} class="card" data-narrow={isNarrow}>
          {canFilter && <StripView strip={overview.strip} query={query} onChange={setQuery} />}
          {canFilter && <Filters overview={overview} query={query} onChange={setQuery} onLeave={focusList} />}
          {picking && (
            <div class="timeline-picking row" role="status">
              Choose the call to compare with.
              <span class="spacer" />
              <Button onClick={() => pick(false)}>{against ? "Done" : "Cancel"}</Button>
            </div>
          )}
          <CallList
            platform={platform}
            subject={subject}
            query={overview.query}
            isNarrow={isNarrow}
            row={row}
            against={against}
            current={picking ? (against ?? row) : row}
            onSelect={select}
            onDone={() => setPicking(false)}
          />
        </div>
      )}
      {row !== undefined && against !== undefined && (
        <ComparisonView
          platform={platform}
          row={row}
          against={against}
          takesFocus={offered === against}
          onPick={() => pick(true)}
          onClose={() => {
            workbench.setView({ against: undefined });
            pick(false);
          }}
        />
      )}
      {row !== undefined && against === undefined && (
        <StoryView
          platform={platform}
          row={row}
          canCompare={overview.total > 1}
          onPick={() => pick(true)}
          onCompare={(similar) => {
            setPicking(false);
            setOffered(similar);
            workbench.setView({ row, against: similar });
          }}
        />
      )}
      {row === undefined && overview.matched > 0 && <p class="muted">Select a call to see its story.</p>}
    </section>
  );
}
