import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Case, DialogParams, MaskPreview } from "../engine/protocol";
import { useOperation, useWorkbench } from "../state";
import { Button, byteSize, CopyButton, Tabs, UserText, visible } from "../ui";
import { SaveButton } from "./SaveButton";

interface MaskedTextsProps {
  texts: MaskPreview["texts"];
  subject: Case;
  options: DialogParams;
  stale: boolean;
}

/** All that the link holds, a document and a part at a time. */
export function MaskedTexts({ texts, subject, options, stale }: MaskedTextsProps): JSX.Element | null {
  const workbench = useWorkbench();
  const panel = useId();
  const [chosenName, setChosenName] = useState(workbench.active.value?.name);
  const [chosenPage, setChosenPage] = useState(0);
  const tabs = texts.map((text, id) => ({ ...text, id }));
  // A cut may drop the log in the editor, and then the one that is left matters most.
  const kindOf = (name?: string): string | undefined =>
    workbench.report.value?.documents.find((report) => report.name === name)?.kind;
  const alike = tabs.find(({ name }) => kindOf(name) === kindOf(chosenName));
  const shown = tabs.find(({ name }) => name === chosenName) ?? alike ?? tabs[0];
  const page = Math.min(chosenPage, (shown?.pages ?? 1) - 1);
  const asked = useOperation("sharedPage", shown && { ...options, text: shown.id, page }, subject);
  const parts = asked.result ?? [];
  const isBusy = stale || asked.pending;

  // Each part opens at its first placeholder.
  const scroller = useRef<HTMLPreElement>(null);
  const isNewPart = useRef(true);
  useLayoutEffect(() => {
    if (!isNewPart.current || !asked.result) return;
    isNewPart.current = false;
    const first = scroller.current?.querySelector("mark")?.offsetTop ?? 0;
    scroller.current?.scrollTo(0, first > scroller.current.clientHeight - 40 ? first - 80 : 0);
  }, [asked.result]);

  if (!shown) return null;
  const turnTo = (name: string, number: number): void => {
    isNewPart.current = true;
    setChosenName(name);
    setChosenPage(number);
  };
  return (
    <div class="card" aria-busy={isBusy}>
      <div class="pane-head">
        <Tabs
          label="Masked texts"
          panel={panel}
          tabs={tabs}
          selected={shown}
          content={({ name }) => visible(name)}
          onSelect={({ name }) => turnTo(name, 0)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre ref={scroller} id={panel} class="share-text" role="tabpanel" aria-label={visible(shown.name)} tabIndex={0}>
        {parts.map(({ text, role }) => {
          if (role === "placeholder") return <mark>{text}</mark>;
          return role === "marker" ? <span class="share-marker">{text}</span> : <UserText text={text} />;
        })}
      </pre>
      <div class="share-text-foot row">
        <span class="share-detail spacer">
          {shown.pages > 1 && `Part ${page + 1} of ${shown.pages}, `}
          {byteSize(shown.size)}
        </span>
        {shown.pages > 1 && (
          <>
            <Button disabled={page === 0} onClick={() => turnTo(shown.name, page - 1)}>
              Previous
            </Button>
            <Button disabled={page === shown.pages - 1} onClick={() => turnTo(shown.name, page + 1)}>
              Next
            </Button>
          </>
        )}
        {!shown.isContext && shown.pages === 1 && (
          <CopyButton text={() => parts.map(({ text }) => text).join("")} disabled={isBusy}>
            Copy text
          </CopyButton>
        )}
        {!shown.isContext && (
          <SaveButton
            fileName={`masked-${shown.name}`}
            operation="maskedText"
            subject={subject}
            params={{ ...options, text: shown.id }}
            disabled={stale}
          >
            Download
          </SaveButton>
        )}
      </div>
    </div>
  );
}
