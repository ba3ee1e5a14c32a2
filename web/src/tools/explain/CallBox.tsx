import type { JSX } from "preact";
import type { Advised, PolicyCall } from "../../engine/protocol";
import { type Outcome, useWorkbench } from "../../state";
import { Message, Problem, UserText } from "../../ui";
import { DecisionView } from "../decision";
import { PinButton } from "../pins";
import { Changes, Modes } from "./Advice";
import { Elsewhere } from "./Callers";
import { Fields } from "./Fields";
import type { ModeLook } from "./modeLook";

function fieldsOf({ input }: PolicyCall): [string, string][] {
  const members = typeof input === "object" && input ? Object.entries(input) : [];
  return members.map(([name, value]) => [name, value && typeof value === "string" ? value : JSON.stringify(value)]);
}

interface CallBoxProps {
  platform: string;
  hint?: string;
  answer: Outcome<Advised>;
  look: ModeLook;
}

/** A call to try against the policy, how it was read, and its decision. */
export function CallBox({ platform, hint, answer, look }: CallBoxProps): JSX.Element {
  const workbench = useWorkbench();
  const { call = "" } = workbench.view.value;
  const { result, subject, error, pending } = answer;
  // Naming the panel keeps it on show when the call is cleared.
  const onInput = (text: string): void => workbench.setView({ call: text || undefined, panel: `${platform}/policy` });
  return (
    <div>
      <label class="explain-field">
        <span class="section-title">Try a call</span>
        <textarea
          class="input text-box"
          rows={1}
          value={call}
          placeholder={hint}
          spellcheck={false}
          autocapitalize="off"
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </label>
      <div class="call-answer" aria-live="polite" aria-busy={pending}>
        <Problem text={error} />
        {result && (
          <div class="card">
            <DecisionView decision={result} isHeadlined={!result.headline && !workbench.embedding?.isBrief} />
            {result.notes?.map((note) => (
              <p key={note} class="call-note">
                <Message text={note} />
              </p>
            ))}
            {result.elsewhere && <Elsewhere others={result.elsewhere} />}
            {result.modes && <Modes modes={result.modes} look={look} />}
            {result.changes && !workbench.embedding?.isReadOnly && (
              <Changes changes={result.changes} subject={subject} />
            )}
            <div class="call-read">
              <p>
                <span class="muted">Read as </span>
                <code class="tool-name">
                  <UserText text={result.call.tool} />
                </code>
              </p>
              <Fields fields={fieldsOf(result.call)} />
              <PinButton platform={platform} call={call} />
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
