// Opens what was shared. A failure rejects with an Error that a user can read.

import type { Case, CaseDocument, Engine, Reply } from "../engine/protocol";
import { EDITABLE_SIZE } from "../state";
import { payloadText } from "../ui";

/** The texts are the reply's payload, back to back, each of `size` bytes. */
interface OpenedCase extends Case {
  documents: (CaseDocument & { size: number })[];
}

declare module "../engine/protocol" {
  interface Operations {
    openLink: { params: { link: string; passphrase: string }; result: OpenedCase & { isLocked?: boolean } };
    /** Takes the start of a file too, and then says whether it may be one. */
    isCaseFile: { params: { document: string }; result: boolean };
    openCaseFile: { params: { document: string }; result: OpenedCase };
  }
}

/** Enough of a file to rule it out. */
const HEAD_SIZE = 128 * 1024;
const FILE = { document: "case.json" };

function withTexts({ result, payload }: Reply<OpenedCase>): Case {
  let end = 0;
  const documents = result.documents.map(({ size, ...document }) => {
    end += size;
    const bytes = payload.subarray(end - size, end);
    return size > EDITABLE_SIZE ? { ...document, blob: new Blob([bytes]) } : { ...document, text: payloadText(bytes) };
  });
  return { documents, context: result.context, expect: result.expect, view: result.view };
}

/** Resolves to undefined for a locked link, unless a passphrase is given. */
export async function openLink(engine: Engine, fragmentOrUrl: string, passphrase = ""): Promise<Case | undefined> {
  const reply = await engine.call("openLink", { documents: [] }, { link: fragmentOrUrl, passphrase });
  return reply.result.isLocked ? undefined : withTexts(reply);
}

/** Resolves to undefined for what is no case file. Of most such files it reads only the start. */
export async function openCaseFile(engine: Engine, blob: Blob): Promise<Case | undefined> {
  const holding = (part: Blob): Case => ({ documents: [{ name: FILE.document, blob: part }] });
  for (const part of blob.size > HEAD_SIZE ? [blob.slice(0, HEAD_SIZE), blob] : [blob]) {
    if (!(await engine.call("isCaseFile", holding(part), FILE)).result) return undefined;
  }
  return withTexts(await engine.call("openCaseFile", holding(blob), FILE));
}
