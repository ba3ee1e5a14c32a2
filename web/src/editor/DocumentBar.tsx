import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { DocKind, MenuEntry, Scope } from "../engine/protocol";
import { type Draft, isBlank, reviewChange, UNTITLED, useWorkbench } from "../state";
import { Button, IconButton, Select } from "../ui";
import { downloadDocument } from "./saving";

/** The choice that leaves a field to detection, and says what was detected. */
function automatic(choices: MenuEntry[], detected: string | undefined): MenuEntry {
  const label = choices.find(({ id }) => id === detected)?.label;
  return { id: "", label: label ? `${label} (detected)` : "Detect automatically" };
}

/** A document's kind and scope, and the buttons that rename, save and remove it. */
export function DocumentBar({ draft }: { draft: Draft }): JSX.Element {
  const workbench = useWorkbench();
  const [renaming, setRenaming] = useState(false);
  const { kinds = [], scopes = [] } = workbench.catalog.value ?? {};
  const report = isBlank(draft) ? undefined : workbench.report.value?.documents.find(({ name }) => name === draft.name);
  const scoped = kinds.find(({ id }) => id === (draft.kind || report?.kind))?.scoped;

  return (
    <div class="document-bar row">
      {renaming ? (
        <NameField draft={draft} onDone={() => setRenaming(false)} />
      ) : (
        <div class="document-fields row">
          <Select
            label="Kind"
            value={draft.kind ?? ""}
            choices={[
              automatic(kinds, draft.kind ? undefined : report?.kind),
              ...kinds.map((kind) => ({ ...kind, group: kind.platform || "Any platform" })),
            ]}
            onChange={(kind) => workbench.updateDocument(draft.id, { kind: (kind as DocKind) || undefined })}
          />
          {scoped && (
            <Select
              label="Scope"
              value={draft.scope ?? ""}
              choices={[automatic(scopes, draft.scope ? undefined : report?.scope), ...scopes]}
              onChange={(scope) => workbench.updateDocument(draft.id, { scope: (scope as Scope) || undefined })}
            />
          )}
        </div>
      )}
      {!renaming && !workbench.baseline.value && workbench.isPolicy(draft) && (
        <Button
          variant="quiet"
          icon="history"
          title="Review a change: keep a copy as the baseline, and see what your edits let through"
          onClick={() => reviewChange(workbench, draft.name)}
        >
          Review a change
        </Button>
      )}
      <IconButton icon="edit" label="Rename document" onClick={() => setRenaming(true)} />
      {!workbench.embedding && !isBlank(draft) && (
        <IconButton icon="download" label="Save document" onClick={() => downloadDocument(draft)} />
      )}
      <IconButton icon="trash" label="Remove document" onClick={() => workbench.removeDocument(draft.id)} />
    </div>
  );
}

/** Enter or leaving the field renames, Escape does not. An empty name hands the naming back to the page. */
function NameField({ draft, onDone }: { draft: Draft; onDone(): void }): JSX.Element {
  const workbench = useWorkbench();
  const input = useRef<HTMLInputElement>(null);
  const [original] = useState(draft.name);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);

  const commit = (): void => {
    const name = input.current?.value.trim() ?? original;
    if (name !== original) workbench.updateDocument(draft.id, { name: name || UNTITLED, autoNamed: !name });
    onDone();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const field = input.current as HTMLInputElement;
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    if (event.key === "Escape") field.value = original;
    event.preventDefault();
    // Moving the focus to the rename button leaves the field.
    (field.closest("label")?.nextElementSibling as HTMLElement | null)?.focus();
  };

  return (
    <label class="document-fields field">
      <span class="field-label">Name</span>
      <input
        ref={input}
        class="input spacer"
        defaultValue={original}
        spellcheck={false}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
