import { withTexts } from "../engine/opened";
import type { Case, CaseDocument, Engine } from "../engine/protocol";

export async function openEmbed(
  engine: Engine,
  attributes: Record<string, string>,
  blocks: string[] = [],
  files: CaseDocument[] = [],
): Promise<Case> {
  return withTexts(await engine.call("embed", { documents: files }, { attributes, blocks }));
}
