import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ShareDialog } from "../../share";
import { errorMessage, useOperation, useWorkbench } from "../../state";
import { Badge, Button, Message, PlaceLink, UserText } from "../../ui";
import { DecisionView, Reasons } from "../decision";
import { PinButton } from "../pins";
import { CallVerdict } from "./CallRow";
import { nameOf } from "./labels";
import { Summary } from "./Summary";

interface StoryProps {
  platform: string;
  row: string;
  canCompare: boolean;
  onPick(): void;
  onCompare(against: string): void;
}

/** Why one call ended as it did. */
export function StoryView({ platform, row, canCompare, onPick, onCompare }: StoryProps): JSX.Element {
  const workbench = useWorkbench();
  const { result: story, error, pending } = useOperation("timeline.story", { platform, row });
  const [exporting, setExporting] = useState(false);
  const startExport = (): void => {
    workbench.setView({ row });
    setExporting(true);
  };
  if (!story) {
    return (
      <p class="muted" aria-busy={pending}>
        <Message text={error ?? "Working…"} />
      </p>
    );
  }
  const { line, input, place, summary, reasons, simulated, hasSimilar, isHeadlined } = story;
  const compareWithSimilar = async (): Promise<void> => {
    try {
      const params = { platform, row };
      const { result } = await workbench.engine.call("timeline.similar", workbench.subject.value, params);
      onCompare(result);
    } catch (cause) {
      workbench.notice.value = { message: errorMessage(cause), problem: true };
    }
  };
  return (
    <section class="timeline-story" aria-label="Selected call" aria-busy={pending}>
      <Summary about={story}>
        <CallVerdict line={line} />
        <Message text={isHeadlined ? "This call in detail" : summary} />
      </Summary>
      <div class="timeline-input">
        <code>
          <b class="user-text">{nameOf(line)}</b> <UserText text={input} />
        </code>
        {place && (
          <PlaceLink place={place}>{line.tool ? <UserText text={line.key} /> : "Show where it is named"}</PlaceLink>
        )}
      </div>
      {story.wholeInput && (
        <details class="timeline-whole">
          <summary class="link">The whole input</summary>
          <pre>
            <UserText text={story.wholeInput} />
          </pre>
        </details>
      )}
      {exporting && <ShareDialog writeUpOf={platform} onClose={() => setExporting(false)} />}
      {(canCompare || !workbench.embedding) && (
        <div class="row">
          {hasSimilar && (
            <Button variant="primary" icon="swap" onClick={compareWithSimilar}>
              Compare with the most similar allowed call
            </Button>
          )}
          {canCompare && <Button onClick={onPick}>Compare with another call…</Button>}
          {!workbench.embedding && (
            <Button icon="download" aria-haspopup="dialog" onClick={startExport}>
              Write up…
            </Button>
          )}
        </div>
      )}
      <Reasons reasons={reasons} plain />
      {simulated && (
        <>
          <div class="row timeline-subhead">
            <h4 class="section-title">What the policy here says</h4>
            {line.disagrees && <Badge tone="warn">disagrees with the log</Badge>}
            <PinButton platform={platform} row={row} />
          </div>
          <div class="card timeline-simulated">
            <DecisionView decision={simulated} />
          </div>
        </>
      )}
    </section>
  );
}
