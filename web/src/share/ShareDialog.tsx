import "./share.css";
import "./extras.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { useOperation, useWorkbench, type Workbench } from "../state";
import { Button, CopyButton, Dialog, Headline, Problem, payloadText } from "../ui";
import { Calls } from "./Calls";
import { Extra } from "./Extra";
import { LinkStep } from "./LinkStep";
import { MaskedTexts } from "./MaskedTexts";
import { Names } from "./Names";
import { OwnWords } from "./OwnWords";
import { type CallSelection, type Names as Chosen, randomBytes } from "./operations";
import type { Lock } from "./Passphrase";
import { Recheck } from "./Recheck";
import { Replacements } from "./Replacements";
import { SaveButton } from "./SaveButton";

const LIST_STEP = 100;

/** What the user typed outlasts the dialog, or a second link would hold a word that the first one hid. */
const typed = new WeakMap<Workbench, { words: string[]; names: Chosen; base: string }>();

/** This page's address without user, password or query. That of a file would show the user's folders. */
function pageBase(): string {
  return /^https?:$/.test(location.protocol) ? `${location.protocol}//${location.host}${location.pathname}` : "";
}

/** The masked preview, and after it the link, or `asComment` a review comment that holds the link. */
export function ShareDialog({ asComment, onClose }: { asComment?: boolean; onClose(): void }): JSX.Element {
  const product = asComment ? "comment" : "link";
  const workbench = useWorkbench();
  const subject = workbench.case.value;
  const [keep, setKeep] = useState<string[]>([]);
  const [words, setWords] = useState(typed.get(workbench)?.words ?? []);
  const [names, setNames] = useState(typed.get(workbench)?.names ?? { hosts: [], pathParts: [] });
  // Masking all of a big log takes many seconds, and ends in no link.
  const mustCut = !asComment && hasLogTooBigForLink(subject, workbench);
  const [chosen, setSelection] = useState<CallSelection>();
  const selection = chosen ?? { onlySelected: mustCut, calls: [] };
  const [lock, setLock] = useState<Lock>({ passphrase: "", draft: "" });
  const [base, setBase] = useState(typed.get(workbench)?.base ?? pageBase());
  const [draftWord, setDraftWord] = useState("");
  const [listed, setListed] = useState(LIST_STEP);
  // Should the case change behind the dialog, it is no longer the one that the user has seen.
  const [reviewed, setReviewed] = useState<Case>();
  const linking = reviewed === subject;
  typed.set(workbench, { words, names, base });

  const options = { keep, words, ...names, ...selection };
  const { result: preview, ...masking } = useOperation("maskPreview", { ...options, listed }, subject);
  const stale = masking.pending || masking.subject !== subject || !preview;
  const { passphrase } = lock;
  // A salt and a nonce serve one content only.
  const random = useMemo(randomBytes, [subject, JSON.stringify(options), passphrase]);
  const linkParams = { ...options, base, passphrase, randomBytes: random };
  const link = useOperation(asComment ? "comment" : "share", linking ? linkParams : undefined, subject);
  const address = link.result && !link.pending && lock.draft.trim() === passphrase ? payloadText(link.payload) : "";

  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.focus(), [linking]);

  const addWord = (): void => {
    const word = draftWord.trim();
    if (word && !words.includes(word)) setWords([...words, word]);
    setDraftWord("");
  };
  // A word that was typed but not added is meant to be masked, and the preview must show that first.
  const proceed = (): void => (draftWord.trim() ? addWord() : setReviewed(subject));

  const undo = (ids: string[]): void => {
    setKeep([...keep, ...ids]);
    // The button is about to go, and focus with it.
    top.current?.focus();
  };
  const ticked = names.hosts.length + names.pathParts.length;

  const footer = linking ? (
    <>
      <Button key="back" variant="quiet" icon="back" onClick={() => setReviewed(undefined)}>
        Back
      </Button>
      <span class="spacer" />
      <SaveButton
        fileName="permlens-case.json"
        operation="maskedCaseFile"
        subject={subject}
        params={options}
        variant={link.error ? "primary" : undefined}
      >
        Case file
      </SaveButton>
      <CopyButton variant={link.error ? undefined : "primary"} text={address} disabled={!address}>
        Copy {product}
      </CopyButton>
    </>
  ) : (
    <>
      <p class="share-caution muted">Masking can miss things. Read the text before you share it.</p>
      <Button key="proceed" variant="primary" icon="link" disabled={stale} onClick={proceed}>
        Make {product}
      </Button>
    </>
  );

  return (
    <Dialog title="Mask and share" onClose={onClose} footer={footer}>
      <div ref={top} class="share stack" tabIndex={-1}>
        {linking ? (
          <LinkStep
            product={product}
            link={link}
            address={address}
            masked={`${preview?.headline} ${preview?.recheck.headline}`}
            base={base}
            onBase={setBase}
            lock={lock}
            onLock={setLock}
          />
        ) : (
          <>
            <Headline
              text={preview?.headline ?? (masking.error ? "Nothing could be masked." : "Masking…")}
              tone={masking.error || preview?.replacements.some(({ kept }) => kept) ? "warn" : "info"}
              pending={masking.pending}
            />
            <Problem text={masking.error} />
            <Calls subject={subject} mustCut={mustCut} selection={selection} onChange={setSelection} />
            {preview && (
              <>
                <Recheck recheck={preview.recheck} onUndo={undo} />
                <Replacements
                  preview={preview}
                  keep={keep}
                  onKeep={setKeep}
                  onMore={() => setListed(listed + 5 * LIST_STEP)}
                />
                <OwnWords
                  words={words}
                  idle={preview.idleWords}
                  draft={draftWord}
                  onDraft={setDraftWord}
                  onAdd={addWord}
                  onRemove={(word) => setWords(words.filter((other) => other !== word))}
                />
                <Extra title="Mask hosts and paths" state={ticked > 0 ? `${ticked} ticked` : ""}>
                  <Names subject={subject} selection={selection} chosen={names} onChange={setNames} />
                </Extra>
                <MaskedTexts preview={preview} subject={subject} options={options} stale={stale} />
              </>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}

/** Counts only the big documents, whose sizes are known without encoding them. */
function hasLogTooBigForLink({ documents }: Case, { catalog, subjects }: Workbench): boolean {
  const size = documents.reduce((sum, { blob }) => sum + (blob?.size ?? 0), 0);
  const limit = catalog.value?.limits.linkSize ?? Number.POSITIVE_INFINITY;
  return size > limit && Boolean(subjects.value.result?.some(({ hasLog }) => hasLog));
}
