import type { Draft, Workbench } from "../state";
import { download } from "../ui";

/** Downloads a document as it stands, under the last part of its name. */
export function downloadDocument({ name, text, blob }: Draft): void {
  download(name.slice(name.lastIndexOf("/") + 1), blob ?? text ?? "");
}

/** Says that an edit is only in this tab, and offers the file. `what` is a sentence. */
export function offerChangedFile(workbench: Workbench, name: string, what: string): void {
  const draft = workbench.find(name);
  if (!draft) return;
  const run = (): void => downloadDocument(workbench.documents.peek().find(({ id }) => id === draft.id) ?? draft);
  workbench.notice.value = {
    message: `${what} The file has changed only in this tab.`,
    alternative: { label: "Download it", run },
  };
}
