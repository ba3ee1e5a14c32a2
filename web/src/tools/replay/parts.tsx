import type { JSX } from "preact";
import type { Example } from "../../engine/protocol";
import { Message, UserText, visible } from "../../ui";

/** The most frequent inputs of `total` calls. */
export function Examples({ examples, total }: { examples: Example[]; total: number }): JSX.Element {
  const shown = examples.filter(({ input }) => input);
  const rest = shown.reduce((left, { count }) => left - count, total);
  return (
    <span class="replay-examples">
      {shown.map(({ input, count }) => (
        <span key={input} class="replay-example">
          <code title={visible(input)}>
            <UserText text={input} />
          </code>
          {count > 1 && count < total && <span class="muted">×{count.toLocaleString("en")}</span>}
        </span>
      ))}
      {shown.length > 0 && rest > 0 && <span class="muted">and {rest.toLocaleString("en")} more</span>}
    </span>
  );
}

export function Notes({ notes = [] }: { notes?: string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <p class="replay-notes muted">
      <Message text={notes.join(" ")} />
    </p>
  );
}
