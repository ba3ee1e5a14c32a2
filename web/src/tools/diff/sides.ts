import type { DiffPage } from "../../engine/protocol";

export type Side = "left" | "right";

/** What a report holds when its sides are two versions of a policy. */
export type Comparison = Required<Pick<DiffPage, "left" | "right" | "access" | "basis" | "witnesses">>;

export function isComparison(report: DiffPage | undefined): report is DiffPage & Comparison {
  return Boolean(report?.access);
}
