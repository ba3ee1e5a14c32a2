// The Go side is core/internal/platforms/claudecode/mcp/table.go.

import type { Place } from "../../../engine/protocol";
import type { Reason, Verdict } from "../../decision";

export type Status = "connects" | "asks" | "off" | "depends";

export interface Server {
  name: string;
  place: Place;
  scope: string;
  transport: string;
  /** The address or the command line. */
  target: string;
  status: Status;
  why: Reason;
  variables: Reason[] | null;
  prefix: string;
  rules: { text: string; list: Verdict; place?: Place; remark?: string }[];
  /** Missing for a server that is off. */
  others?: { verdict: Verdict; summary: string };
}

declare module "../../../engine/protocol" {
  interface Operations {
    "claude-code.mcp": { params: Record<string, never>; result: Server[] };
  }
}
