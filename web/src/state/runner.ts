import { type ReadonlySignal, signal } from "@preact/signals";
import type { Case, Engine, Operations } from "../engine/protocol";

/** The latest that is known of an operation. While `pending`, the rest is about earlier inputs. */
export interface Outcome<Result> {
  result?: Result;
  payload?: Uint8Array<ArrayBuffer>;
  /** The case that `result` or `error` is about. */
  subject?: Case;
  error?: string;
  pending: boolean;
}

export interface Runner<Name extends keyof Operations> {
  outcome: ReadonlySignal<Outcome<Operations[Name]["result"]>>;
  /** Starts the operation, and returns what cancels it. It waits for its `turn`, if it is given one. */
  run(subject: Case, params: Operations[Name]["params"], turn?: () => Promise<void>): () => void;
  /** Drops the last result, for when the next run is about something else altogether. */
  forget(): void;
}

/** Keystrokes that come faster than this cause no work. */
const SETTLE_MS = 40;

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function createRunner<Name extends keyof Operations>(engine: Engine, operation: Name): Runner<Name> {
  const outcome = signal<Outcome<Operations[Name]["result"]>>({ pending: true });
  return {
    outcome,
    forget() {
      outcome.value = { pending: true };
    },
    run(subject, params, turn) {
      const stale = new AbortController();
      outcome.value = { ...outcome.peek(), pending: true };
      // A first run follows no keystroke.
      const delay = outcome.peek().subject ? SETTLE_MS : 0;
      const timer = setTimeout(async () => {
        const answer = await Promise.resolve(turn?.())
          .then(() => engine.call(operation, subject, params, stale.signal))
          .catch((error: unknown) => ({ error: errorMessage(error) }));
        if (!stale.signal.aborted) outcome.value = { ...answer, subject, pending: false };
      }, delay);
      return () => {
        clearTimeout(timer);
        stale.abort();
      };
    },
  };
}
