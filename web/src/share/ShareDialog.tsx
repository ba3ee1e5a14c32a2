import "./share.css";
import "./extras.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { AnswerChange, Case } from "../engine/protocol";
import { useOperation, useShareChoices, useWorkbench, type Workbench } from "../state";
import { Button, CopyButton, Dialog, Headline, Problem, payloadText } from "../ui";
import { Calls } from "./Calls";
import { Extra } from "./Extra";
import { LeftOut } from "./LeftOut";
import { type EmbedView, LinkStep } from "./LinkStep";
import { MaskedTexts } from "./MaskedTexts";
import { Names } from "./Names";
import { OwnWords } from "./OwnWords";
import { type CallSelection, type PutBack, randomBytes } from "./options";
import type { Lock } from "./Passphrase";
import { Recheck } from "./Recheck";
import { Replacements } from "./Replacements";
import { SaveButton } from "./SaveButton";

const LIST_STEP = 100;

/** This page's address without user, password or query. That of a file would show the user's folders. */
function pageBase(): string {
  return /^https?:$/.test(location.protocol) ? `${location.protocol}//${location.host}${location.pathname}` : "";
}

interface ShareDialogProps {
  asComment?: boolean;
  /** The platform whose selected call is to be written up beside the link. */
  writeUpOf?: string;
  /** The caller passes it in, since an embedded example draws the tools, and the Diff tool opens this dialog. */
  EmbedOption?: EmbedView;
  onClose(): void;
}

/** The masked preview, and after it the link, or `asComment` a review comment that holds the link. */
export function ShareDialog({ asComment, writeUpOf, EmbedOption, onClose }: ShareDialogProps): JSX.Element {
  const product = asComment ? "comment" : "link";
  const workbench = useWorkbench();
  const subject = workbench.case.value;
  const [keep, setKeep] = useState<string[]>([]);
  const [{ words, draftWord, names, base = pageBase() }, choose] = useShareChoices();
  const [putBack, setPutBack] = useState<PutBack>({ putBack: [], putBackCalls: [], fullText: false });
  // The changed answers that the user has seen and accepted. Any others need a new choice.
  const [accepted, setAccepted] = useState("");
  // Masking all of a big log takes many seconds, and seldom ends in a link.
  const mustCut = !asComment && hasLogTooBigForLink(subject, workbench);
  const [chosen, setSelection] = useState<CallSelection>();
  const selection = chosen ?? { onlySelected: mustCut || Boolean(writeUpOf), calls: [] };
  const [lock, setLock] = useState<Lock>({ passphrase: "", draft: "" });
  const [listed, setListed] = useState(LIST_STEP);
  // Should the case change behind the dialog, it is no longer the one that the user has seen.
  const [reviewed, setReviewed] = useState<Case>();
  const linking = reviewed === subject;

  const options = { keep, words, ...names, ...selection, ...putBack, asComment: Boolean(asComment) };
  const { result: preview, ...masking } = useOperation("maskPreview", { ...options, listed }, subject);
  const stale = masking.pending || masking.subject !== subject || !preview;
  const changes = preview?.recheck.changes.length ? JSON.stringify(preview.recheck) : "";
  const acceptChanges = changes !== "" && changes === accepted;
  const mustChoose = changes !== "" && !acceptChanges;
  const { passphrase } = lock;
  // A salt and a nonce serve one content only.
  const random = useMemo(randomBytes, [subject, JSON.stringify(options), passphrase]);
  const linkParams = { ...options, acceptChanges, base, passphrase, randomBytes: random };
  const link = useOperation(asComment ? "comment" : "share", linking ? linkParams : undefined, subject);
  const address = link.result && !link.pending && lock.draft.trim() === passphrase ? payloadText(link.payload) : "";

  const top = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => top.current?.focus(), [linking]);

  const addWord = (): void => {
    const word = draftWord.trim();
    choose({ words: word && !words.includes(word) ? [...words, word] : words, draftWord: "" });
  };
  // A word that was typed but not added is meant to be masked, and the preview must show that first.
  const proceed = (): void => (draftWord.trim() ? addWord() : setReviewed(subject));

  const remedy = (change: AnswerChange): void => {
    setKeep([...keep, ...change.undo]);
    setPutBack({ ...putBack, putBack: [...putBack.putBack, ...change.putBack] });
    // The button is about to go, and focus with it.
    top.current?.focus();
  };
  const tickedCount = names.hosts.length + names.pathParts.length;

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
        params={{ ...options, acceptChanges }}
        variant={link.error ? "primary" : undefined}
      >
        Case file
      </SaveButton>
      <CopyButton variant={link.error || writeUpOf ? undefined : "primary"} text={address} disabled={!address}>
        Copy {product}
      </CopyButton>
    </>
  ) : (
    <>
      <p class="share-caution muted">
        {mustChoose ? "Choose first what to do about the changed answers." : "Read the text before you share it."}
      </p>
      <Button key="proceed" variant="primary" icon="link" disabled={stale || mustChoose} onClick={proceed}>
        Make {writeUpOf ? "write-up" : product}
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
            onBase={(address) => choose({ base: address })}
            lock={lock}
            onLock={setLock}
            EmbedOption={EmbedOption}
            writeUpOf={writeUpOf}
            options={options}
          />
        ) : (
          <>
            <Headline
              text={preview?.headline ?? (masking.error ? "Nothing could be masked." : "Masking…")}
              tone={masking.error || keep.length > 0 ? "warn" : "info"}
              pending={masking.pending}
            />
            <Problem text={masking.error} />
            <Calls subject={subject} mustCut={mustCut} selection={selection} onChange={setSelection} />
            {preview && (
              <>
                <Recheck
                  recheck={preview.recheck}
                  isAccepted={acceptChanges}
                  onRemedy={remedy}
                  onAccept={(isOn) => setAccepted(isOn ? changes : "")}
                />
                <LeftOut subject={subject} contents={preview.leftOut} chosen={putBack} onChange={setPutBack} />
                <Replacements
                  groups={preview.groups}
                  keep={keep}
                  onKeep={setKeep}
                  onMore={() => setListed(listed + 5 * LIST_STEP)}
                />
                <OwnWords
                  words={words}
                  idle={preview.idleWords}
                  draft={draftWord}
                  onDraft={(draft) => choose({ draftWord: draft })}
                  onAdd={addWord}
                  onRemove={(word) => choose({ words: words.filter((other) => other !== word) })}
                />
                <Extra title="Mask hosts and paths" state={tickedCount > 0 ? `${tickedCount} ticked` : ""}>
                  <Names
                    subject={subject}
                    selection={{ ...selection, ...putBack }}
                    chosen={names}
                    onChange={(ticked) => choose({ names: ticked })}
                  />
                </Extra>
                <MaskedTexts texts={preview.texts} subject={subject} options={options} stale={stale} />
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
