import type { FunctionComponent } from "preact";
import type { MenuEntry, Subject, View } from "../engine/protocol";
import { AuditTool } from "./audit";
import { CheckTool } from "./CheckTool";
import { DiffTool } from "./diff";
import { ExplainTool } from "./explain";
import { FormatTool } from "./FormatTool";
import { SchemaTool } from "./SchemaTool";

export interface Tool extends MenuEntry {
  Panel: FunctionComponent;
}

const EXPLAIN: Tool = { id: "explain", label: "Explain", Panel: ExplainTool };

const AUDIT: Tool = { id: "audit", label: "Audit", Panel: AuditTool };

/** These work on any document. */
const GENERAL: [Tool, ...Tool[]] = [
  { id: "check", label: "Check", Panel: CheckTool },
  { id: "format", label: "Format", Panel: FormatTool },
  { id: "schema", label: "Schema", Panel: SchemaTool },
  { id: "diff", label: "Diff", Panel: DiffTool },
];

/** The tools on offer. Explain and Audit are among them unless they are known to have nothing to show. */
export function toolsFor(subjects?: Subject[]): [Tool, ...Tool[]] {
  if (subjects?.length === 0) return GENERAL;
  const hasPolicy = subjects?.some((subject) => subject.hasPolicy) ?? true;
  return hasPolicy ? [EXPLAIN, AUDIT, ...GENERAL] : [EXPLAIN, ...GENERAL];
}

/** The view's tool, or the likeliest if it names none that is on offer. A schema of one's own asks for a check. */
export function toolOf(view: View | undefined, tools = toolsFor()): Tool {
  return tools.find(({ id }) => id === view?.tool) ?? (view?.schema ? GENERAL : tools)[0];
}
