import type { Content, FromWorker, Program, Progress, ToWorker } from "./messages.ts";
import type { Reply } from "./protocol.ts";
import { type Spawned, spawn } from "./spawn.ts";

interface EngineResponse {
  result?: unknown;
  error?: string;
  fatal?: boolean;
}

const startSeconds = 60;
const decoder = new TextDecoder();

/** The browser would not read a Blob, as happens when its file changes on disk. */
export class UnreadableError extends Error {}

/** One worker with the engine in it. It takes one request at a time, and stops for good at the first crash. */
export class Thread {
  #worker: Spawned;
  #waiting?: { resolve(message: FromWorker): void; reject(error: Error): void };
  #stopped?: Error;

  constructor(watch: (progress: Progress) => void) {
    this.#worker = spawn((message) => {
      if (message.type === "crashed") this.#crash(message.cause);
      else if (message.type === "progress") watch(message.progress);
      else this.#waiting?.resolve(message);
    });
  }

  get stopped(): boolean {
    return this.#stopped !== undefined;
  }

  /** Resolves to the compiled engine, with which the next thread starts faster. */
  async start(program: Program): Promise<Program> {
    const message = await this.#exchange({ type: "start", program }, startSeconds);
    return message.type === "started" ? message.module : program;
  }

  async request(request: object, seconds: number, payload: Content = ""): Promise<Reply<unknown>> {
    const message = await this.#exchange({ type: "request", request: JSON.stringify(request), payload }, seconds);
    if (message.type !== "response") throw new UnreadableError();
    const { result, error, fatal }: EngineResponse = JSON.parse(decoder.decode(message.response));
    if (error === undefined) return { result, payload: message.payload };
    const failure = new Error(error);
    if (fatal) this.stop(failure);
    throw failure;
  }

  /** Ends the worker. The request under way, and any later one, rejects with `reason`. */
  stop(reason: Error): void {
    this.#stopped ??= reason;
    this.#worker.terminate();
    this.#waiting?.reject(reason);
  }

  #crash(cause: string): void {
    this.stop(new Error(`The engine crashed (${cause}). Your documents are unchanged.`, { cause }));
  }

  #exchange(message: ToWorker, seconds: number): Promise<FromWorker> {
    if (this.#stopped) return Promise.reject(this.#stopped);
    // The time-out is also the only sign of a worker that the browser has killed.
    const timer = setTimeout(() => {
      const cause = `no answer in ${seconds} seconds`;
      this.stop(new Error(`The engine gave ${cause} and was stopped. Your documents are unchanged.`, { cause }));
    }, seconds * 1000);
    return new Promise<FromWorker>((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    }).finally(() => {
      clearTimeout(timer);
      this.#waiting = undefined;
    });
  }
}
