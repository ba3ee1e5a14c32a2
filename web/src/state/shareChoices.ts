/**
 * What the user entered in the share dialog. It lasts as long as the tab, whichever case is open: otherwise
 * a second link would hold a word that the first one hid. The words are secrets, so they are no part of a case.
 */
export interface ShareChoices {
  /** The words under "Also mask". */
  words: string[];
  /** A word that is typed there and not yet added. */
  draftWord: string;
  /** The ticked hosts and parts of paths. */
  names: { hosts: string[]; pathParts: string[] };
  /** The address that a link starts with, if the user gave one. */
  base?: string;
  /** What the user adds to the write-up of a call. */
  note?: string;
}

export const NO_SHARE_CHOICES: ShareChoices = { words: [], draftWord: "", names: { hosts: [], pathParts: [] } };
