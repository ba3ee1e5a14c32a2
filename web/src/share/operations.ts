// The share dialog's operations. The Go side is core/share_preview.go and core/share_choices.go.

import type { Place } from "../engine/protocol";

export interface Names {
  hosts: string[];
  pathParts: string[];
}

export interface CallSelection {
  onlySelected: boolean;
  /** The keys of the calls that are ticked, beside those that are selected anyway. */
  calls: string[];
}

export interface CallChoices {
  total: number;
  selected: number;
  calls: { key: string; label: string; outcome: string; isFixed: boolean }[];
  unlisted: number;
}

/** What goes into a link beside what its answers need. */
export interface PutBack {
  /** The kinds of content. */
  putBack: string[];
  /** The keys of the calls that are shared whole. */
  putBackCalls: string[];
  fullText: boolean;
}

export interface MaskOptions extends Names, CallSelection, PutBack {
  /** The ids of the replacements that are undone. */
  keep: string[];
  words: string[];
  /** Asks for the case that a review comment links to. */
  asComment: boolean;
}

export interface Replacement {
  id: string;
  label: string;
  secret: string;
  placeholder: string;
  count: number;
  /** The first few occurrences in the documents' texts. */
  places: Place[];
  kept: boolean;
}

export interface ReplacementGroup {
  label: string;
  total: number;
  /** The first of them. */
  replacements: Replacement[];
}

export interface LeftOutContent {
  content: string;
  label: string;
  count: number;
  isPutBack: boolean;
}

export interface AnswerChange {
  message: string;
  /** The ids of the replacements to undo, or the kinds of content to put back, to get the answer back. */
  undo: string[];
  putBack: string[];
}

export interface MaskPreview {
  headline: string;
  recheck: { headline: string; changes: AnswerChange[] };
  leftOut: LeftOutContent[];
  groups: ReplacementGroup[];
  /** The user's words that replace nothing. */
  idleWords: string[];
  texts: { name: string; size: number; pages: number; isContext: boolean }[];
}

/** Fresh bytes for a locked link: more than a salt and a nonce take. */
export function randomBytes(): number[] {
  return [...crypto.getRandomValues(new Uint8Array(64))];
}

declare module "../engine/protocol" {
  interface Operations {
    maskPreview: { params: MaskOptions & { listed: number }; result: MaskPreview };
    sharedPage: {
      params: MaskOptions & { text: number; page: number };
      result: { text: string; role?: "placeholder" | "marker" }[];
    };
    maskOffers: { params: CallSelection & PutBack; result: Names };
    callChoices: { params: { search: string }; result: CallChoices };
    /** Each of these three gives its text as the payload. */
    maskedText: { params: MaskOptions & { text: number }; result: unknown };
    maskedCaseFile: { params: MaskOptions & { acceptChanges: boolean }; result: unknown };
    share: {
      params: Partial<MaskOptions> & {
        acceptChanges?: boolean;
        base?: string;
        passphrase?: string;
        randomBytes?: number[];
      };
      result: { length: number; warnings: string[] };
    };
    /** As `share`, without masking. */
    encode: Operations["share"];
    /** The payload is the review of the view's two sides, as Markdown with the link. The Go side is core/comment.go. */
    comment: Operations["share"];
  }
}
