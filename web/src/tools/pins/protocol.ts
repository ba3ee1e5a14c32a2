// The Go side is core/pins.go and core/pins_export.go.

import type { Expectation } from "../../engine/protocol";
import type { Reason } from "../decision";

export interface CheckedPin {
  tool: string;
  /** The input in a few words. */
  gist: string;
  /** An open pin expects no verdict. */
  state: "holds" | "broken" | "unchecked" | "open";
  expected: string | null;
  verdict: string | null;
  /** The one that decides, or else why the pin is unchecked. */
  reason: Reason;
}

export interface PinReport {
  headline: string;
  /** "" where no one policy can judge the pins. */
  platform: string;
  /** In the order of the case's `expect`. */
  pins: CheckedPin[];
  verdicts: string[];
}

/** A call as it was typed, or the key of a row of the timeline. */
export interface PinSource {
  platform: string;
  call?: string;
  row?: string;
}

/** The case file is the reply's payload, unless there is a refusal. */
export interface PinExport {
  files: { name: string; path: string }[];
  warnings: string[];
  refusal?: string;
}

declare module "../../engine/protocol" {
  interface Operations {
    pins: { params: Record<string, never>; result: PinReport };
    "pins.make": { params: PinSource; result: { pin: Expectation } };
    "pins.export": { params: { paths: Record<string, string> }; result: PinExport };
  }
}
