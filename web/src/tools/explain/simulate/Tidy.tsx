import "./facts.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { offerChangedFile } from "../../../editor/saving";
import type { Fix } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { Button, count, FoldedList, Icon, Message, PlaceLink, Problem, UserText } from "../../../ui";
import { FixButton } from "../../FixButton";

const SHOWN_AT_FIRST = 5;

/** The allow rules of the settings in the editor that do nothing, folded away until they are wanted. */
export function Tidy(): JSX.Element | null {
  const workbench = useWorkbench();
  const [isOpen, setOpen] = useState(false);
  const { name } = workbench.active.value;
  const isSettings = workbench.report.value?.documents.some((each) => each.name === name && each.kind === "settings");
  const isOffered = isSettings && !workbench.embedding && name !== workbench.baseline.value;
  const { result, subject, pending } = useOperation("tidy.preview", isOffered ? { document: name } : undefined);
  const hasRemovals = Boolean(result?.removed.length);
  // On a long file the proof takes seconds, so it waits until someone looks.
  const proof = useOperation("tidy", isOpen && hasRemovals ? { document: name } : undefined);
  if (!result || result.removed.length + result.offers.length === 0) return null;

  const proved = proof.pending ? undefined : proof.result;
  const removeAll = (fix: Fix): void => {
    workbench.applyFix(fix, proof.subject);
    offerChangedFile(workbench, name, `Removed ${count(result.removed.length, "rule")}. Ctrl+Z brings them back.`);
  };
  return (
    <details
      class="card proposals"
      aria-busy={pending || proof.pending}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Icon name="chevron" />
        <span>
          <b>Tidy.</b> <Message text={(proved ?? result).headline} />
        </span>
      </summary>
      {hasRemovals && (
        <div class="row proposals-act">
          <Button
            variant="primary"
            icon="fix"
            disabled={!proved?.fix || !workbench.canFix(proved.fix, proof.subject)}
            onClick={() => proved?.fix && removeAll(proved.fix)}
          >
            Remove {count(result.removed.length, "rule")}
          </Button>
          {proof.pending && <span class="muted">Proving that nothing widens…</span>}
          <Problem text={proof.error} />
        </div>
      )}
      {hasRemovals && (
        <FoldedList class="facts" shownAtFirst={SHOWN_AT_FIRST} noun="rule">
          {result.removed.map(({ rule, cause, why, place }, index) => (
            <li key={index}>
              <b>{cause}</b>
              <div>
                <code>
                  <UserText text={rule} />
                </code>
                <p class="muted">
                  <Message text={why} /> <PlaceLink place={place} short />
                </p>
              </div>
            </li>
          ))}
        </FoldedList>
      )}
      {result.offers.length > 0 && (
        <ul class="facts" aria-label="Left as it is">
          {result.offers.map(({ message, fix }) => (
            <li key={message}>
              <b>left as it is</b>
              <div>
                <Message text={message} />
              </div>
              <FixButton fix={fix} subject={subject} />
            </li>
          ))}
        </ul>
      )}
      {result.notes && (
        <p class="replay-notes muted">
          <Message text={result.notes.join(" ")} />
        </p>
      )}
    </details>
  );
}
