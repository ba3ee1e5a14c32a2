import type { JSX } from "preact";
import type { Case, Offers as Chosen } from "../engine/protocol";
import { useOperation } from "../state";
import { Checkbox, Message, visible } from "../ui";
import { toggled } from "./Extra";
import type { CallSelection, PutBack } from "./options";

interface NamesProps {
  subject: Case;
  selection: CallSelection & PutBack;
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

const GROUPS = [
  ["hosts", "Hosts"],
  ["pathParts", "Folders and files"],
] as const;

/** The hosts and path parts of a case, to tick. */
export function Names({ subject, selection, chosen, onChange }: NamesProps): JSX.Element {
  const { result: offers, error } = useOperation("maskOffers", selection, subject);
  if (!offers) return <p class="share-detail">{error ? <Message text={error} /> : "Looking…"}</p>;
  return (
    <>
      {GROUPS.map(([key, legend]) => {
        const names = [...new Set([...offers[key], ...chosen[key]])];
        return (
          <fieldset key={key} class="share-names">
            <legend class="section-title">{legend}</legend>
            {names.length === 0 && <span class="share-detail">None found.</span>}
            {names.map((name) => (
              <Checkbox
                key={name}
                label={visible(name)}
                checked={chosen[key].includes(name)}
                onChange={(isOn) => onChange({ ...chosen, [key]: toggled(chosen[key], name, isOn) })}
              />
            ))}
          </fieldset>
        );
      })}
      <p class="share-detail">These are the most frequent. Type any other under “Also mask”.</p>
    </>
  );
}
