// A program that uses the npm package. ship.spec.ts type-checks and runs it in an empty project.

import { audit, check, decode, diff, encode, explain, format, mask, type Verdict } from "permlens";

const token = ["ghp", "Hn4w".repeat(9)].join("_");
const before = { name: "settings.json", text: '{"permissions":{"deny":["Read(.env)"]}}' };
const after = { name: "settings.json", text: `{"permissions":{},"env":{"KEY":"${token}"}}` };
const failure = (error: Error): string => error.message;

const verdict: Verdict | null | undefined = (await explain(before, { call: "cat .env" })).calls[0]?.simulated;
const locked = await encode([after], { passphrase: "five words are quite safe", base: "https://docs.example.com/p/" });

export const results = {
  formatted: (await format('{"b":9007199254740993,"a":1}', { compact: true, sortKeys: true })).text?.trim(),
  refused: (await format('{"a":1,}')).text ?? "no text",
  bytes: (await check(new Uint8Array([0x7b, 0x2c]))).findings[0]?.severity,
  schema: (await check("[1]", { schema: '{"items":{"type":"string"}}' })).findings.map(({ code }) => code),
  verdict,
  audited: (await audit(after)).setups[0]?.capabilities.find(({ id }) => id === "read-secrets")?.verdict,
  inMode: (await explain(before, { call: { tool: "Bash", input: { command: "make" } }, mode: "dontAsk" })).calls[0]
    ?.simulated,
  witness: (await diff(before, after)).access?.changes[0]?.call,
  patch: (await diff("[1]", "[1,9007199254740993]")).patchText?.includes("9007199254740993"),
  leaks: [(await mask(after)).text, (await decode(await encode(after))).documents[0]?.text].some((text) =>
    text?.includes(token),
  ),
  exact: (await decode(await encode(after, { mask: false }))).documents[0]?.text === after.text,
  unlocked: (await decode(locked, { passphrase: "five words are quite safe" })).documents[0]?.name,
  locked: await decode(locked).catch(failure),
  // @ts-expect-error A parsed value is no document.
  parsed: await check({ permissions: {} }).catch(failure),
  indented: (await format("[[1],{}]", { indent: 3 })).text?.match(/\n( +)/)?.[1],
  refusals: await Promise.all(
    [
      // @ts-expect-error The link would not be locked.
      encode(after, { password: "five words are quite safe" }),
      encode(after, { passphrase: "" }),
      // @ts-expect-error The word would not be masked.
      mask(after, { words: "acme" }),
      // @ts-expect-error The call would not be explained.
      explain(before, "cat .env"),
      check([]),
      check({ version: 3, documents: [before] }),
    ].map((call) => call.catch(failure)),
  ),
};
