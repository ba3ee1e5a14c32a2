import type { JSX } from "preact";
import { useEntry, useOperation } from "../../state";
import { Button, Callout, CopyButton, Dialog, download, Message, Problem, payloadText, UserText } from "../../ui";

const FILE_NAME = "permlens.case.json";

/** Writes the pins as a case file that names each policy by its path in a repository. */
export function ExportDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [paths = {}, setPaths] = useEntry("exportPaths");
  const { result, payload, error, pending } = useOperation("pins.export", { paths });
  const refusal = error ?? result?.refusal;
  const text = payloadText(payload);
  const disabled = pending || !text;
  const footer = (
    <>
      <CopyButton text={text} disabled={disabled} />
      <Button variant="primary" icon="download" disabled={disabled} onClick={() => download(FILE_NAME, text)}>
        Save case file
      </Button>
    </>
  );
  return (
    <Dialog title="Export the pins as a test" onClose={onClose} footer={footer}>
      <p>
        <Message
          text={`Save the file at the root of your repository. \`permlens test ${FILE_NAME}\` then reads the policies at these paths, and exits 1 if a pin breaks.`}
        />
      </p>
      <div class="pin-paths">
        {result?.files.map(({ name, path }) => (
          <label key={name}>
            <span>
              <span class="muted">Path of </span>
              <UserText text={name} />
            </span>
            <input
              class="input"
              value={Object.hasOwn(paths, name) ? paths[name] : path}
              placeholder="Left out"
              spellcheck={false}
              autocapitalize="off"
              onInput={(event) => setPaths({ ...paths, [name]: event.currentTarget.value })}
            />
          </label>
        ))}
      </div>
      {refusal && (
        <Callout tone="bad">
          <Message text={refusal} />
        </Callout>
      )}
      {result?.warnings.map((warning) => (
        <Problem key={warning} text={warning} />
      ))}
      {text && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section class="card pin-file" aria-label="Case file" aria-busy={pending} tabIndex={0}>
          <pre>
            <UserText text={text} />
          </pre>
        </section>
      )}
    </Dialog>
  );
}
