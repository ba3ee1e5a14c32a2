import "./editor.css";
import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { useWorkbench } from "../state";
import { Button, count, FolderButton, IconButton, UserText, visible } from "../ui";
import { BaselineBar } from "./BaselineBar";
import { BigDocument } from "./BigDocument";
import { DocumentBar } from "./DocumentBar";
import { DocumentList, needsList } from "./DocumentList";
import { DocumentTabs } from "./DocumentTabs";
import { Editor, type Parked, type PasteHandler } from "./Editor";

interface DocumentPaneProps {
  onFiles(files: File[]): void;
  onFolder(files: File[]): void;
  onPaste: PasteHandler;
}

export function DocumentPane({ onFiles, onFolder, onPaste }: DocumentPaneProps): JSX.Element {
  const workbench = useWorkbench();
  const panel = useId();
  const picker = useRef<HTMLInputElement>(null);
  const [parked] = useState(() => new Map<number, Parked>());
  const active = workbench.active.value;
  const isListed = needsList(workbench);
  const baseline = workbench.baseline.value;

  const onPicked = (): void => {
    const input = picker.current as HTMLInputElement;
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };

  return (
    <section class="pane documents" aria-label="Documents">
      <div class="pane-head">
        {isListed ? (
          <span class="document-count">
            <UserText
              text={workbench.work.value.context?.folder ?? count(workbench.documents.value.length, "document")}
            />
          </span>
        ) : (
          <DocumentTabs panel={panel} />
        )}
        <IconButton icon="plus" label="New document" onClick={() => workbench.focus(workbench.addDocument())} />
        <span class="spacer" />
        <Button variant="quiet" icon="folder" aria-label="Open files" onClick={() => picker.current?.click()}>
          Open
        </Button>
        <input ref={picker} type="file" multiple hidden onChange={onPicked} />
        <FolderButton variant="quiet" icon={undefined} aria-label="Open a folder" onPick={onFolder}>
          Folder
        </FolderButton>
      </div>
      {isListed && <DocumentList />}
      {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: either role takes a name */}
      <div id={panel} class="document" role={isListed ? "group" : "tabpanel"} aria-label={visible(active.name)}>
        <DocumentBar draft={active} />
        {active.name === baseline && <BaselineBar />}
        {active.blob ? (
          <BigDocument key={active.id} draft={active} />
        ) : (
          <Editor key={active.id} draft={active} parked={parked} onPaste={onPaste} />
        )}
      </div>
      {workbench.work.value.example && (
        <p class="example-hint">Edit this example, or paste or drop your own files or folder to replace it.</p>
      )}
    </section>
  );
}
