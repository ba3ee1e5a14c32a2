import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { useOperation } from "../state";
import { count, UserText } from "../ui";
import { toggled } from "./Extra";

interface CallPickerProps {
  subject: Case;
  label: string;
  help: string;
  /** Shows the calls that the timeline selects as ticked for good. */
  fixesSelected?: boolean;
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** The calls of the case's logs, to search and to tick. */
export function CallPicker({ subject, label, help, fixesSelected, ticked, onChange }: CallPickerProps): JSX.Element {
  const [search, setSearch] = useState("");
  const { result: choices } = useOperation("callChoices", { search }, subject);
  return (
    <>
      <input
        class="input"
        type="search"
        aria-label={`Search: ${label}`}
        placeholder="Find a call by its tool, input, id or outcome"
        autocomplete="off"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <ul class="share-calls card" aria-label={label}>
        {choices?.calls.map((call) => {
          const isFixed = Boolean(fixesSelected) && call.isFixed;
          return (
            <li key={call.key}>
              <label class="field">
                <input
                  type="checkbox"
                  checked={isFixed || ticked.includes(call.key)}
                  disabled={isFixed}
                  onChange={(event) => onChange(toggled(ticked, call.key, event.currentTarget.checked))}
                />
                <code>
                  <UserText text={call.label} />
                </code>
                <span class="share-detail">{call.outcome}</span>
              </label>
            </li>
          );
        })}
      </ul>
      <p class="share-detail">
        {choices && choices.unlisted > 0 && `Not listed: ${count(choices.unlisted, "older call")}. `}
        {help}
      </p>
    </>
  );
}
