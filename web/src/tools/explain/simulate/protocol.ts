// The Go side is core/internal/platforms/claudecode/ruletable.go and session.go.

import type { Place } from "../../../engine/protocol";
import type { Verdict } from "../../decision";

export interface RuleRow {
  text: string;
  /** Absent for a rule of a flag. */
  place?: Place;
  inForce: boolean;
  /** Absent where the case has no log. */
  hits?: number;
}

export interface RuleGroup {
  list: Verdict;
  source: string;
  scope?: string;
  rules: RuleRow[];
}

type None = Record<string, never>;

declare module "../../../engine/protocol" {
  interface Operations {
    "claude-code.session": {
      params: None;
      result: { version: string; modes: string[]; mode: string; cwd: string; cwdRemark?: string; home: string };
    };
    "claude-code.samples": { params: None; result: { call: string; verdict: Verdict }[] };
    "claude-code.rules": { params: None; result: RuleGroup[] };
  }
}
