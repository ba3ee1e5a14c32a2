// Whether the engine has work, and for how long it has had it.

import { signal } from "@preact/signals";
import type { Progress } from "./messages.ts";

/** Shorter work would only make a progress bar flicker. */
const longMilliseconds = 500;
/** One answer leads to the next question within this time, so a shorter pause ends no work. */
const pauseMilliseconds = 150;

export class Load {
  readonly longWork = signal<{ progress?: Progress } | undefined>(undefined);
  #calls = 0;
  #progress?: Progress;
  #spell?: { timer: number; ended: Promise<void>; end(): void };
  #pause?: number;

  /** Counts a call until it settles. */
  track(call: Promise<unknown>): void {
    clearTimeout(this.#pause);
    if (!this.#spell) this.#begin();
    this.#calls++;
    void call.finally(() => {
      this.report(undefined);
      if (--this.#calls === 0) this.#pause = setTimeout(() => this.#end(), pauseMilliseconds);
    });
  }

  report(progress: Progress | undefined): void {
    this.#progress = progress;
    if (this.longWork.peek()) this.longWork.value = { progress };
  }

  idle(): Promise<void> {
    return this.#spell?.ended ?? Promise.resolve();
  }

  #begin(): void {
    const timer = setInterval(() => {
      if (this.#calls > 0) this.longWork.value ??= { progress: this.#progress };
    }, longMilliseconds);
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#spell = { timer, ended, end };
  }

  #end(): void {
    clearInterval(this.#spell?.timer);
    this.#spell?.end();
    this.#spell = this.longWork.value = undefined;
  }
}
