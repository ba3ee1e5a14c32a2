import type { JSX } from "preact";
import { CodeView } from "../editor/CodeView";
import { contentOf, type Draft, EDITABLE_SIZE, isBlank, useOperation, useWorkbench } from "../state";
import { Button, byteSize, Checkbox, CopyButton, download, Headline, payloadText, quote, Select, toneOf } from "../ui";
import { FindingList } from "./Findings";
import { Waiting } from "./Waiting";

const LAYOUTS = [
  { id: "2", label: "2 spaces", params: { indent: "  " } },
  { id: "4", label: "4 spaces", params: { indent: "    " } },
  { id: "tab", label: "Tabs", params: { indent: "\t" } },
  { id: "compact", label: "None (compact)", params: { compact: true } },
];

const PREVIEW_SIZE = 200_000;

export function FormatTool(): JSX.Element {
  const workbench = useWorkbench();
  const draft = workbench.active.value;
  const options = workbench.formatting.value;
  const setOptions = (change: Partial<typeof options>): void => {
    workbench.formatting.value = { ...options, ...change };
  };
  const { params } = LAYOUTS.find(({ id }) => id === options.layout) ?? {};
  const { result, payload, subject, error, pending } = useOperation(
    "format",
    isBlank(draft) ? undefined : { document: draft.name, ...params, sortKeys: options.sortKeys },
  );
  if (isBlank(draft)) return <Headline text={`${quote(draft.name)} is empty, so there is nothing to format.`} />;

  const failed = result && toneOf(result.findings) === "bad";
  const tone = failed ? "bad" : result?.changed ? "info" : "good";
  const output = !failed && payload?.length ? payload : undefined;
  const syntax = workbench.report.value?.documents.find(({ name }) => name === draft.name)?.syntax;
  return (
    <>
      {result ? <Headline text={result.headline} tone={tone} pending={pending} /> : <Waiting error={error} />}
      <div class="format-bar row">
        <div class="format-options row">
          <Select
            label="Indent"
            value={options.layout}
            choices={LAYOUTS}
            onChange={(layout) => setOptions({ layout })}
          />
          <Checkbox label="Sort keys" checked={options.sortKeys} onChange={(sortKeys) => setOptions({ sortKeys })} />
        </div>
        {output && <Actions draft={draft} output={output} changed={Boolean(result?.changed)} pending={pending} />}
      </div>
      {result && result.findings.length > 0 && (
        <div class="card">
          <FindingList findings={result.findings} subject={subject} />
        </div>
      )}
      {output && (
        <CodeView label="Formatted text" text={payloadText(output.subarray(0, PREVIEW_SIZE))} syntax={syntax} />
      )}
      {output && output.length > PREVIEW_SIZE && (
        <p class="muted">
          The preview shows the first {byteSize(PREVIEW_SIZE)} of {byteSize(output.length)}.
        </p>
      )}
    </>
  );
}

interface ActionsProps {
  draft: Draft;
  output: Uint8Array<ArrayBuffer>;
  changed: boolean;
  /** While true, `output` is of an earlier text or of another document. */
  pending: boolean;
}

function Actions({ draft, output, changed, pending }: ActionsProps): JSX.Element {
  const workbench = useWorkbench();
  const apply = (): void => {
    const after =
      output.length > EDITABLE_SIZE ? { text: undefined, blob: new Blob([output]) } : contentOf(payloadText(output));
    workbench.replaceContent(draft.id, after);
  };
  return (
    <div class="row">
      {Boolean(draft.earlier?.length) && (
        <Button variant="quiet" icon="back" onClick={() => workbench.undoReplacement(draft.id)}>
          Undo
        </Button>
      )}
      <Button icon="download" disabled={pending} onClick={() => download(draft.name, output)}>
        Download
      </Button>
      <CopyButton text={() => payloadText(output)} disabled={pending} />
      <Button variant="primary" disabled={pending || !changed} onClick={apply}>
        Apply
      </Button>
    </div>
  );
}
