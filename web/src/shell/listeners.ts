import { type ReadonlySignal, signal } from "@preact/signals";
import { listDropped, type Workbench } from "../state";
import { followLink, openFiles, openFolders, takeText } from "./intake";

/** Opens the link in the address bar, now and whenever it changes. Tells whether one is being opened. */
export function watchAddress(workbench: Workbench): ReadonlySignal<boolean> {
  const opening = workbench.isOpeningLink;
  const open = async (): Promise<void> => {
    const { hash } = location;
    if (!hash) return;
    opening.value = true;
    const opened = await followLink(workbench, hash);
    opening.value = false;
    // With the fragment gone, a reload keeps the edits and does not open the link again.
    if (opened && location.hash === hash) history.replaceState(null, "", location.href.split("#")[0]);
  };
  addEventListener("hashchange", open);
  void open();
  return opening;
}

/** Takes what is pasted or dropped anywhere on the page. Tells whether files are being dragged over it. */
export function watchTransfers(workbench: Workbench): ReadonlySignal<boolean> {
  const dragging = signal(false);
  const within = ({ target }: Event, selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  const hasFiles = (data: DataTransfer | null): boolean => Boolean(data?.types.includes("Files"));
  const isOurs = (event: Event, data: DataTransfer | null): boolean =>
    hasFiles(data) || !within(event, ".editor .cm-content, input:not([type=checkbox]), textarea, dialog");

  const take = (event: Event, data: DataTransfer | null): void => {
    dragging.value = false;
    if (!data || !isOurs(event, data)) return;
    event.preventDefault();
    event.stopPropagation();
    const folders = [...data.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
    if (folders.length > 0) {
      const listings = folders.map((folder) => listDropped(workbench.engine, folder as FileSystemDirectoryEntry));
      const loose = [...data.files].filter((file) => !folders.some((folder) => folder?.name === file.name));
      void openFolders(workbench, Promise.all(listings)).then(() => openFiles(workbench, loose));
    } else if (data.files.length > 0) void openFiles(workbench, [...data.files]);
    else void takeText(workbench, data.getData("text/plain"));
  };
  // These capture, since the editor would insert a file's text at the cursor.
  addEventListener("paste", (event) => take(event, event.clipboardData), true);
  addEventListener("drop", (event) => take(event, event.dataTransfer), true);
  addEventListener("dragover", (event) => {
    dragging.value = hasFiles(event.dataTransfer);
    if (isOurs(event, event.dataTransfer)) event.preventDefault();
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
  return dragging;
}
