import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { errorMessage, useWorkbench } from "../state";
import { Button, Dialog, Problem } from "../ui";
import { openLink } from "./open";
import { PassphraseField } from "./Passphrase";

interface Request {
  link: string;
  finish(opened?: Case): void;
}

const request = signal<Request | undefined>(undefined);

/** Asks for a locked link's passphrase until it opens. Resolves to undefined if the user gives up. */
export function unlock(link: string): Promise<Case | undefined> {
  request.value?.finish();
  return new Promise((resolve) => {
    const own: Request = {
      link,
      finish(opened) {
        if (request.value === own) request.value = undefined;
        resolve(opened);
      },
    };
    request.value = own;
  });
}

export function UnlockDialog(): JSX.Element | null {
  return request.value ? <Prompt key={request.value} {...request.value} /> : null;
}

function Prompt({ link, finish }: Request): JSX.Element {
  const { engine } = useWorkbench();
  const [passphrase, setPassphrase] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  const open = async (): Promise<void> => {
    if (busy || !passphrase.trim()) return;
    setBusy(true);
    setProblem("");
    try {
      finish(await openLink(engine, link, passphrase));
    } catch (error) {
      setProblem(errorMessage(error));
      input.current?.select();
    }
    setBusy(false);
  };

  const footer = (
    <>
      <span class="spacer" />
      <Button variant="quiet" onClick={() => finish()}>
        Cancel
      </Button>
      <Button variant="primary" disabled={!passphrase.trim()} onClick={open}>
        {busy ? "Unlocking…" : "Unlock"}
      </Button>
    </>
  );
  return (
    <Dialog title="This link is locked" onClose={() => finish()} footer={footer}>
      <p class="share-unlock">Enter the passphrase that its sender gave you. It stays in this tab, and is not kept.</p>
      <div class="share-passphrase row">
        <PassphraseField inputRef={input} value={passphrase} onInput={setPassphrase} onEnter={open} />
      </div>
      {problem && (
        <div role="alert">
          <Problem text={problem} />
        </div>
      )}
    </Dialog>
  );
}
