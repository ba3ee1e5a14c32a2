import type { FunctionComponent } from "preact";
import type { Choice, View } from "../engine/protocol";
import { CheckTool } from "./CheckTool";
import { DiffTool } from "./diff";
import { FormatTool } from "./FormatTool";
import { SchemaTool } from "./SchemaTool";

export interface Tool extends Choice {
  Panel: FunctionComponent;
}

export const TOOLS: [Tool, ...Tool[]] = [
  { id: "check", label: "Check", Panel: CheckTool },
  { id: "format", label: "Format", Panel: FormatTool },
  { id: "schema", label: "Schema", Panel: SchemaTool },
  { id: "diff", label: "Diff", Panel: DiffTool },
];

/** The view's tool, or the first if it names none that this release has. */
export function toolOf(view: View | undefined): Tool {
  return TOOLS.find(({ id }) => id === view?.tool) ?? TOOLS[0];
}
