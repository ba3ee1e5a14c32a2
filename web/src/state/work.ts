import { computed, type ReadonlySignal } from "@preact/signals";
import { EDITABLE_SIZE } from "../engine/opened";
import type { CaseDocument, Context, Expectation, Selection, View } from "../engine/protocol";
import type { Entries } from "./entries";

/** A document as the page holds it. */
export interface Draft extends CaseDocument {
  /** Stays the same through edits and renames. */
  id: number;
  /** Whether the name follows the content, as it does until the user gives one. */
  autoNamed?: boolean;
  /** Whether the user added it, and it has yet to be chosen as the schema, session or agent on show. */
  fresh?: boolean;
  /** Whether it was opened together with other files, so that none of them is the new one. */
  cameWithOthers?: boolean;
  /** What it held before each fix or format since the user last typed in it, the latest last. */
  earlier?: Content[];
  trial?: Trial;
  /** The name of the baseline that the case had when this was last edited. */
  editedBeside?: string;
}

/** A proposed edit that the user has yet to keep or discard. */
export interface Trial {
  earlierText: string;
  /** The trial is open only while this is the text, as discarding would lose an edit of the user's own. */
  proposedText: string;
  /** Whether a review was under way already, and so outlasts the trial. */
  hadBaseline: boolean;
}

/** Something that the user took out of a work, and can put back. */
export interface Removal {
  /** A document's name, or words such as "2 pins". */
  label: string;
  isName?: boolean;
  putBack(work: Work): Work;
}

/** A case as the page holds it. Never changed in place. */
export interface Work {
  documents: Draft[];
  context?: Context;
  expect?: Expectation[];
  view: View;
  /** The example's question, until one of its documents changes. */
  example?: string;
  /** The call and the context that the example came with. */
  given?: CallAndContext;
  /** Whether the user brought the documents, and did not get them in a link that chose its own view. */
  isOwn?: boolean;
  entries?: Entries;
  /** The latest first. */
  removals?: Removal[];
}

export interface CallAndContext {
  call?: string;
  context?: Context;
}

export const UNTITLED = "untitled";

export function toCaseDocument({ name, kind, scope, text, blob }: Draft): CaseDocument {
  return { name, kind, scope, text, blob };
}

export type Content = Pick<CaseDocument, "text" | "blob">;

export function contentOf(text: string): Content {
  // A UTF-16 unit takes at most three bytes, so a short text needs no measuring.
  const blob = text.length * 3 > EDITABLE_SIZE ? new Blob([text]) : undefined;
  if (blob && blob.size > EDITABLE_SIZE) return { text: undefined, blob };
  // The core counts columns after a BOM.
  return { text: text.replace(/^\ufeff/, ""), blob: undefined };
}

export function sameContent(a: Content, b: Content | undefined): boolean {
  return a.text === b?.text && a.blob === b?.blob;
}

export function isBlank(document: CaseDocument): boolean {
  return !document.blob && !document.text?.trim();
}

/** Whether a document is only an empty tab that waits for a paste. An empty file is more than that. */
export function isPlaceholder(draft: Draft): boolean {
  return Boolean(draft.autoNamed) && isBlank(draft);
}

/** The fields of a context that name nothing in the documents, and so make sense beside any. */
const FREE_CONTEXT = ["mode", "cwd", "home", "allowedTools", "disallowedTools", "hooks", "sandbox"] as const;

/** The call and the context that the user gave, without what an example came with or what names its documents. */
export function typedInto({ view, context, given }: Work): CallAndContext {
  const typed = FREE_CONTEXT.map((key) => [key, context?.[key]] as const).filter(
    ([key, value]) => value && value !== given?.context?.[key],
  );
  return {
    call: view.call === given?.call ? undefined : view.call,
    context: typed.length > 0 ? Object.fromEntries(typed) : undefined,
  };
}

/** Whether replacing the work would lose something that is the user's own. */
export function isWorthKeeping(work: Work): boolean {
  const { call, context } = typedInto(work);
  const hasOwnCase = !work.example && (Boolean(work.expect) || !work.documents.every(isBlank));
  return hasOwnCase || Boolean(call || context || work.entries || work.removals?.length);
}

/** The documents as the engine sees them. A change that it would not see gives no new list, and so causes no work. */
export function stableDocuments(drafts: ReadonlySignal<Draft[]>): ReadonlySignal<CaseDocument[]> {
  let last: CaseDocument[] = [];
  const isSame = (document: CaseDocument, index: number): boolean => {
    const old = last[index];
    return (
      sameContent(document, old) && (["name", "kind", "scope"] as const).every((key) => document[key] === old?.[key])
    );
  };
  return computed(() => {
    if (drafts.value.length !== last.length || !drafts.value.every(isSame)) last = drafts.value.map(toCaseDocument);
    return last;
  });
}

/** Numbers a name that is taken: `log.jsonl` becomes `log-2.jsonl`. */
export function uniqueName(wanted: string, others: CaseDocument[]): string {
  const dot = wanted.lastIndexOf(".");
  const [stem, extension] = dot > 0 ? [wanted.slice(0, dot), wanted.slice(dot)] : [wanted, ""];
  let name = wanted;
  for (let n = 2; others.some((other) => other.name === name); n++) name = `${stem}-${n}${extension}`;
  return name;
}

/** The fields of a context that name a document. */
const CONTEXT_REFERENCES = ["baseline", "setup", "agentFile", "workflow"] as const;

/** Points every reference to the document `from` at `to`, or drops them if there is no `to`. */
export function redirect(work: Work, from: string, to?: string): Work {
  const { view, context } = work;
  const name = (current?: string): string | undefined => (current === from ? to : current);
  const side = (current?: Selection): Selection | undefined => {
    if (current?.document !== from) return current;
    return to === undefined ? undefined : { ...current, document: to };
  };
  const naming = CONTEXT_REFERENCES.filter((key) => context?.[key] === from && to !== from);
  return {
    ...work,
    context: naming.length > 0 ? { ...context, ...Object.fromEntries(naming.map((key) => [key, to])) } : context,
    view: {
      ...view,
      document: name(view.document),
      schema: name(view.schema),
      left: side(view.left),
      right: side(view.right),
    },
  };
}
