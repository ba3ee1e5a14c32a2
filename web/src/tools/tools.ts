import type { FunctionComponent } from "preact";
import type { MenuEntry, Subject, View } from "../engine/protocol";
import { CheckTool } from "./CheckTool";
import { DiffTool } from "./diff";
import { ExplainTool } from "./explain";
import { FormatTool } from "./FormatTool";
import { SchemaTool } from "./SchemaTool";

export interface Tool extends MenuEntry {
  Panel: FunctionComponent;
}

const EXPLAIN: Tool = { id: "explain", label: "Explain", Panel: ExplainTool };

/** These work on any document. */
const GENERAL: [Tool, ...Tool[]] = [
  { id: "check", label: "Check", Panel: CheckTool },
  { id: "format", label: "Format", Panel: FormatTool },
  { id: "schema", label: "Schema", Panel: SchemaTool },
  { id: "diff", label: "Diff", Panel: DiffTool },
];

/** The tools on offer. Explain is among them unless it is known to have nothing to show. */
export function toolsFor(subjects?: Subject[]): [Tool, ...Tool[]] {
  return subjects?.length === 0 ? GENERAL : [EXPLAIN, ...GENERAL];
}

/** The view's tool, or the likeliest if it names none that is on offer. A schema of one's own asks for a check. */
export function toolOf(view: View | undefined, tools = toolsFor()): Tool {
  return tools.find(({ id }) => id === view?.tool) ?? (view?.schema ? GENERAL : tools)[0];
}
