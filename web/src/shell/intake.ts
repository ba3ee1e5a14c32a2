// Every way in: pasted text, files and links.

import { batch } from "@preact/signals";
import type { PasteTarget } from "../editor/Editor";
import type { Case, CaseDocument } from "../engine/protocol";
import { unlock } from "../share";
import { openCaseFile, openLink } from "../share/open";
import { contentOf, EDITABLE_SIZE, errorMessage, isBlank, type Workbench } from "../state";
import { byteSize, quote } from "../ui";

/** Text that starts with a link, bare or in Markdown or mail. Whether it is whole is for the core to say. */
const LINK = /^[\s>`*_(<]*(\[[^\]\n]*\]\()?((\w+:\/\/[^\s#]*)?(#|%23)pl\d+[a-z]|pl\d+[a-z]\w{6})/;
/** One line of chat with a link in it. Pasted into a document's text, this is an edit. */
const LINK_IN_SENTENCE = /^(?![[{]).{0,500}(#|%23)pl\d+[a-z]\w{6}.*$/;

function holdsLink(text: string): boolean {
  return LINK.test(text) || LINK_IN_SENTENCE.test(text.trim());
}

function complain(workbench: Workbench, message: string): void {
  workbench.notice.value = { message, problem: true };
}

/** Adds the user's documents. They take the place of an untouched example, or of an empty document. */
function receive(workbench: Workbench, documents: Partial<CaseDocument>[]): void {
  batch(() => {
    if (workbench.work.value.example) {
      const { tool } = workbench.view.value;
      // One document has nothing to be compared with.
      workbench.open({ documents: [], view: { tool: tool === "diff" && documents.length < 2 ? undefined : tool } });
    }
    const active = workbench.active.value;
    for (const [index, document] of documents.entries()) {
      if (index > 0 || !isBlank(active)) workbench.addDocument(document);
      else workbench.updateDocument(active.id, { ...document, ...(document.name && { autoNamed: false }) });
    }
  });
}

async function refuseIfTooBig(workbench: Workbench, { name, size }: File): Promise<void> {
  if (size <= EDITABLE_SIZE) return;
  const { limits } = workbench.catalog.value ?? (await workbench.engine.call("catalog", { documents: [] }, {})).result;
  if (size > limits.documentSize) {
    const what = name ? quote(name) : "The pasted text";
    throw new Error(
      `${what} is ${byteSize(size)}. Permlens reads documents of up to ${byteSize(limits.documentSize)}.`,
    );
  }
}

function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`The browser cannot read ${quote(file.name)}. Is it a folder?`));
    reader.readAsText(file);
  });
}

/** Opens a case file as a case. Anything else becomes a document, a case file that is damaged too. */
export async function openFiles(workbench: Workbench, files: File[]): Promise<void> {
  const documents: Partial<CaseDocument>[] = [];
  const problems: string[] = [];
  const note = (error: unknown): undefined => void problems.push(errorMessage(error));
  for (const file of files) {
    try {
      await refuseIfTooBig(workbench, file);
      const content = file.size > EDITABLE_SIZE ? { text: undefined, blob: file } : contentOf(await readText(file));
      const opened = await asCase(workbench, content.blob ?? content.text ?? "").catch(note);
      if (opened) workbench.open(opened);
      else documents.push({ ...(file.name && { name: file.name }), ...content });
    } catch (error) {
      note(error);
    }
  }
  if (documents.length > 0) receive(workbench, documents);
  if (problems.length > 0) complain(workbench, [...new Set(problems)].join(" "));
}

function mayBeCase(content: string | Blob): boolean {
  return typeof content !== "string" || content.includes('"documents"');
}

/** Asks the engine only where it has to, so that ordinary text need not wait for it. */
async function asCase(workbench: Workbench, content: string | Blob): Promise<Case | undefined> {
  return mayBeCase(content) ? openCaseFile(workbench.engine, new Blob([content])) : undefined;
}

/** Resolves to whether the link opened. A bad one changes nothing. */
export async function followLink(workbench: Workbench, link: string): Promise<boolean> {
  try {
    const opened = (await openLink(workbench.engine, link.trim())) ?? (await unlock(link.trim()));
    if (opened) workbench.open(opened);
    else complain(workbench, "The link was not opened, as it needs its passphrase.");
    return Boolean(opened);
  } catch (error) {
    complain(workbench, errorMessage(error));
    return false;
  }
}

/** Takes text that was pasted or dropped on the page: a link, a case file or a new document. */
export async function takeText(workbench: Workbench, text: string): Promise<void> {
  if (!text.trim()) return;
  if (holdsLink(text)) await followLink(workbench, text);
  else if (mayBeCase(text) || contentOf(text).blob) await openFiles(workbench, [new File([text], "")]);
  else receive(workbench, [contentOf(text)]);
}

/** Takes a paste away from the editor where it is not meant as an edit, and says whether it did. */
export function takePaste(workbench: Workbench, text: string, target: PasteTarget): boolean {
  const isDocument = /^\s*[[{]|\S\s*\n\s*\S/.test(text);
  const overExample = workbench.work.value.example && (target === "all" || (target === "cursor" && isDocument));
  const intoBlank = isBlank(workbench.active.value) && (mayBeCase(text) || holdsLink(text));
  const taken = Boolean(overExample || intoBlank || LINK.test(text) || contentOf(text).blob);
  if (taken) void takeText(workbench, text);
  return taken;
}
