// The Go side is core/internal/platforms/claudecode: records.go and resume/.

import type { CaseDocument, Fix, Place, View } from "../../../engine/protocol";
import type { Decision, Reason, Verdict } from "../../decision";

export interface Plan {
  summary: string;
  /** Missing where the record has an error, or there is none. */
  command?: { text: string; reasons: Reason[] };
  lastTool?: { tool: string; recorded: Verdict; place: Place; today?: Decision; disagrees: boolean };
  offers?: { label: string; tool: string; verdict: Verdict; fix?: Fix }[];
  routes?: { name: string; how: string; mode: string; isTaken: boolean }[];
  fates?: { title: string; what: string }[];
  /** A record of the case, where it has none. */
  draft?: CaseDocument;
}

declare module "../../../engine/protocol" {
  interface Operations {
    "claude-code.resume": { params: Pick<View, "document" | "call" | "row">; result: Plan };
  }
}
