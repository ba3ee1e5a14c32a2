/**
 * What the user entered in a tool, beside the case. It stays with its work, over a reload and on the
 * shelf, and goes into no link. A tool reads and writes one with `useEntry`.
 */
export interface Entries {
  /** The answers of a reply, by their questions' keys. */
  answers?: Record<string, { choice?: string; text?: string }>;
  /** The session id of a reply, and the keys of the calls that were waiting when it was typed. */
  session?: { id: string; calls: string[] };
  /** The proposed rules that are unticked. */
  declinedRules?: string[];
  /** The paths that an export of the pins gives the documents, by their names. */
  exportPaths?: Record<string, string>;
}
