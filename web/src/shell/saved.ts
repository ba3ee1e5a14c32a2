// Work as the tab's storage holds it.

import type { Draft, Work } from "../state";
import { redirect } from "../state/work";

export interface SavedWork extends Work {
  /** The names of the documents that were too big to save. */
  lost: string[];
  /** The names of those that Format made too big, and that are saved as they were before. */
  unformatted?: string[];
}

/** The text to save of a document, if it has one that is small enough to edit. */
export function textToSave(draft: Draft): string | undefined {
  return draft.text ?? draft.earlier?.findLast(({ text }) => text !== undefined)?.text;
}

/** Leaves out undo histories, the documents that have no text to save, and those in `leftOut`. */
export function pack(work: Work, leftOut: Draft[]): SavedWork {
  const isSaved = (draft: Draft): boolean => textToSave(draft) !== undefined && !leftOut.includes(draft);
  const saved = work.documents.filter(isSaved);
  const lost = work.documents.filter((draft) => !isSaved(draft)).map(({ name }) => name);
  return {
    ...lost.reduce((rest, name) => redirect(rest, name), work),
    documents: saved.map((draft) => ({ ...draft, text: textToSave(draft), blob: undefined, earlier: undefined })),
    removals: undefined,
    lost,
    unformatted: saved.filter(({ blob }) => blob).map(({ name }) => name),
  };
}

/** A document above this many characters came from a file or the clipboard. A smaller one may have been typed. */
const LARGE = 100_000;

/** The order in which documents give way when storage is full: the large ones of earlier work, then all by size. */
export function inOrderOfGivingWay(current: Work, shelf: Work[]): Draft[] {
  const size = (draft: Draft): number => textToSave(draft)?.length ?? 0;
  const largestFirst = (works: Work[]): Draft[] =>
    works.flatMap(({ documents }) => documents.filter(size)).sort((a, b) => size(b) - size(a));
  const largeEarlier = largestFirst(shelf.toReversed()).filter((draft) => size(draft) > LARGE);
  return [...new Set([...largeEarlier, ...largestFirst([current, ...shelf])])];
}
