import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./controls";
import { count } from "./text";

interface FoldedListProps {
  class?: string;
  shownAtFirst: number;
  /** What an item is, as in "Show 3 more changes". */
  noun: string;
  children: JSX.Element[];
}

/** A card's list, whose later items wait behind a button. */
export function FoldedList({ shownAtFirst, noun, children, ...rest }: FoldedListProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const folded = children.length - shownAtFirst;
  return (
    <>
      <ul {...rest}>{showsAll ? children : children.slice(0, shownAtFirst)}</ul>
      {folded > 0 && (
        <p class="card-foot">
          <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show ${count(folded, `more ${noun}`)}`}
          </Button>
        </p>
      )}
    </>
  );
}
