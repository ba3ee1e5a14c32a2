import type { Expectation } from "./protocol.ts";

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** An expectation as a request holds it: the input as a value, whose numbers `JSON.stringify` writes digit for digit. */
export function forRequest({ inputText, ...rest }: Expectation): object {
  const exact = (_key: string, value: unknown, parsed?: { source: string }): unknown =>
    typeof value === "number" && parsed ? JSON.rawJSON(parsed.source) : value;
  return { ...rest, input: inputText && JSON.parse(inputText, exact) };
}
