import type { JSX } from "preact";
import { Badge, Button, count, UserText, visible } from "../ui";
import type { MaskPreview, Replacement } from "./operations";

interface ReplacementsProps {
  preview: MaskPreview;
  keep: string[];
  onKeep(keep: string[]): void;
  onMore(): void;
}

/** How often and where, as in "3 times · a.json:4, 9 · b.json:2". */
function whereabouts({ count: times, places }: Replacement): string {
  const files = [...new Set(places.map(({ file }) => file))].map((name) => {
    const lines = new Set(places.filter(({ file }) => file === name).map(({ line }) => line));
    return `${visible(name)}:${[...lines].join(", ")}`;
  });
  const where = files.join(" · ") + (times > places.length ? ", …" : "");
  return `${times === 1 ? "once" : count(times, "time")} · ${files.length > 0 ? where : "in a name or the context"}`;
}

export function Replacements({ preview, keep, onKeep, onMore }: ReplacementsProps): JSX.Element | null {
  if (preview.replacements.length === 0) return null;
  return (
    <ul class="share-replacements card" aria-label="Replacements">
      {preview.replacements.map((replacement) => {
        const { id, label, secret, placeholder, kept } = replacement;
        const undone = keep.includes(id);
        return (
          <li key={id}>
            <div>
              <p>
                <b>{label}</b> <span class="share-detail">{whereabouts(replacement)}</span>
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
            <Button
              variant="quiet"
              onClick={() => onKeep(undone ? keep.filter((other) => other !== id) : [...keep, id])}
            >
              {undone ? "Redo" : "Undo"}
              <span class="visually-hidden">
                {" "}
                masking {label}, {placeholder}
              </span>
            </Button>
          </li>
        );
      })}
      {preview.unlisted > 0 && (
        <li>
          <span class="muted">And {count(preview.unlisted, "more replacement")}.</span>
          <Button variant="quiet" onClick={onMore}>
            List more
          </Button>
        </li>
      )}
    </ul>
  );
}
