// The Go side is core/explain.go.

import type { Fix } from "../../engine/protocol";
import type { Call, Decision, Verdict } from "../decision";

export interface ModeVerdict {
  mode: string;
  /** Null for a mode that the policy disables. */
  verdict: Verdict | null;
  summary: string;
  current?: boolean;
  remark?: string;
}

export interface Change {
  goal: Verdict;
  /** Null where no rule leads to the goal. */
  verdict: Verdict | null;
  message: string;
  fix?: Fix;
}

export interface Advised extends Decision {
  /** Stands in for the summary on top, where something has to be said first. */
  headline?: string;
  call: Call;
  notes?: string[];
  modes?: ModeVerdict[];
  changes?: Change[];
}

declare module "../../engine/protocol" {
  interface Operations {
    decide: { params: { platform: string; call: string }; result: Advised };
  }
}
