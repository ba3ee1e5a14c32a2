import "./diff.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CodeView } from "../../editor/CodeView";
import type { DiffPage, Layout, PickedSide, Selection } from "../../engine/protocol";
import { isBlank, useOperation, useWorkbench, type Workbench } from "../../state";
import {
  Button,
  byteSize,
  CopyButton,
  download,
  Headline,
  IconButton,
  Message,
  payloadText,
  quote,
  type Tone,
} from "../../ui";
import { FindingList } from "../Findings";
import { TrialBar } from "../replay";
import { Waiting } from "../Waiting";
import { SUMMARY_TONES } from "./AccessDiff";
import { CallComparison } from "./CallComparison";
import { CapabilityChanges } from "./CapabilityChanges";
import { FolderPickers, FolderReview } from "./FolderReview";
import { Picker } from "./Picker";
import { Review } from "./Review";
import { SideBySide } from "./SideBySide";
import { isComparison } from "./sides";
import { ReviewOffer } from "./versions";

const PREVIEW_SIZE = 20_000;

export function DiffTool(): JSX.Element {
  if (useWorkbench().work.value.context?.baselineFolder) return <FolderReview />;
  return (
    <>
      <DocumentDiff />
      <FolderPickers />
    </>
  );
}

function DocumentDiff(): JSX.Element {
  const workbench = useWorkbench();
  const view = workbench.view.value;
  // What was unfolded belongs to one pair of sides.
  const pair = JSON.stringify([view.left, view.right]);
  const [opened, setOpened] = useState<{ pair: string; layout: Layout }>();
  const layout = opened?.pair === pair ? opened.layout : {};
  const { result, payload, subject, error, pending } = useOperation("diff", {
    left: view.left,
    right: view.right,
    ...layout,
  });

  const left = view.left ?? selectionOf(result?.left);
  const right = view.right ?? selectionOf(result?.right);
  const access = result?.access;
  if (result && !result.left) return <NothingYet headline={result.headline} pending={pending} />;
  return (
    <>
      {result ? (
        <Headline {...answerOf(result, unseenEdits(workbench, result))} pending={pending} />
      ) : (
        <Waiting error={error} />
      )}
      <CapabilityChanges changes={result?.gains} />
      <TrialBar />
      {!result?.calls && <ReviewOffer />}
      {(left || right) && (
        <div class="diff-pickers">
          <Picker
            side="left"
            name={access && "Before"}
            value={left}
            described={result?.left}
            onChange={(left) => workbench.setView({ left, right })}
          />
          <IconButton icon="swap" label="Swap sides" onClick={() => workbench.setView({ left: right, right: left })} />
          <Picker
            side="right"
            name={access && "After"}
            value={right}
            described={result?.right}
            onChange={(right) => workbench.setView({ left, right })}
          />
        </div>
      )}
      {result && result.findings.length > 0 && (
        <div class="card">
          <FindingList findings={result.findings} subject={subject} namesFiles />
        </div>
      )}
      {isComparison(result) && left && right && (
        <Review comparison={result} sides={{ left, right }} pending={pending} />
      )}
      {result?.access && (
        <p class="review-structure">
          <Message text={result.headline} />
        </p>
      )}
      {result?.calls && <CallComparison calls={result.calls} />}
      {result?.table && (
        <SideBySide table={result.table} layout={layout} onLayout={(layout) => setOpened({ pair, layout })} />
      )}
      {result?.table && payload && <Patch patch={payload} pending={pending} />}
    </>
  );
}

/** The other policies that were edited during this review. They hold for both sides, so their edits show in neither. */
function unseenEdits(workbench: Workbench, { left, right }: DiffPage): string[] {
  const sides = [left?.document, right?.document];
  return workbench.documents.value
    .filter((draft) => draft.editedBeside && sides.includes(draft.editedBeside) && !sides.includes(draft.name))
    .filter((draft) => workbench.isPolicy(draft))
    .map(({ name }) => name);
}

function answerOf(result: DiffPage, unseen: string[]): { text: string; tone: Tone } {
  const { access, headline, table, counts, findings } = result;
  if (!access) return { text: headline, tone: !table ? "bad" : counts ? "info" : "good" };
  if (unseen.length > 0) {
    const gap = `Your edits to ${unseen.map(quote).join(", ")} are not compared, and may give more access.`;
    return { text: `${gap} For these two versions alone: ${access.headline}`, tone: "warn" };
  }
  const tone = SUMMARY_TONES[access.summary];
  const isFaulty = findings.some(({ severity }) => severity === "error");
  return { text: access.headline, tone: tone !== "warn" && isFaulty ? "bad" : tone };
}

function selectionOf(picked: PickedSide | undefined): Selection | undefined {
  return picked && { document: picked.document, record: picked.record };
}

function NothingYet({ headline, pending }: { headline: string; pending: boolean }): JSX.Element {
  const workbench = useWorkbench();
  const documents = workbench.documents.value;
  const original = documents.find((document) => !isBlank(document));
  const addCopy = (): void => {
    const { name, kind, text, blob } = original ?? {};
    workbench.focus(workbench.addDocument({ name, kind, text, blob }));
  };
  return (
    <>
      <Headline text={headline} pending={pending} />
      <ReviewOffer />
      <p class="muted">
        Paste, drop or open another one, or edit a copy to see what a change would do. In a log, any two records can be
        compared.
      </p>
      <div class="row">
        <Button icon="plus" onClick={() => workbench.focus(documents.find(isBlank) ?? workbench.addDocument())}>
          Paste another
        </Button>
        {!(original && workbench.isPolicy(original)) && (
          <Button icon="edit" onClick={addCopy}>
            Edit a copy
          </Button>
        )}
      </div>
    </>
  );
}

function Patch({ patch, pending }: { patch: Uint8Array<ArrayBuffer>; pending: boolean }): JSX.Element {
  return (
    <div class="diff-part">
      <div class="row">
        <h3 class="section-title">JSON Patch (RFC 6902)</h3>
        <span class="spacer" />
        <div class="row">
          <Button icon="download" disabled={pending} onClick={() => download("patch.json", patch)}>
            Download
          </Button>
          <CopyButton text={() => payloadText(patch)} disabled={pending}>
            Copy patch
          </CopyButton>
        </div>
      </div>
      <CodeView label="Patch text" text={payloadText(patch.subarray(0, PREVIEW_SIZE))} syntax="json" />
      {patch.length > PREVIEW_SIZE && (
        <p class="muted">
          This is the first {byteSize(PREVIEW_SIZE)} of {byteSize(patch.length)}. Copy and Download give all of it.
        </p>
      )}
    </div>
  );
}
