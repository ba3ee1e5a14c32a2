import type { JSX } from "preact";
import { useWorkbench } from "../state";
import { Callout, Headline, Message, quote, toneOf } from "../ui";
import { DocumentCards } from "./Findings";
import { Waiting } from "./Waiting";

export function CheckTool(): JSX.Element {
  const workbench = useWorkbench();
  const { result, subject, error, pending } = workbench.check.value;
  if (!result) return <Waiting error={error} />;

  const kinds = workbench.catalog.value?.kinds ?? [];
  const schema = subject?.view?.schema;
  return (
    <>
      <Headline text={result.headline} tone={toneOf(result.findings)} pending={pending} />
      {schema && (
        <Callout>
          <Message text={`Checked against ${quote(schema)}, in place of the built-in schemas. `} />
          <button type="button" class="link" onClick={() => workbench.setView({ schema: undefined })}>
            Use the built-in ones
          </button>
        </Callout>
      )}
      <DocumentCards
        report={result}
        subject={subject}
        aside={({ kind }) => kinds.find(({ id }) => id === kind)?.label}
      />
    </>
  );
}
