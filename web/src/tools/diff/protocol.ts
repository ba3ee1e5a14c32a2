// The Go side is core/diffpage.go, core/diff and core/review.

import type { Finding, Place, Selection } from "../../engine/protocol";
import type { Reason, Call as ToolCall, Verdict } from "../decision";

export type Kind = "same" | "added" | "removed" | "changed";
export type Side = "left" | "right";

export interface Segment {
  text?: string;
  /** How many characters are left out here. */
  omitted?: number;
  marked?: boolean;
}

export interface Cell {
  segments: Segment[];
  place?: Place;
}

/** Something that either side may lack. */
export interface Pair {
  kind: Kind;
  left?: Cell;
  right?: Cell;
}

export interface Fold {
  id: number;
  lines?: number;
  keys?: string[];
}

export interface Row extends Pair {
  depth: number;
  fold?: Fold;
}

export interface Table {
  rows: Row[];
  cut?: boolean;
  /** How many changes come after the last row. */
  omitted?: number;
  canGrow?: boolean;
}

export interface Layout {
  maxRows?: number;
  /** How many more lines to show of each fold, by its id. */
  unfold?: Record<number, number>;
}

export interface Call {
  tool: string;
  origin: string;
  verdict?: string;
  reason: string;
}

export interface Field extends Pair {
  name: string;
}

export interface Calls {
  left: Call;
  right: Call;
  evidence?: Field;
  inputs: Field[];
  omitted?: number;
}

export interface Picked extends Selection {
  label?: string;
}

export type Summary = "same" | "wider" | "narrower" | "mixed" | "unknown";

/** A witness: a call that the two policies decide differently. */
export interface Change {
  call: ToolCall;
  before: Verdict;
  after: Verdict;
  summary: string;
  widens: boolean;
  beforeReason: Reason;
  afterReason: Reason;
}

export interface Access {
  summary: Summary;
  headline: string;
  changes: Change[];
  conditional: Change[];
  omitted?: number;
  unseen: Reason[];
  doubts: Reason[];
}

/** What a report holds when its sides are two versions of a policy. */
export interface Comparison {
  left: Picked;
  right: Picked;
  access: Access;
  /** What holds for both sides, in a sentence. */
  basis: string;
  /** `typed` has the call of each of `access.changes`, as `view.call` takes it. */
  witnesses: { platform: string; typed: string[] };
}

export function isComparison(report: DiffReport | undefined): report is DiffReport & Comparison {
  return Boolean(report?.access);
}

export interface DiffReport extends Partial<Comparison> {
  headline: string;
  /** Absent if there is nothing to compare. */
  left?: Picked;
  right?: Picked;
  /** Absent if nothing differs. */
  counts?: { added: number; removed: number; changed: number };
  calls?: Calls;
  /** Absent if the sides could not be compared. */
  table?: Table;
  findings: Finding[];
}

declare module "../../engine/protocol" {
  interface Operations {
    /** Chooses the sides that are not given. The patch's text is the reply's payload. */
    diff: { params: Layout & { left?: Selection; right?: Selection }; result: DiffReport };
  }
}
