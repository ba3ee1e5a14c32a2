// The Go side is core/replay.go, with the types of core/review.

import type { Fix, Selection } from "../../engine/protocol";
import type { Reason, Verdict } from "../decision";

export interface Example {
  input: string;
  count: number;
}

export interface Group {
  tool: string;
  before: Verdict;
  after: Verdict;
  count: number;
  /** How many were refused in the log, and may now run unasked. */
  refused?: number;
  beforeReason: Reason;
  afterReason: Reason;
  examples: Example[];
}

export interface Replay {
  headline: string;
  groups: Group[];
  omitted?: number;
  notes?: string[];
}

export interface Proposal {
  rule: string;
  prompts: number;
  examples: Example[];
  /** Why it is withheld. */
  why?: string;
}

export interface Proposals {
  headline: string;
  rules: Proposal[];
  withheld: Proposal[];
  /** Adds the rules that are not declined. */
  fix?: Fix;
  notes?: string[];
}

declare module "../../engine/protocol" {
  interface Operations {
    replay: { params: { left: Selection; right: Selection }; result: { replay?: Replay } };
    proposals: { params: { platform: string; declined: string[] }; result: { proposals?: Proposals } };
  }
}
