import "./editor.css";
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { useWorkbench } from "../state";
import { Button, IconButton, visible } from "../ui";
import { BaselineBar } from "./BaselineBar";
import { BigDocument } from "./BigDocument";
import { DocumentBar } from "./DocumentBar";
import { DocumentTabs } from "./DocumentTabs";
import { Editor, type Parked, type PasteHandler } from "./Editor";

interface DocumentPaneProps {
  onFiles(files: File[]): void;
  onPaste: PasteHandler;
}

export function DocumentPane({ onFiles, onPaste }: DocumentPaneProps): JSX.Element {
  const workbench = useWorkbench();
  const panel = useId();
  const picker = useRef<HTMLInputElement>(null);
  const [parked] = useState(() => new Map<number, Parked>());
  const active = workbench.active.value;
  const baseline = workbench.baseline.value;

  const onPicked = (): void => {
    const input = picker.current as HTMLInputElement;
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };

  return (
    <section class="pane documents" aria-label="Documents">
      <div class="pane-head">
        <DocumentTabs panel={panel} />
        <IconButton icon="plus" label="New document" onClick={() => workbench.focus(workbench.addDocument())} />
        <span class="spacer" />
        <Button variant="quiet" icon="folder" aria-label="Open files" onClick={() => picker.current?.click()}>
          Open
        </Button>
        <input ref={picker} type="file" multiple hidden onChange={onPicked} />
      </div>
      <div id={panel} class="document" role="tabpanel" aria-label={visible(active.name)}>
        <DocumentBar draft={active} />
        {active.name === baseline && <BaselineBar />}
        {active.blob ? (
          <BigDocument key={active.id} draft={active} />
        ) : (
          <Editor key={active.id} draft={active} parked={parked} onPaste={onPaste} />
        )}
      </div>
      {workbench.work.value.example && (
        <p class="example-hint">Edit this example, or paste or drop your own to replace it.</p>
      )}
    </section>
  );
}
