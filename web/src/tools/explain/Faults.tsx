import type { JSX } from "preact";
import { useWorkbench } from "../../state";
import { Button, Callout, count, Icon, Message, PlaceLink, quote, TONE_ICONS, toneOf } from "../../ui";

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

  const faults = ["error", "warning"].flatMap((wanted) =>
    (result?.findings ?? []).filter(({ severity, file }) => severity === wanted && file !== workbench.baseline.value),
  );
  if (faults.length === 0) return null;
  return (
    <ul class={`faults tone-${toneOf(faults)}`} aria-label="Errors and warnings">
      {faults.slice(0, SHOWN).map((finding, index) => {
        const { severity, message, fix } = finding;
        const tone = toneOf([finding]);
        return (
          <li key={index} class={`fault tone-${tone}`}>
            <Icon name={TONE_ICONS[tone]} />
            <p>
              <span class="visually-hidden">{severity}: </span>
              <Message text={message} /> <PlaceLink place={finding} />
            </p>
            {fix && workbench.canFix(fix) && (
              <Button icon="fix" onClick={() => workbench.applyFix(fix)}>
                <Message text={fix.title} />
              </Button>
            )}
          </li>
        );
      })}
      {faults.length > SHOWN && (
        <li class="faults-more">
          <button type="button" class="link" onClick={() => workbench.setView({ tool: "check" })}>
            See {count(faults.length - SHOWN, "more fault")} in Check
          </button>
        </li>
      )}
    </ul>
  );
}
