// Opens what was shared. A failure rejects with an Error that a user can read.

import { withTexts } from "../engine/opened";
import type { Case, Engine, LinkHolder } from "../engine/protocol";

/** Enough of a file to rule it out. */
const HEAD_SIZE = 128 * 1024;
const FILE = { document: "case.json" };

/** Resolves to undefined for a locked link, unless a passphrase is given. */
export async function openLink(engine: Engine, fragmentOrUrl: string, passphrase = ""): Promise<Case | undefined> {
  const reply = await engine.call("openLink", { documents: [] }, { link: fragmentOrUrl, passphrase });
  return reply.result.isLocked ? undefined : withTexts(reply);
}

/** Without an engine no link could open, so a failure counts as no link, and the text stays text. */
export async function findLink(engine: Engine, text: string): Promise<LinkHolder> {
  const pasted = { documents: [{ name: "pasted", text }] };
  const reply = await engine.call("findLink", pasted, { document: "pasted" }).catch(() => undefined);
  return reply?.result ?? "";
}

/** Resolves to undefined for what is no case file. Of most such files it reads only the start. */
export async function openCaseFile(engine: Engine, blob: Blob): Promise<Case | undefined> {
  const holding = (part: Blob): Case => ({ documents: [{ name: FILE.document, blob: part }] });
  for (const part of blob.size > HEAD_SIZE ? [blob.slice(0, HEAD_SIZE), blob] : [blob]) {
    if (!(await engine.call("isCaseFile", holding(part), FILE)).result) return undefined;
  }
  return withTexts(await engine.call("openCaseFile", holding(blob), FILE));
}
