import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo } from "preact/hooks";
import type { Case, Operations } from "../engine/protocol";
import type { Entries } from "./entries";
import { createRunner, type Outcome } from "./runner";
import type { ShareChoices } from "./shareChoices";
import type { Workbench } from "./workbench";

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error("useWorkbench needs a WorkbenchContext above it");
  return workbench;
}

/**
 * Runs an operation whenever its inputs change, aborts stale work, and keeps the last result meanwhile.
 * `params` are compared by value; without them nothing runs. `subject` is compared by identity, and
 * is the workbench's own unless given. With a `turn`, each run waits for that first.
 */
export function useOperation<Name extends keyof Operations>(
  operation: Name,
  params: Operations[Name]["params"] | undefined,
  subject?: Case,
  turn?: () => Promise<void>,
): Outcome<Operations[Name]["result"]> {
  const workbench = useWorkbench();
  const input = subject ?? workbench.subject.value;
  const runner = useMemo(() => createRunner(workbench.engine, operation), [workbench, operation]);
  const attempt = workbench.attempt.value;
  useLayoutEffect(() => params && runner.run(input, params, turn), [runner, input, attempt, JSON.stringify(params)]);
  return params ? runner.outcome.value : { pending: false };
}

/** Like `useState`, for what the user enters in a tool: it outlasts the component, and a reload. */
export function useEntry<Key extends keyof Entries>(key: Key): [Entries[Key], (value: Entries[Key]) => void] {
  const workbench = useWorkbench();
  return [workbench.work.value.entries?.[key], (value) => workbench.setEntries({ [key]: value })];
}

/** What the user entered in the share dialog, and a function that changes the given fields of it. */
export function useShareChoices(): [ShareChoices, (change: Partial<ShareChoices>) => void] {
  const { shareChoices } = useWorkbench();
  const update = (change: Partial<ShareChoices>): void => {
    shareChoices.value = { ...shareChoices.peek(), ...change };
  };
  return [shareChoices.value, update];
}
