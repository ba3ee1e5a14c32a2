import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Case, LeftOut as LeftOutContent } from "../engine/protocol";
import { useWorkbench } from "../state";
import { Checkbox, count } from "../ui";
import { CallPicker } from "./CallPicker";
import { Extra, toggled } from "./Extra";
import type { PutBack } from "./options";

interface LeftOutProps {
  subject: Case;
  contents: LeftOutContent[];
  chosen: PutBack;
  onChange(chosen: PutBack): void;
}

function summary({ putBack, putBackCalls, fullText }: PutBack): string {
  if (fullText) return "everything";
  const kinds = putBack.length > 0 && count(putBack.length, "kind");
  const calls = putBackCalls.length > 0 && count(putBackCalls.length, "call");
  return [kinds, calls].filter(Boolean).join(", ");
}

/** What the shared case does without, and the ways to put it back. */
export function LeftOut({ subject, contents, chosen, onChange }: LeftOutProps): JSX.Element | null {
  const hasLog = useWorkbench().subjects.value.result?.some((each) => each.hasLog);
  // While the full text is shared nothing is left out, and unticking that must not take this section away.
  const wasNeeded = useRef(false);
  wasNeeded.current ||= contents.length > 0 || summary(chosen) !== "";
  if (!wasNeeded.current) return null;
  return (
    <Extra title="Put back what is left out" state={summary(chosen)}>
      <p class="share-detail">
        No answer depends on it. Masking cannot see a secret that has no shape, so read what you put back.
      </p>
      <fieldset class="share-contents">
        <legend class="visually-hidden">Content to put back</legend>
        {contents.map(({ content, label, count: pieces }) => (
          <Checkbox
            key={content}
            label={`${label} (${pieces.toLocaleString("en")})`}
            checked={chosen.putBack.includes(content)}
            onChange={(isOn) => onChange({ ...chosen, putBack: toggled(chosen.putBack, content, isOn) })}
          />
        ))}
      </fieldset>
      <Checkbox
        label="Everything: share the full text"
        checked={chosen.fullText}
        onChange={(fullText) => onChange({ ...chosen, fullText })}
      />
      {hasLog && !chosen.fullText && (
        <Extra title="Put back one call’s content">
          <CallPicker
            subject={subject}
            label="Calls to put back"
            help="A ticked call keeps its whole input, its result and the prompt before it."
            ticked={chosen.putBackCalls}
            onChange={(putBackCalls) => onChange({ ...chosen, putBackCalls })}
          />
        </Extra>
      )}
    </Extra>
  );
}
