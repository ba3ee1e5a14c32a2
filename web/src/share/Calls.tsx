import type { JSX } from "preact";
import type { Case } from "../engine/protocol";
import { useOperation } from "../state";
import { Checkbox, count } from "../ui";
import { CallPicker } from "./CallPicker";
import { Extra } from "./Extra";
import type { CallSelection } from "./options";

interface CallsProps {
  subject: Case;
  /** Says that the whole log cannot go into a link. */
  mustCut: boolean;
  selection: CallSelection;
  onChange(selection: CallSelection): void;
}

/** Cuts a log down to some of its calls. A case without a log shows nothing. */
export function Calls({ subject, mustCut, selection, onChange }: CallsProps): JSX.Element | null {
  const { result: choices } = useOperation("callChoices", { search: "" }, subject);
  const { onlySelected, calls } = selection;
  if (!onlySelected && !mustCut && (choices?.total ?? 0) < 2) return null;
  return (
    <div class="share-field">
      <Checkbox
        label="Share only the selected calls, with their events"
        checked={onlySelected}
        onChange={(isOn) => onChange({ calls: [], onlySelected: isOn })}
      />
      {mustCut && (
        <p class="share-detail">The whole log is probably too big for a link. Unticked, it can be saved as a file.</p>
      )}
      {onlySelected && choices && (
        <Extra
          title="Select more calls"
          state={`${count(choices.selected + calls.length, "call")} selected, and the one before each`}
        >
          <CallPicker
            subject={subject}
            label="Calls"
            help="Calls that wait or are selected in the timeline always go, and each brings the call before it."
            fixesSelected
            ticked={calls}
            onChange={(ticked) => onChange({ onlySelected, calls: ticked })}
          />
        </Extra>
      )}
    </div>
  );
}
