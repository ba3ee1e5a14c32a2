// What the page and its worker say to each other. The worker answers each message in turn.

/** A document's content. A Blob crosses to the worker without being read or copied. */
export type Content = string | Blob;

/** The engine as the build packs it (Zstandard, in base64), or as an earlier worker compiled it. */
export type Program = string | WebAssembly.Module;

export type Bytes = Uint8Array<ArrayBuffer>;

/** How far a pass over a long file has come, in bytes. */
export interface Progress {
  activity: string;
  file: string;
  done: number;
  total: number;
}

export type ToWorker = { type: "start"; program: Program } | { type: "request"; request: string; payload: Content };

export type FromWorker =
  | { type: "started"; module: WebAssembly.Module }
  /** Any number of these may come before an answer. */
  | { type: "progress"; progress: Progress }
  | { type: "response"; response: Bytes; payload: Bytes }
  /** The browser would not read the request's Blob. The engine is unharmed. */
  | { type: "unreadable" }
  | { type: "crashed"; cause: string };
