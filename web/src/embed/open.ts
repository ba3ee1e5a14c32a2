// The Go side is core/embed.go.

import { type OpenedCase, withTexts } from "../engine/opened";
import type { Case, CaseDocument, Engine } from "../engine/protocol";

declare module "../engine/protocol" {
  interface Operations {
    embed: { params: { attributes: Record<string, string>; blocks: string[] }; result: OpenedCase };
  }
}

export async function openEmbed(
  engine: Engine,
  attributes: Record<string, string>,
  blocks: string[] = [],
  files: CaseDocument[] = [],
): Promise<Case> {
  return withTexts(await engine.call("embed", { documents: files }, { attributes, blocks }));
}
