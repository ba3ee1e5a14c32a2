// A case as the engine hands it over. The Go side is core/internal/engine/open.go.

import type { Case, OpenedCase, Reply } from "./protocol";

/** Above this many bytes a document is held as a Blob: read-only, and not kept over a reload. */
export const EDITABLE_SIZE = 2_000_000;

/** The text of an operation's payload. */
export function payloadText(payload: Uint8Array | undefined): string {
  return new TextDecoder().decode(payload);
}

export function withTexts({ result, payload }: Reply<OpenedCase>, longestText = EDITABLE_SIZE): Case {
  let end = 0;
  const documents = result.documents.map(({ size, ...document }) => {
    end += size;
    const bytes = payload.subarray(end - size, end);
    return size > longestText ? { ...document, blob: new Blob([bytes]) } : { ...document, text: payloadText(bytes) };
  });
  return { documents, context: result.context, expect: result.expect, view: result.view };
}
