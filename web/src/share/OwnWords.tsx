import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button, IconButton, UserText, visible } from "../ui";

interface OwnWordsProps {
  words: string[];
  idle: string[];
  draft: string;
  onDraft(draft: string): void;
  onAdd(): void;
  onRemove(word: string): void;
}

export function OwnWords({ words, idle, draft, onDraft, onAdd, onRemove }: OwnWordsProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const remove = (word: string): void => {
    onRemove(word);
    input.current?.focus();
  };
  // No form, since the browser would remember what was submitted.
  return (
    <div class="share-words row">
      <label class="field">
        <span class="field-label">Also mask</span>
        <input
          ref={input}
          class="input"
          placeholder="a name or a host"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={draft}
          onInput={(event) => onDraft(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && onAdd()}
        />
      </label>
      <Button icon="plus" onClick={onAdd}>
        Add
      </Button>
      {words.map((word) => (
        <span key={word} class="share-word">
          <UserText text={word} />
          {idle.includes(word) && <span class="share-detail">no match</span>}
          <IconButton icon="close" label={`Remove ${visible(word)}`} onClick={() => remove(word)} />
        </span>
      ))}
    </div>
  );
}
