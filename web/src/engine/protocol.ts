// What the page and the Go core say to each other. The operations and their types are generated
// from core/internal/engine. This file adds what only the page has.

import type { ReadonlySignal } from "@preact/signals";
import type { Context, Document, OpenedExpectation, Operations, View } from "./generated.ts";
import type { Progress } from "./messages.ts";

export type * from "./generated.ts";

/** The page holds an input only as JSON text, since a JavaScript number would round a big integer. */
export type Expectation = Omit<OpenedExpectation, "input">;

export interface CaseDocument extends Omit<Document, "path"> {
  /** In place of `text`: a file too big to edit, as its bytes. */
  blob?: Blob;
}

/** A case as the page holds it. It takes the place of the generated type, which is that of a case file. */
export interface Case {
  documents: CaseDocument[];
  context?: Context;
  expect?: Expectation[];
  view?: View;
}

export interface Reply<Result> {
  result: Result;
  /** Bulk output as UTF-8, which is far cheaper to pass than a string inside the result. */
  payload: Uint8Array<ArrayBuffer>;
}

/** The engine as the page sees it. A failed call rejects with an Error that a user can read. */
export interface Engine {
  call<Name extends keyof Operations>(
    operation: Name,
    subject: Case,
    params: Operations[Name]["params"],
    signal?: AbortSignal,
  ): Promise<Reply<Operations[Name]["result"]>>;
  /** Set while calls have kept the engine busy for a noticeable time. */
  readonly longWork: ReadonlySignal<{ progress?: Progress } | undefined>;
  /** Resolves once no call has been under way for a moment. A cancel meanwhile makes it reject. */
  idle(): Promise<void>;
  /** Resolves once the calls made so far have settled. A cancel meanwhile makes it reject. */
  caughtUp(): Promise<void>;
  /** Stops the call under way, and fails it and those that wait. */
  cancel(): void;
  /** Says that a file has left the case, so that the next one can have its memory. */
  forget(file: Blob): void;
}
