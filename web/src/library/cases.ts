// Between the cases of the public API and those of the engine.

import { type OpenedCase, withTexts } from "../engine/opened";
import type { Case, CaseDocument, Reply } from "../engine/protocol";
import type * as Api from "./permlens";

const CONTEXT_KEYS = ["mode", "cwd", "home", "allowedTools", "disallowedTools", "agent", "baseline"] as const;

const isContent = (value: unknown): value is Api.Content => typeof value === "string" || value instanceof Uint8Array;

export function toDocument(source: Api.Source, fallbackName: string): CaseDocument {
  const { name = fallbackName, text, kind, scope }: Api.Document = isContent(source) ? { text: source } : { ...source };
  if (!isContent(text)) {
    throw new TypeError(
      "A document is a string, bytes, or { text, name }. Give a parsed value to JSON.stringify first.",
    );
  }
  return { name, kind, scope, ...(typeof text === "string" ? { text } : { blob: new Blob([text as BlobPart]) }) };
}

export function toCase(input: Api.Input, options: Api.Context = {}): Case {
  const isCase = typeof input === "object" && input !== null && "documents" in input;
  const given: Omit<Api.Case, "documents"> = isCase ? input : {};
  const sources: Api.Source[] = isCase ? input.documents : Array.isArray(input) ? input : [input];
  const chosen = CONTEXT_KEYS.map((key) => [key, options[key] ?? given.context?.[key]]);
  return {
    documents: sources.map((source, index) => toDocument(source, index === 0 ? "input" : `input-${index + 1}`)),
    context: Object.fromEntries(chosen),
    expect: given.expect?.map(({ input, ...rest }) => ({ ...rest, inputText: JSON.stringify(input) })),
    view: given.view,
  };
}

export function fromReply(reply: Reply<OpenedCase & { version?: number }>): Api.Case<string> {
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
