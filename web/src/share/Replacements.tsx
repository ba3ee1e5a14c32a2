import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replacement, ReplacementGroup } from "../engine/protocol";
import { Badge, Button, count, UserText, visible } from "../ui";
import { toggled } from "./Extra";

interface Undoing {
  keep: string[];
  onKeep(keep: string[]): void;
}

interface ReplacementsProps extends Undoing {
  groups: ReplacementGroup[];
  onMore(): void;
}

/** More secrets of one kind than this are one row, until it is opened. */
const LISTED_OPENLY = 3;

/** How often and where, as in "3 times · a.json:4, 9 · b.json:2". */
function occurrences({ count: times, places }: Replacement): string {
  const files = [...new Set(places.map(({ file }) => file))].map((name) => {
    const lines = new Set(places.filter(({ file }) => file === name).map(({ line }) => line));
    return `${visible(name)}:${[...lines].join(", ")}`;
  });
  const where = files.join(" · ") + (times > places.length ? ", …" : "");
  return `${times === 1 ? "once" : count(times, "time")} · ${files.length > 0 ? where : "in a name or the context"}`;
}

export function Replacements({ groups, ...rest }: ReplacementsProps): JSX.Element | null {
  if (groups.length === 0) return null;
  return (
    <ul class="share-replacements card" aria-label="Replacements">
      {groups.map((group) => (
        <Group key={group.label} group={group} {...rest} />
      ))}
    </ul>
  );
}

function Group({ group, onMore, ...undoing }: Undoing & { group: ReplacementGroup; onMore(): void }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { label, total, replacements } = group;
  const isFolded = total > LISTED_OPENLY;
  // A secret that is left in always shows.
  const shown = isFolded && !isOpen ? replacements.filter(({ kept }) => kept) : replacements;
  return (
    <>
      {isFolded && (
        <li>
          <p>
            <b>{label}</b> <span class="share-detail">{count(total, "different one")}</span>
          </p>
          <Button variant="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? "Hide" : "Show"}
            <span class="visually-hidden"> each {label}</span>
          </Button>
        </li>
      )}
      {shown.map((replacement) => (
        <Row key={replacement.id} replacement={replacement} {...undoing} />
      ))}
      {isOpen && total > replacements.length && (
        <li>
          <span class="muted">And {count(total - replacements.length, "more replacement")}.</span>
          <Button variant="quiet" onClick={onMore}>
            List more
          </Button>
        </li>
      )}
    </>
  );
}

function Row({ replacement, keep, onKeep }: Undoing & { replacement: Replacement }): JSX.Element {
  const { id, label, secret, placeholder, kept } = replacement;
  const isUndone = keep.includes(id);
  return (
    <li>
      <div>
        <p>
          <b>{label}</b> <span class="share-detail">{occurrences(replacement)}</span>
        </p>
        <p class="share-swap">
          <code title={visible(secret)}>
            <UserText text={secret} />
          </code>
          {kept ? (
            <Badge tone="warn">left in</Badge>
          ) : (
            <span>
              <span class="muted">→</span> <mark>{placeholder}</mark>
            </span>
          )}
        </p>
      </div>
      <Button variant="quiet" onClick={() => onKeep(toggled(keep, id, !isUndone))}>
        {isUndone ? "Redo" : "Undo"}
        <span class="visually-hidden">
          {" "}
          masking {label}, {placeholder}
        </span>
      </Button>
    </li>
  );
}
