import type { JSX } from "preact";
import { useWorkbench } from "../../state";
import { Button, Callout, count, Icon, Message, PlaceLink, quote, TONE_ICONS, toneOf } from "../../ui";
import { fixAll, foldRepeats, worstFirst } from "../repeats";

const SHOWN = 2;

/** The check's worst findings, so that a faulty document is never explained as if it were sound. */
export function Faults(): JSX.Element | null {
  const workbench = useWorkbench();
  const { result, subject, error } = workbench.check.value;
  const schema = subject?.view?.schema;
  if (error || schema) {
    const why = error ?? `They are held against ${quote(schema ?? "")} in place of the built-in schemas.`;
    return (
      <Callout tone="warn">
        <Message text={`The documents may have faults that are not shown. ${why} `} />
        {schema && (
          <button type="button" class="link" onClick={() => workbench.setView({ schema: undefined })}>
            Use the built-in ones
          </button>
        )}
      </Callout>
    );
  }

  const faults = worstFirst(result?.findings ?? []).filter(
    ({ severity, file }) => severity !== "hint" && file !== workbench.baseline.value,
  );
  if (faults.length === 0) return null;
  const shown = foldRepeats(faults).slice(0, SHOWN);
  const left = faults.length - shown.flat().length;
  return (
    <ul class={`faults tone-${toneOf(faults)}`} aria-label="Errors and warnings">
      {shown.map((repeats, index) => {
        const [finding, ...others] = repeats;
        const { severity, message } = finding;
        const fix = (others.length > 0 && fixAll(repeats)) || finding.fix;
        const tone = toneOf([finding]);
        return (
          <li key={index} class={`fault tone-${tone}`}>
            <Icon name={TONE_ICONS[tone]} />
            <p>
              <span class="visually-hidden">{severity}: </span>
              <Message text={message} /> <PlaceLink place={finding} />
              {others.length > 0 && ` and ${count(others.length, "more place")}`}
            </p>
            {fix && workbench.canFix(fix) && (
              <Button icon="fix" onClick={() => workbench.applyFix(fix)}>
                <Message text={fix.title} />
              </Button>
            )}
          </li>
        );
      })}
      {left > 0 && (
        <li class="faults-more">
          <button type="button" class="link" onClick={() => workbench.setView({ tool: "check" })}>
            See {count(left, "more fault")} in Check
          </button>
        </li>
      )}
    </ul>
  );
}
