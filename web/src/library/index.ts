// dist/permlens.js: the API of permlens.d.ts and, in a browser, the <perm-lens> element.

import { defineElement } from "../embed/element";
import { startEngine } from "../engine/client";
import { payloadText } from "../engine/opened";
import type { Engine } from "../engine/protocol";
import { randomBytes } from "../share/options";
import { fromReply, toCase, toDocument } from "./cases";
import {
  ADDRESS,
  CALL,
  CONTENT,
  CONTEXT,
  checkOptions,
  checkValue,
  FILLED,
  FLAG,
  INDENT,
  LIST,
  MASK,
  SOURCE,
  TEXT,
} from "./options";
import type * as Api from "./permlens";

/** The build puts these before the script. */
declare const PERMLENS_ENGINE: string;
declare const PERMLENS_STYLE: string;

let started: Engine | undefined;

/** The one engine of the API and of all the page's examples. */
function engine(): Engine {
  started ??= startEngine(Promise.resolve(PERMLENS_ENGINE));
  return started;
}

if (typeof customElements !== "undefined") defineElement(engine, PERMLENS_STYLE);

export const format: typeof Api.format = async (source, options = {}) => {
  checkOptions(options, { indent: INDENT, compact: FLAG, sortKeys: FLAG });
  const indent = typeof options.indent === "number" ? " ".repeat(options.indent) : options.indent;
  const document = toDocument(source, "input");
  const { result, payload } = await engine().call(
    "format",
    { documents: [document] },
    { ...options, indent, document: document.name },
  );
  const { headline, changed, findings } = result;
  const isRefused = findings.some(({ severity }) => severity === "error");
  return { headline, changed, findings, ...(!isRefused && { text: payloadText(payload) }) };
};

export const check: typeof Api.check = async (input, options = {}) => {
  checkOptions(options, { schema: SOURCE, ...CONTEXT });
  const subject = toCase(input, options);
  if (options.schema !== undefined) {
    const schema = toDocument(options.schema, "schema");
    subject.documents.push({ kind: "schema", ...schema });
    subject.view = { schema: schema.name };
  }
  return (await engine().call("check", subject, {})).result;
};

export const explain: typeof Api.explain = async (input, options = {}) => {
  checkOptions(options, { call: CALL, ...CONTEXT });
  const subject = toCase(input, options);
  const { call = subject.view?.call } = options;
  subject.view = { ...subject.view, call: typeof call === "object" ? JSON.stringify(call) : call };
  return (await engine().call("explain", subject, {})).result;
};

export const audit: typeof Api.audit = async (input, options = {}) => {
  checkOptions(options, CONTEXT);
  return (await engine().call("audit", toCase(input, options), {})).result;
};

export const propose: typeof Api.propose = async (input, options = {}) => {
  checkOptions(options, CONTEXT);
  return (await engine().call("propose", toCase(input, options), {})).result;
};

export const tidy: typeof Api.tidy = async (input, options = {}) => {
  checkOptions(options, CONTEXT);
  const subject = toCase(input, options);
  return (await engine().call("tidy", subject, { document: subject.documents[0]?.name ?? "" })).result;
};

export const diff: typeof Api.diff = async (before, after, options = {}) => {
  checkOptions(options, { with: LIST, ...CONTEXT });
  const [left, right] = [toDocument(before, "before"), toDocument(after, "after")];
  const subject = toCase([before, after, ...(options.with ?? [])], options);
  // Two versions often share a name, and the names in a case are unique.
  if (left.name === right.name) left.name = left.name.replace(/(\.\w+)?$/, ".before$1");
  subject.documents.splice(0, 2, left, right);
  const sides = { left: { document: left.name }, right: { document: right.name } };
  const { result, payload } = await engine().call("compare", subject, sides);
  const patchText = payloadText(payload);
  const report: Omit<typeof result, "patch"> = result;
  return patchText ? { ...report, patch: JSON.parse(patchText), patchText } : report;
};

export const mask: typeof Api.mask = async (input, options = {}) => {
  checkOptions(options, MASK);
  const reply = await engine().call("mask", toCase(input), options);
  const masked = fromReply(reply);
  return { headline: reply.result.headline, text: masked.documents[0]?.text ?? "", case: masked };
};

export const encode: typeof Api.encode = async (input, options = {}) => {
  checkOptions(options, { base: ADDRESS, passphrase: FILLED, mask: FLAG, ...MASK, ...CONTENT });
  const params = { ...options, randomBytes: randomBytes() };
  return payloadText((await engine().call(options.mask === false ? "encode" : "share", toCase(input), params)).payload);
};

export const decode: typeof Api.decode = async (link, options = {}) => {
  checkValue("link", link, ADDRESS);
  checkOptions(options, { passphrase: TEXT });
  const { passphrase = "" } = options;
  const reply = await engine().call("openLink", { documents: [] }, { link, passphrase });
  if (reply.result.isLocked) throw new Error("This link is locked, and needs its passphrase.");
  return fromReply(reply);
};
