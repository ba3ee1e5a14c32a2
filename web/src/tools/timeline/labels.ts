import type { Facet, Line, Outcome, Query } from "../../engine/protocol";
import { visible } from "../../ui";

export const FACET_LABELS: Record<Facet, string> = {
  verdict: "Verdict",
  tool: "Tool",
  decidedBy: "Decided by",
  outcome: "Outcome",
  thread: "Thread",
};

export const OUTCOME_LABELS: Record<Outcome, string> = {
  waiting: "waiting",
  ran: "ran",
  failed: "ran, failed",
  denied: "denied",
  rejected: "rejected",
  interrupted: "interrupted",
  cancelled: "cancelled",
  deferred: "deferred",
  open: "no result yet",
};

const BLANK_LABELS: Record<Facet, string> = {
  verdict: "no verdict",
  tool: "no name",
  decidedBy: "not recorded",
  outcome: "unknown",
  thread: "main agent",
};

export function valueLabel(facet: Facet, value: string): string {
  return (facet === "outcome" && OUTCOME_LABELS[value as Outcome]) || visible(value) || BLANK_LABELS[facet];
}

/** A call from before the capture is known by its id alone. */
export function nameOf({ tool, key }: Line): string {
  return tool || visible(key);
}

export function number(n: number): string {
  return n.toLocaleString("en");
}

/** Sets the given filters, or clears them if they are all set already. */
export function toggled(query: Query, change: Query["filters"] = {}): Query {
  const filters = { ...query.filters, ...change };
  const facets = Object.keys(change) as Facet[];
  if (facets.every((facet) => query.filters?.[facet] === change[facet])) {
    for (const facet of facets) delete filters[facet];
  }
  return { ...query, filters };
}
