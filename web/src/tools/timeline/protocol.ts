// The Go side is core/timeline.go and core/internal/timeline.

import type { Place, Selection } from "../../engine/protocol";
import type { Decision, Reason } from "../decision";
import type { Calls } from "../diff/protocol";

export type Facet = "verdict" | "tool" | "decidedBy" | "outcome" | "thread";
export type Outcome =
  "waiting" | "ran" | "failed" | "denied" | "rejected" | "interrupted" | "cancelled" | "deferred" | "open";

/** Buckets of the strip. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

export interface Query {
  /** The value "" picks the calls that have none. */
  filters?: Partial<Record<Facet, string>>;
  disagrees?: boolean;
  search?: string;
  range?: Range;
}

export interface Line {
  key: string;
  tool: string;
  input: string;
  thread?: string;
  verdict: string | null;
  /** Whether the verdict is the policy's, as the log has none. */
  simulated?: boolean;
  disagrees?: boolean;
  decidedBy?: string;
  why?: string;
  answer?: string;
  time?: string;
  waited?: string;
  outcome: Outcome;
}

export interface Window {
  total: number;
  /** The first few matches, if they are waiting calls. */
  pinned: Line[];
  skip: number;
  lines: Line[];
  /** Where the row that was asked for is among the matches, or -1. */
  found: number;
}

export interface Lane {
  verdict: string;
  total: number;
  buckets: number[];
}

export interface Strip {
  timed: boolean;
  starts: string[];
  ends: string[];
  length?: string;
  lanes: Lane[];
  waits: (Range & { open?: boolean })[];
  longestWait?: string;
}

export interface Table {
  facet: Facet;
  /** `byVerdict` has a count for each lane of the strip. */
  counts: { value: string; total: number; byVerdict: number[] }[];
  omitted?: number;
}

export interface Overview {
  query: Query;
  notes?: string[];
  total: number;
  matched: number;
  simulated: number;
  disagreeing: number;
  /** The row to show while none is selected. */
  opening?: string;
  strip: Strip;
  tables: Table[];
}

export interface Story {
  line: Line;
  input: string;
  place?: Place;
  summary: string;
  reasons: Reason[];
  simulated?: Decision;
  hasSimilar?: boolean;
}

export interface LeadUp {
  record?: Selection;
  prompt: string;
  promptPlace?: Place;
  previous?: Line;
}

export interface Comparison {
  calls: Calls & { headline: string };
  left: LeadUp;
  right: LeadUp;
  samePrompt?: boolean;
}

declare module "../../engine/protocol" {
  interface Operations {
    "timeline.overview": { params: { platform: string; query: Query }; result: Overview };
    "timeline.window": {
      params: { platform: string; query: Query; skip: number; count: number; row?: string };
      result: Window;
    };
    /** Those of the two keys that name no row. */
    "timeline.missing": { params: { platform: string; row?: string; against?: string }; result: string[] };
    /** What the view's `row` has to be, so that it stands for no call that the query hides. */
    "timeline.follow": { params: { platform: string; query: Query; row?: string }; result: string };
    "timeline.story": { params: { platform: string; row: string }; result: Story };
    /** The key of the allowed call that is most like the row. */
    "timeline.similar": { params: { platform: string; row: string }; result: string };
    "timeline.compare": { params: { platform: string; row: string; against: string }; result: Comparison };
  }
}
