// Every way in: pasted text, files and links.

import { batch } from "@preact/signals";
import type { PasteTarget } from "../editor/Editor";
import type { Case, CaseDocument } from "../engine/protocol";
import { unlock } from "../share";
import { findLink, openCaseFile, openLink } from "../share/open";
import {
  contentOf,
  EDITABLE_SIZE,
  errorMessage,
  isBlank,
  type Listing,
  readContent,
  readFolder,
  typedInto,
  type Workbench,
} from "../state";
import { byteSize, count, NOTHING_IS_UPLOADED, quote } from "../ui";

/** Whether it is a link is for the core to say. Text without this need not wait for it. */
const TRACE_OF_LINK = /pl[12][ce]\w{6}|(#|%(25)*23)pl\d/;
/** One line that starts with a word, as a sentence or a member of an object does. */
const PHRASE = /^["\w][^\s#]* .*$/;

function mayHoldLink(text: string): boolean {
  return TRACE_OF_LINK.test(text) && !contentOf(text).blob;
}

function complain(workbench: Workbench, message: string): void {
  workbench.notice.value = { message, problem: true };
}

/** Starts a case of the user's own. The call and the context that they typed into the example come along. */
function leaveExample(workbench: Workbench, documentCount: number): void {
  const example = workbench.work.value;
  const { call, context } = typedInto(example);
  // One document has nothing to be compared with.
  const tool = example.view.tool === "diff" && documentCount < 2 ? undefined : example.view.tool;
  workbench.open({ documents: [], context, view: { tool, call } });
}

/** Adds the user's documents. They take the place of an example's, or of an empty document. */
function receive(workbench: Workbench, documents: Partial<CaseDocument>[]): void {
  batch(() => {
    if (workbench.work.value.example) leaveExample(workbench, documents.length);
    const active = workbench.active.value;
    const cameWithOthers = documents.length > 1;
    for (const [index, document] of documents.entries()) {
      if (index > 0 || !isBlank(active)) workbench.addDocument({ ...document, cameWithOthers });
      else
        workbench.updateDocument(active.id, {
          ...document,
          cameWithOthers,
          ...(document.name && { autoNamed: false }),
        });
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

/** Opens folders as a case of their own. A folder of logs joins the policy that is open. */
export async function openFolders(workbench: Workbench, listing: Promise<Listing[]>): Promise<void> {
  try {
    workbench.notice.value = { message: `Reading the folder. ${NOTHING_IS_UPLOADED}` };
    const listings = await listing;
    const found = await Promise.all(listings.map((each) => readFolder(workbench.engine, each)));
    const documents = found.flat();
    const isLog = ({ name }: CaseDocument): boolean => name.endsWith(".jsonl");
    const project = listings.find((_, index) => !found[index]?.every(isLog));
    const folder = (project ?? listings[0])?.name ?? "";
    if (documents.length === 0) {
      complain(
        workbench,
        `${quote(folder)} has no settings, skill, subagent, agent, log or workflow that runs Claude Code.`,
      );
      return;
    }
    workbench.notice.value = undefined;
    if (project) workbench.open({ documents, context: { folder } });
    else receive(workbench, documents);
    const total = listings.reduce((sum, { files }) => sum + files.size, 0);
    const skipped = total - documents.length;
    const rest = skipped > 0 ? `, and skipped ${skipped.toLocaleString("en")} without a policy or log` : "";
    const message = `Opened ${count(documents.length, "file")} in ${quote(folder)}${rest}. Nothing was uploaded.`;
    workbench.notice.value = { action: workbench.notice.peek()?.action, message };
  } catch (error) {
    complain(workbench, errorMessage(error));
  }
}

/** Opens a case file as a case. Anything else becomes a document, a case file that is damaged too. */
export async function openFiles(workbench: Workbench, files: File[]): Promise<void> {
  const documents: Partial<CaseDocument>[] = [];
  const problems: string[] = [];
  const note = (error: unknown): undefined => void problems.push(errorMessage(error));
  for (const file of files) {
    try {
      await refuseIfTooBig(workbench, file);
      const content = await readContent(file);
      const opened = await asCase(workbench, content.blob ?? content.text ?? "").catch(note);
      const document = { ...(file.name && { name: file.name }), ...content };
      if (opened) openCase(workbench, opened, document);
      else documents.push(document);
    } catch (error) {
      note(error);
    }
  }
  if (documents.length > 0) receive(workbench, documents);
  if (problems.length > 0) complain(workbench, [...new Set(problems)].join(" "));
}

/** Other JSON can have the very shape of a case file, so the notice offers to open the file as it is. */
function openCase(workbench: Workbench, opened: Case, file: Partial<CaseDocument>): void {
  const earlier = workbench.work.value;
  workbench.open(opened);
  const run = (): void => {
    workbench.resume(earlier);
    receive(workbench, [file]);
  };
  workbench.notice.value = {
    message: "Opened as a Permlens case.",
    ...workbench.notice.value,
    alternative: { label: "Open as plain JSON", run },
  };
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

function offerLink(workbench: Workbench, text: string): void {
  const run = (): void => void followLink(workbench, text);
  workbench.notice.value = { message: "The pasted text holds a link.", alternative: { label: "Open the link", run } };
}

/** Takes text that was pasted or dropped on the page: a link, a case file or a new document. */
export async function takeText(workbench: Workbench, text: string): Promise<void> {
  if (!text.trim()) return;
  const holder = mayHoldLink(text) ? await findLink(workbench.engine, text) : "";
  if (holder === "message") {
    await followLink(workbench, text);
  } else if (mayBeCase(text) || contentOf(text).blob) {
    await openFiles(workbench, [new File([text], "")]);
  } else {
    receive(workbench, [contentOf(text)]);
    if (holder) offerLink(workbench, text);
  }
}

/** Opens a link that was pasted into the editor, or inserts the text where it is meant as an edit. */
async function takeLinkOrEdit(workbench: Workbench, text: string, insert: () => void): Promise<void> {
  const isInOwnText = !workbench.work.value.example && !isBlank(workbench.active.value);
  const isEdit = isInOwnText && PHRASE.test(text.trim());
  const holder = await findLink(workbench.engine, text);
  if (holder === "message" && !isEdit) {
    await followLink(workbench, text);
    return;
  }
  insert();
  if (holder) offerLink(workbench, text);
}

/** Takes a paste away from the editor where it may not be meant as an edit, and says whether it did. */
export function takePaste(workbench: Workbench, text: string, target: PasteTarget, insert: () => void): boolean {
  const isDocument = /^\s*[[{]|\S\s*\n\s*\S/.test(text);
  const overExample = workbench.work.value.example && (target === "all" || (target === "cursor" && isDocument));
  const intoBlank = isBlank(workbench.active.value) && mayBeCase(text);
  if (overExample || intoBlank || contentOf(text).blob) void takeText(workbench, text);
  else if (mayHoldLink(text)) void takeLinkOrEdit(workbench, text, insert);
  else return false;
  return true;
}
