// Between the cases of the public API and those of the engine.

import { withTexts } from "../engine/opened";
import type { Case, CaseDocument, OpenedCase, Reply } from "../engine/protocol";
import { CONTEXT, checkOptions, checkValue, FILLED, isObject, LIST, TEXT } from "./options";
import type * as Api from "./permlens";

/** The case format whose fields this file knows. */
const VERSION = 2;

const isContent = (value: unknown): value is Api.Content =>
  typeof value === "string" || value instanceof Uint8Array || value instanceof ArrayBuffer;

export function toDocument(source: Api.Source, fallbackName: string): CaseDocument {
  const { name = fallbackName, text, kind, scope }: Api.Document = isContent(source) ? { text: source } : { ...source };
  if (!isContent(text)) {
    const isPath = isObject(source) && "path" in source;
    const advice = isPath ? "Only the command line reads a `path`." : "Give a parsed value to JSON.stringify first.";
    throw new TypeError(`A document is a string, bytes, or { text, name }. ${advice}`);
  }
  checkValue("name", name, FILLED);
  checkOptions({ kind, scope }, { kind: TEXT, scope: TEXT });
  return { name, kind, scope, ...(typeof text === "string" ? { text } : { blob: new Blob([text as BlobPart]) }) };
}

export function toCase(input: Api.Input, options: Api.Context = {}): Case {
  const isCase = isObject(input) && "documents" in input;
  const given: Omit<Api.Case, "documents"> = isCase ? input : {};
  const sources: Api.Source[] = isCase ? input.documents : Array.isArray(input) ? input : [input];
  checkValue("documents", sources, LIST);
  if (sources.length === 0) throw new TypeError("The list of documents is empty.");
  if ((given.version ?? VERSION) > VERSION) throw new Error("This case is from a newer Permlens. Update to open it.");
  checkOptions(given.context ?? {}, CONTEXT);
  const keys = Object.keys(CONTEXT) as (keyof typeof CONTEXT)[];
  return {
    documents: sources.map((source, index) => toDocument(source, index === 0 ? "input" : `input-${index + 1}`)),
    context: Object.fromEntries(keys.map((key) => [key, options[key] ?? given.context?.[key]])),
    expect: given.expect?.map(({ input, ...rest }) => ({ ...rest, inputText: JSON.stringify(input) })),
    view: given.view,
  };
}

export function fromReply(reply: Reply<OpenedCase>): Api.Case<string> {
  const { documents, context, expect, view } = withTexts(reply, Number.POSITIVE_INFINITY);
  const calls = expect?.map(({ inputText, ...rest }) => ({
    ...rest,
    ...(inputText && { input: JSON.parse(inputText) }),
  }));
  const { version } = reply.result;
  return {
    version,
    documents,
    ...(context && { context }),
    ...(calls && { expect: calls }),
    ...(view && { view }),
  } as Api.Case<string>;
}
