import type { JSX, Ref } from "preact";
import { useState } from "preact/hooks";
import { Button, Checkbox } from "../ui";
import { Extra } from "./Extra";

interface FieldProps {
  value: string;
  inputRef?: Ref<HTMLInputElement>;
  onInput(value: string): void;
  onEnter(): void;
}

/** It stands in no form, since the browser would offer to save what was submitted. */
export function PassphraseField({ value, inputRef, onInput, onEnter }: FieldProps): JSX.Element {
  const [shown, setShown] = useState(false);
  return (
    <>
      <input
        ref={inputRef}
        class="input"
        {...(shown ? { type: "text" } : { type: "password" })}
        aria-label="Passphrase"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && onEnter()}
      />
      <Checkbox label="Show" checked={shown} onChange={setShown} />
    </>
  );
}

export interface Lock {
  /** What the link is locked with, or "". */
  passphrase: string;
  /** What stands in the field. While the two differ, there is no link to copy. */
  draft: string;
}

/** Deriving a key takes a while, so a passphrase is applied when it is complete, not as it is typed. */
export function LockOption({ lock, onChange }: { lock: Lock; onChange(lock: Lock): void }): JSX.Element {
  const { passphrase, draft } = lock;
  const apply = (): void => onChange({ passphrase: draft.trim(), draft });
  return (
    <Extra title="Lock with a passphrase" state={draft.trim() !== passphrase ? "not applied" : passphrase && "locked"}>
      <div class="share-passphrase row">
        <PassphraseField
          value={draft}
          onInput={(typed) => onChange({ passphrase: typed.trim() && passphrase, draft: typed })}
          onEnter={apply}
        />
        <Button icon="lock" onClick={apply}>
          Lock
        </Button>
      </div>
      <p class="share-detail">
        Send it by another way than the link. It is kept nowhere, and a case file is not locked.
      </p>
    </Extra>
  );
}
