import "./shell.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { DocumentPane } from "../editor/DocumentPane";
import { UnlockDialog } from "../share";
import { listPicked, useWorkbench } from "../state";
import { ToolPane } from "../tools/ToolPane";
import { download, Icon, ignoreSecondClick, Message, NoticeBar, quote } from "../ui";
import { Header } from "./Header";
import { openFiles, openFolders, takePaste } from "./intake";
import { LongWork } from "./LongWork";
import { pristinePage } from "./offline";
import type { Session } from "./session";

interface AppProps {
  session: Session;
  openingLink: ReadonlySignal<boolean>;
  dragging: ReadonlySignal<boolean>;
}

export function App({ session, openingLink, dragging }: AppProps): JSX.Element {
  const workbench = useWorkbench();
  const version = workbench.catalog.value?.version;
  return (
    <div class="permlens app" data-theme={session.theme.value} onClickCapture={ignoreSecondClick}>
      <Header theme={session.theme} />
      <main class="main">
        <div role="status">{openingLink.value ? <p class="notice tone-info">Opening the link…</p> : <NoticeBar />}</div>
        <div class="panes">
          <DocumentPane
            onFiles={(files) => openFiles(workbench, files)}
            onFolder={(files) => openFolders(workbench, Promise.resolve([listPicked(files)]))}
            onPaste={(text, target, insert) => takePaste(workbench, text, target, insert)}
          />
          <ToolPane />
        </div>
        <LongWork />
        {dragging.value && <p class="drop-target">Drop files or a folder to open them</p>}
      </main>
      <UnlockDialog />
      <footer class="footer row">
        <Icon name="lock" />
        <span>Runs in this tab. Nothing is sent anywhere.</span>
        <span class="unsaved" role="status">
          <Unsaved session={session} />
        </span>
        <span class="spacer" />
        {version && (
          <>
            <span>Version {version}</span>
            <button
              type="button"
              class="link"
              title="Saves the tool as one file, without anything that you put in"
              onClick={() => download(`permlens-${version}.html`, pristinePage())}
            >
              Save for offline use
            </button>
          </>
        )}
      </footer>
    </div>
  );
}

function Unsaved({ session }: { session: Session }): JSX.Element | null {
  const unsaved = session.unsaved.value;
  if (unsaved === "everything") {
    return <>The browser’s storage is full or switched off, so a reload would lose your changes.</>;
  }
  if (unsaved.length === 0) return null;
  return <Message text={`The browser’s storage is full, so a reload would lose ${unsaved.map(quote).join(", ")}.`} />;
}
