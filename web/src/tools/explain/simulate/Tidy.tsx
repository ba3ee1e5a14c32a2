import "./facts.css";
import type { JSX } from "preact";
import type { Fix } from "../../../engine/protocol";
import { useOperation, useWorkbench } from "../../../state";
import { Button, FoldedList, Icon, Message, PlaceLink, UserText } from "../../../ui";

const SHOWN_AT_FIRST = 5;

/** The allow rules of the settings in the editor that do nothing, folded away until they are wanted. */
export function Tidy(): JSX.Element | null {
  const workbench = useWorkbench();
  const { name } = workbench.active.value;
  const isSettings = workbench.report.value?.documents.some((each) => each.name === name && each.kind === "settings");
  const isOffered = isSettings && !workbench.embedding && name !== workbench.baseline.value;
  const { result, subject, pending } = useOperation("tidy", isOffered ? { document: name } : undefined);
  if (!result || result.removed.length + result.offers.length === 0) return null;

  const fixButton = (fix: Fix | undefined, variant?: "primary"): JSX.Element | undefined =>
    fix && (
      <Button
        variant={variant}
        icon="fix"
        disabled={!workbench.canFix(fix, subject)}
        onClick={() => workbench.applyFix(fix, subject)}
      >
        <Message text={fix.title} />
      </Button>
    );
  return (
    <details class="card proposals" aria-busy={pending}>
      <summary>
        <Icon name="chevron" />
        <span>
          <b>Tidy.</b> <Message text={result.headline} />
        </span>
      </summary>
      {result.fix && <div class="row proposals-act">{fixButton(result.fix, "primary")}</div>}
      <FoldedList class="facts" shownAtFirst={SHOWN_AT_FIRST + result.offers.length} noun="rule">
        {[
          ...result.offers.map(({ message, fix }) => (
            <li key={message}>
              <b>your choice</b>
              <div>
                <Message text={message} />
              </div>
              {fixButton(fix)}
            </li>
          )),
          ...result.removed.map(({ rule, cause, why, place }, index) => (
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
          )),
        ]}
      </FoldedList>
      {result.notes && (
        <p class="replay-notes muted">
          <Message text={result.notes.join(" ")} />
        </p>
      )}
    </details>
  );
}
