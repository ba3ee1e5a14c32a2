// The Go side is core/explain.go.

import type { Call, Decision } from "../decision";

declare module "../../engine/protocol" {
  interface Operations {
    decide: { params: { platform: string; call: string }; result: Decision & { call: Call } };
  }
}
