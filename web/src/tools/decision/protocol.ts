// The Go side is core/policy.

import type { Place } from "../../engine/protocol";

export interface Call {
  tool: string;
  /** Absent where only the tool is in question. JavaScript rounds the big numbers in it. */
  input?: unknown;
}

export type Verdict = "allow" | "ask" | "deny" | "depends";

export type Role = "decides" | "supports" | "overridden" | "near-miss" | "unchecked";

/** It has a place unless no document has any part in it. */
export type Reason = { role: Role; code?: string; message: string } & (Place | { file?: undefined });

export interface Dependence {
  /** Completes "It depends on". */
  on: string;
  outcomes: Verdict[];
  rulesAlone: Verdict | null;
}

export interface Fit {
  fits: boolean;
  reasons: Reason[] | null;
}

export interface Part {
  text: string;
  verdict: Verdict;
  reasons: Reason[] | null;
}

export interface Decision {
  verdict: Verdict;
  summary: string;
  reasons: Reason[] | null;
  /** The commands of a line that has several. */
  parts?: Part[];
  /** There exactly when the verdict is "depends". */
  dependence?: Dependence;
  /** Absent where the input was not checked. If the tool could have a schema, an "unchecked" reason says why. */
  fit?: Fit;
}
