import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { errorMessage, sameContent, useWorkbench } from "../state";
import { Button, CopyButton, Dialog, payloadText } from "../ui";

/** A frame without `allow-popups` may open nothing. Chromium then returns null, and Firefox throws. */
function openTab(link: string): Window | null {
  try {
    return window.open(link);
  } catch {
    return null;
  }
}

export function FullToolButton({ original, page }: { original: Case; page: string }): JSX.Element {
  const workbench = useWorkbench();
  const [blocked, setBlocked] = useState("");

  const open = async (): Promise<void> => {
    const subject = workbench.case.value;
    const hasNewText = subject.documents.some((document, index) => !sameContent(document, original.documents[index]));
    const isEdited =
      hasNewText ||
      subject.view?.call !== original.view?.call ||
      JSON.stringify(subject.context) !== JSON.stringify(original.context);
    // The link goes into the browser's history, so what the reader entered is treated as in any link. The example itself is public.
    const params = { base: page, fullText: !hasNewText };
    const { payload } = await workbench.engine.call(isEdited ? "share" : "encode", subject, params);
    const link = payloadText(payload);
    const opened = openTab(link);
    if (opened) opened.opener = null;
    else setBlocked(link);
  };
  const complain = (error: unknown): void => {
    workbench.notice.value = { message: errorMessage(error), problem: true };
  };

  return (
    <>
      <Button variant="quiet" icon="link" aria-label="Open in the full tool" onClick={() => open().catch(complain)}>
        <span class="embed-wide">Open in the full tool</span>
        <span class="embed-narrow">Open</span>
      </Button>
      {blocked && (
        <Dialog
          title="Open in the full tool"
          onClose={() => setBlocked("")}
          footer={<CopyButton text={blocked}>Copy link</CopyButton>}
        >
          <p>This page may not open a new tab. Paste the link into one.</p>
          <input class="input" aria-label="Link" readOnly value={blocked} onFocus={(e) => e.currentTarget.select()} />
        </Dialog>
      )}
    </>
  );
}
