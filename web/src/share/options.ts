// The parts of the share options that each control of the dialog owns.

import type { ShareOptions } from "../engine/protocol";

export type CallSelection = Required<Pick<ShareOptions, "onlySelected" | "calls">>;

/** What goes into a link beside what its answers need. */
export type PutBack = Required<Pick<ShareOptions, "putBack" | "putBackCalls" | "fullText">>;

/** Fresh bytes for a locked link: more than a salt and a nonce take. */
export function randomBytes(): number[] {
  return [...crypto.getRandomValues(new Uint8Array(64))];
}
