import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SetupChange } from "../../engine/protocol";
import { ShareDialog } from "../../share";
import { errorMessage, type Listing, listPicked, readVersions, useOperation, useWorkbench } from "../../state";
import { Button, FolderButton, Headline, Message, NOTHING_IS_UPLOADED, quote, UserText } from "../../ui";
import { FindingList } from "../Findings";
import { Waiting } from "../Waiting";
import { AccessDiff, SUMMARY_TONES } from "./AccessDiff";
import { CapabilityChanges } from "./CapabilityChanges";

/** What changes between two versions of a project, over all its setups. */
export function FolderReview(): JSX.Element {
  const [commenting, setCommenting] = useState(false);
  const { result, subject, error, pending } = useOperation("folder.review", {});
  if (!result) return <Waiting error={error} />;
  const { headline, summary, capabilities, changes, acceptances, findings } = result;
  return (
    <>
      <Headline text={headline} tone={SUMMARY_TONES[summary]} pending={pending} />
      <div class="row">
        <Button icon="copy" aria-haspopup="dialog" onClick={() => setCommenting(true)}>
          Review comment
        </Button>
      </div>
      <CapabilityChanges changes={capabilities} />
      {changes.map((change) => (
        <Change key={change.setup + change.fingerprint} change={change} />
      ))}
      {acceptances.map(({ fingerprint, reason }) => (
        <p key={fingerprint}>
          <b>Newly accepted:</b> <UserText text={reason} />
        </p>
      ))}
      {findings.length > 0 && <FindingList findings={findings} subject={subject} />}
      {commenting && <ShareDialog asComment onClose={() => setCommenting(false)} />}
    </>
  );
}

function Change({ change: { setup, files, access, accepted, fingerprint } }: { change: SetupChange }): JSX.Element {
  return (
    <>
      <div>
        <h3 class="folder-change">
          <Message text={`In ${setup}. ${access.headline}`} />
        </h3>
        <p class="muted">
          <Message text={`${files.map(quote).join(", ")}. Fingerprint ${quote(fingerprint)}.`} />
          {accepted && <UserText text={` Accepted: ${accepted}`} />}
        </p>
      </div>
      <AccessDiff access={access} />
    </>
  );
}

/** Asks for two versions of a project, and opens their review once it has both. */
export function FolderPickers(): JSX.Element | null {
  const workbench = useWorkbench();
  const [picked, setPicked] = useState<{ before?: Listing; after?: Listing }>({});
  if (workbench.embedding) return null;
  const pick = async (side: "before" | "after", files: File[]): Promise<void> => {
    const { before, after }: typeof picked = { ...picked, [side]: listPicked(files) };
    setPicked({ before, after });
    try {
      if (before && after) workbench.open(await readVersions(workbench.engine, before, after));
    } catch (error) {
      workbench.notice.value = { problem: true, message: errorMessage(error) };
    }
  };
  return (
    <div class="row">
      <span class="muted">Or compare two folders. {NOTHING_IS_UPLOADED}</span>
      <FolderButton onPick={(files) => pick("before", files)}>
        <UserText text={picked.before ? `Before: ${picked.before.name}` : "Folder before…"} />
      </FolderButton>
      <FolderButton onPick={(files) => pick("after", files)}>
        <UserText text={picked.after ? `After: ${picked.after.name}` : "Folder after…"} />
      </FolderButton>
    </div>
  );
}
