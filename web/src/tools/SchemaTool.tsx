import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CodeView } from "../editor/CodeView";
import type { DocumentReport } from "../engine/protocol";
import { useOperation, useWorkbench } from "../state";
import {
  Button,
  CopyButton,
  Dialog,
  download,
  Headline,
  Message,
  payloadText,
  quote,
  Select,
  toneOf,
  visible,
} from "../ui";
import { DocumentCards } from "./Findings";
import { Waiting } from "./Waiting";

export function SchemaTool(): JSX.Element {
  const workbench = useWorkbench();
  const [reading, setReading] = useState<string>();
  const { result, subject, error, pending } = workbench.check.value;
  const chosen = workbench.view.value.schema;
  const custom = subject?.view?.schema;
  const validated = result?.documents.some(({ schema }) => schema);

  const schemas = workbench.documents.value.filter(
    ({ name }) =>
      name === chosen || result?.documents.some((report) => report.name === name && report.kind === "schema"),
  );
  const aside = ({ name, schema, kind }: DocumentReport): JSX.Element => {
    if (name === custom) return <>The schema</>;
    if (!schema) return <>{kind === "schema" ? "Not in use" : "Not validated"}</>;
    if (custom) return <Message text={`Against ${quote(custom)}`} />;
    return (
      <button type="button" class="link" title="Read this built-in schema" onClick={() => setReading(name)}>
        {schema}
      </button>
    );
  };

  return (
    <>
      {!result ? (
        <Waiting error={error} />
      ) : validated || result.findings.length > 0 ? (
        <Headline text={result.headline} tone={toneOf(result.findings)} pending={pending} />
      ) : (
        <Headline
          text={
            custom
              ? "Add a document to validate against this schema."
              : "No built-in schema applies. Paste one to validate against."
          }
          pending={pending}
        />
      )}
      <div class="row">
        <Select
          label="Validate against"
          value={chosen ?? ""}
          choices={[
            { id: "", label: "Each kind’s built-in schema" },
            ...schemas.map(({ name }) => ({ id: name, label: visible(name) })),
          ]}
          onChange={(name) => workbench.chooseSchema(name || undefined)}
        />
        <Button icon="plus" onClick={() => workbench.focus(workbench.addDocument({ kind: "schema" }))}>
          Paste a schema
        </Button>
      </div>
      {result && <DocumentCards report={result} subject={subject} aside={aside} />}
      {reading && <BuiltinSchema document={reading} onClose={() => setReading(undefined)} />}
    </>
  );
}

function BuiltinSchema({ document, onClose }: { document: string; onClose(): void }): JSX.Element {
  const { result, payload, error } = useOperation("builtinSchema", { document });
  const text = payloadText(payload);
  const footer = result && (
    <>
      <CopyButton text={text} />
      <Button icon="download" onClick={() => download(result.name, text)}>
        Download
      </Button>
    </>
  );
  return (
    <Dialog title={result?.name ?? "Built-in schema"} onClose={onClose} footer={footer}>
      {result ? <CodeView label="Schema text" text={text} /> : <Waiting error={error} />}
    </Dialog>
  );
}
