import type { JSX } from "preact";
import { useOperation } from "../../state";
import { Headline } from "../../ui";

/** How the pins stand, in one sentence. */
export function PinsHeadline(): JSX.Element {
  const { result, error, pending } = useOperation("pins", {});
  if (!result)
    return <Headline text={error ? "The pins cannot be checked." : "Checking the pins…"} pending={pending} />;
  const has = (wanted: string): boolean => result.pins.some(({ state }) => state === wanted);
  const tone = has("broken") ? "bad" : has("unchecked") ? "warn" : has("holds") ? "good" : "info";
  return <Headline text={result.headline} tone={tone} pending={pending} />;
}
