import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Case, Operations } from "../engine/protocol";
import { errorMessage, useWorkbench } from "../state";
import { Button, download, Message } from "../ui";

interface SaveButtonProps<Name extends keyof Operations> {
  fileName: string;
  operation: Name;
  subject: Case;
  params: Operations[Name]["params"];
  disabled?: boolean;
  variant?: "primary";
  children: ComponentChildren;
}

/** Downloads an operation's payload, unless the inputs change before it is ready. */
export function SaveButton<Name extends keyof Operations>(props: SaveButtonProps<Name>): JSX.Element {
  const { fileName, operation, subject, params, disabled, variant, children } = props;
  const { engine } = useWorkbench();
  const running = useRef<AbortController>(undefined);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => () => running.current?.abort(), [subject, JSON.stringify(params)]);

  const save = async (): Promise<void> => {
    if (busy) return;
    running.current = new AbortController();
    const { signal } = running.current;
    setBusy(true);
    setProblem("");
    try {
      download(fileName, (await engine.call(operation, subject, params, signal)).payload);
    } catch (error) {
      if (!signal.aborted) setProblem(errorMessage(error));
    }
    setBusy(false);
  };

  return (
    <>
      <Button icon="download" variant={variant} disabled={disabled} onClick={save}>
        {busy ? "Preparing…" : children}
      </Button>
      {problem && (
        <p class="share-problem" role="alert">
          <Message text={problem} />
        </p>
      )}
    </>
  );
}
