import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { useOperation } from "../state";
import { Checkbox, count, UserText } from "../ui";
import { Extra, toggled } from "./Extra";
import type { CallSelection } from "./operations";

interface CallsProps {
  subject: Case;
  /** Says that the whole log cannot go into a link. */
  mustCut: boolean;
  selection: CallSelection;
  onChange(selection: CallSelection): void;
}

/** Cuts a log down to some of its calls. A case without a log shows nothing. */
export function Calls({ subject, mustCut, selection, onChange }: CallsProps): JSX.Element | null {
  const [search, setSearch] = useState("");
  const { result: choices } = useOperation("callChoices", { search }, subject);
  const { onlySelected, calls } = selection;
  if (!onlySelected && !mustCut && (choices?.total ?? 0) < 2) return null;
  return (
    <div class="share-field">
      <Checkbox
        label="Share only the selected calls, with their events"
        checked={onlySelected}
        onChange={(isOn) => onChange({ calls: [], onlySelected: isOn })}
      />
      {mustCut && <p class="share-detail">The whole log is too big for a link. Unticked, it can be saved as a file.</p>}
      {onlySelected && choices && (
        <Extra title="Select more calls" state={`${count(choices.selected + calls.length, "call")} selected`}>
          <input
            class="input"
            type="search"
            aria-label="Find a call"
            placeholder="Find a call by its tool, input, id or outcome"
            autocomplete="off"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <ul class="share-calls card" aria-label="Calls">
            {choices.calls.map(({ key, label, outcome, isFixed }) => (
              <li key={key}>
                <label class="field">
                  <input
                    type="checkbox"
                    checked={isFixed || calls.includes(key)}
                    disabled={isFixed}
                    onChange={(event) =>
                      onChange({ onlySelected, calls: toggled(calls, key, event.currentTarget.checked) })
                    }
                  />
                  <code>
                    <UserText text={label} />
                  </code>
                  <span class="share-detail">{outcome}</span>
                </label>
              </li>
            ))}
          </ul>
          <p class="share-detail">
            {choices.unlisted > 0 && `Not listed: ${count(choices.unlisted, "older call")}. `}
            Calls that wait or are selected in the timeline always go, and each brings the call before it.
          </p>
        </Extra>
      )}
    </div>
  );
}
