import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Advised, Operations } from "../../engine/protocol";
import { type Outcome, useOperation, useWorkbench } from "../../state";

/** A look at the typed call in another mode. It is no part of the case, so pins, reviews and links never see it. */
export interface ModeLook {
  /** The mode that is looked at, unless that is the case's own. */
  mode?: string;
  ownMode?: string;
  lookAt(mode: string | undefined): void;
}

/** Decides the typed call, in the case's mode or in the one that is looked at. */
export function useDecision(params: Operations["decide"]["params"] | undefined): [Outcome<Advised>, ModeLook] {
  const subject = useWorkbench().subject.value;
  const [chosen, lookAt] = useState<string>();
  const hasCall = Boolean(params);
  useLayoutEffect(() => lookAt(undefined), [hasCall, subject.context?.mode]);

  const own = useOperation("decide", params);
  const ownMode = own.result?.modes?.find(({ current }) => current)?.mode;
  const mode = chosen === ownMode ? undefined : chosen;
  const inMode = useMemo(() => ({ ...subject, context: { ...subject.context, mode } }), [subject, mode]);
  const other = useOperation("decide", mode ? params : undefined, inMode);

  const isOtherAnswered = Boolean(mode) && other.subject?.context?.mode === mode;
  const answer = isOtherAnswered ? other : { ...own, pending: own.pending || Boolean(mode) };
  return [answer, { mode, ownMode, lookAt }];
}
