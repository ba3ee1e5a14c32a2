import type { Content } from "./messages.ts";
import type { CaseDocument } from "./protocol.ts";
import { type Thread, UnreadableError } from "./thread.ts";

// What the engine may keep besides the case at hand: so many contents, while all together stay under so many bytes.
const maxSpare = 16;
const maxBytes = 256_000_000;

const contentOf = (document: CaseDocument): Content => document.blob ?? document.text ?? "";
const sizeOf = (content: Content): number => (typeof content === "string" ? content.length : content.size);
const totalSize = (contents: Content[]): number => contents.reduce((sum, content) => sum + sizeOf(content), 0);

/** How long the engine may work on these documents before it counts as hung. */
export function secondsFor(documents: CaseDocument[]): number {
  return 30 + 2 * Math.floor(totalSize(documents.map(contentOf)) / 1e6);
}

/** Tracks the contents that one thread's engine holds, so that each crosses over once. */
export class Store {
  #thread: Thread;
  /** In order of use, the latest last. */
  #refs = new Map<Content, number>();
  #lastRef = 0;
  /** To be dropped before the next request. */
  #forgotten: number[] = [];

  constructor(thread: Thread) {
    this.#thread = thread;
  }

  /** Makes the engine hold these documents, and returns them with a `ref` in place of their content. */
  async hold(documents: CaseDocument[]): Promise<object[]> {
    await this.#makeRoom(new Set(documents.map(contentOf)));
    const held: object[] = [];
    for (const document of documents) {
      const content = contentOf(document);
      const ref = this.#refs.get(content) ?? (await this.#put(document));
      this.#refs.delete(content);
      this.#refs.set(content, ref);
      held.push({ name: document.name, kind: document.kind, scope: document.scope, ref });
    }
    return held;
  }

  forget(content: Content): void {
    const ref = this.#refs.get(content);
    if (ref !== undefined) this.#forgotten.push(ref);
    this.#refs.delete(content);
  }

  async #put(document: CaseDocument): Promise<number> {
    const ref = ++this.#lastRef;
    try {
      await this.#thread.request({ operation: "put", params: { ref } }, secondsFor([document]), contentOf(document));
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      throw new Error(`The browser cannot read ${document.name}. If it has changed or moved, open it again.`);
    }
    return ref;
  }

  async #makeRoom(needed: Set<Content>): Promise<void> {
    const spare = [...this.#refs.keys()].filter((content) => !needed.has(content));
    let bytes = totalSize([...needed, ...spare]);
    for (const [dropped, content] of spare.entries()) {
      if (spare.length - dropped <= maxSpare && bytes <= maxBytes) break;
      this.forget(content);
      bytes -= sizeOf(content);
    }
    const refs = this.#forgotten.splice(0);
    if (refs.length > 0) await this.#thread.request({ operation: "drop", params: { refs } }, secondsFor([]));
  }
}
