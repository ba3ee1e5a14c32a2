// The engine as the page uses it: calls wait their turn, and a broken worker is replaced.

import { forRequest } from "./expectations.ts";
import { Load } from "./load.ts";
import type { Program } from "./messages.ts";
import type { Case, Engine, Operations, Reply } from "./protocol.ts";
import { Store, secondsFor } from "./store.ts";
import { Thread } from "./thread.ts";

/** How long aborted work may go on. Letting it finish is cheaper than a new worker, which needs every document again. */
const graceMilliseconds = 1000;

interface Session {
  thread: Thread;
  store: Store;
}

/** Starts the engine in the background. Calls can be made at once. */
export function startEngine(program: Promise<Program> = programInPage()): Engine {
  return new Client(program);
}

async function programInPage(): Promise<Program> {
  // The engine follows this script in the file, and may still be on its way.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  return document.getElementById("permlens-engine")?.textContent ?? "";
}

class Client implements Engine {
  #program: Program | Promise<Program>;
  #session?: Session;
  /** Settles when the last call in line has left the worker. It never rejects. */
  #queue: Promise<unknown>;
  #load = new Load();
  /** Aborted by a cancel, and then replaced. */
  #round = new AbortController();
  readonly longWork = this.#load.longWork;

  constructor(program: Promise<Program>) {
    this.#program = program;
    // If this start fails, the first call tries again and reports why.
    this.#queue = this.#liveSession().catch(() => {});
  }

  call<Name extends keyof Operations>(
    operation: Name,
    subject: Case,
    params: Operations[Name]["params"],
    signal?: AbortSignal,
  ): Promise<Reply<Operations[Name]["result"]>> {
    const round = this.#round.signal;
    const reply = this.#queue.then(() => {
      round.throwIfAborted();
      return this.#run(operation, subject, params, signal);
    });
    this.#queue = reply.then(
      () => {},
      () => {},
    );
    this.#load.track(this.#queue);
    return new Promise<Reply<unknown>>((resolve, reject) => {
      signal?.throwIfAborted();
      const stopListening = onAbort(signal, () => reject(signal?.reason));
      reply.then(resolve, reject).finally(stopListening);
    }) as Promise<Reply<Operations[Name]["result"]>>;
  }

  idle(): Promise<void> {
    return this.#unlessCancelled(this.#load.idle());
  }

  caughtUp(): Promise<void> {
    return this.#unlessCancelled(this.#queue);
  }

  cancel(): void {
    const reason = new Error("The work was cancelled.");
    this.#round.abort(reason);
    this.#round = new AbortController();
    this.#session?.thread.stop(reason);
  }

  forget(file: Blob): void {
    this.#session?.store.forget(file);
  }

  async #unlessCancelled(wait: Promise<unknown>): Promise<void> {
    const round = this.#round.signal;
    await wait;
    round.throwIfAborted();
  }

  async #run(operation: string, subject: Case, params: unknown, signal?: AbortSignal): Promise<Reply<unknown>> {
    signal?.throwIfAborted();
    // An abort interrupts neither of these steps, since the next call is likely to need both.
    const { thread, store } = await this.#liveSession();
    const documents = await store.hold(subject.documents);
    signal?.throwIfAborted();

    let grace: number | undefined;
    const stopListening = onAbort(signal, () => {
      grace = setTimeout(() => thread.stop(signal?.reason), graceMilliseconds);
    });
    try {
      return await thread.request(
        { operation, case: { ...subject, documents, expect: subject.expect?.map(forRequest) }, params },
        secondsFor(subject.documents),
      );
    } finally {
      stopListening();
      clearTimeout(grace);
    }
  }

  async #liveSession(): Promise<Session> {
    if (this.#session && !this.#session.thread.stopped) return this.#session;
    try {
      // The worker boots while the page is still loading the engine.
      const thread = new Thread((progress) => this.#load.report(progress));
      this.#program = await thread.start(await this.#program);
      this.#session = { thread, store: new Store(thread) };
      return this.#session;
    } catch (error) {
      const cause = error instanceof Error ? (error.cause ?? error.message) : error;
      throw new Error(
        `The engine could not start (${cause}). ` +
          "Permlens needs the whole of its file, and a browser that allows WebAssembly and workers.",
      );
    }
  }
}

/** Returns a function that removes the listener. */
function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}
