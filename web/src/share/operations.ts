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

interface CallChoices {
  total: number;
  selected: number;
  calls: { key: string; label: string; outcome: string; isFixed: boolean }[];
  unlisted: number;
}

export interface MaskOptions extends Names, CallSelection {
  /** The ids of the replacements that are undone. */
  keep: string[];
  words: string[];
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

export interface TextPreview {
  name: string;
  size: number;
  /** Plain text and placeholders by turns. */
  parts: string[];
  cut: boolean;
}

export interface MaskPreview {
  headline: string;
  /** Each change has the ids of the replacements to `undo` to get the answer back. */
  recheck: { headline: string; changes: { message: string; undo: string[] }[] };
  replacements: Replacement[];
  unlisted: number;
  /** The user's words that replace nothing. */
  idleWords: string[];
  documents: TextPreview[];
  context?: TextPreview;
}

/** Fresh bytes for a locked link: more than a salt and a nonce take. */
export function randomBytes(): number[] {
  return [...crypto.getRandomValues(new Uint8Array(64))];
}

declare module "../engine/protocol" {
  interface Operations {
    maskPreview: { params: MaskOptions & { listed: number }; result: MaskPreview };
    maskOffers: { params: CallSelection; result: Names };
    callChoices: { params: { search: string }; result: CallChoices };
    /** Each of these three gives its text as the payload. */
    maskedText: { params: MaskOptions & { document: string }; result: unknown };
    maskedCaseFile: { params: MaskOptions; result: unknown };
    share: {
      params: Partial<MaskOptions> & { base?: string; passphrase?: string; randomBytes?: number[] };
      result: { length: number; warnings: string[] };
    };
    /** As `share`, without masking. */
    encode: Operations["share"];
    /** The payload is the review of the view's two sides, as Markdown with the link. The Go side is core/comment.go. */
    comment: Operations["share"];
  }
}
