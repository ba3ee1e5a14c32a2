import type { JSX } from "preact";
import type { Case } from "../engine/protocol";
import { useOperation, useShareChoices } from "../state";
import { CopyButton, Problem, payloadText } from "../ui";

const NO_CASE: Case = { documents: [] };

/** The story of a link's selected call, as Markdown. It is written from the link, so it holds nothing that the link does not. */
export function WriteUp({ link, platform }: { link: string; platform: string }): JSX.Element {
  const [{ note = "" }, choose] = useShareChoices();
  const { result, payload, error, pending } = useOperation("writeUp", { link, platform, note }, NO_CASE);
  const markdown = result ? payloadText(payload) : "";
  return (
    <div class="share-field" aria-busy={pending}>
      <label>
        <span class="section-title">Your note</span>
        <textarea
          class="input"
          rows={2}
          value={note}
          onInput={(event) => choose({ note: event.currentTarget.value })}
        />
      </label>
      <Problem text={error} />
      <label>
        <span class="section-title">Write-up, in Markdown</span>
        <textarea class="input" readOnly rows={8} value={markdown} />
      </label>
      <p>
        <CopyButton text={markdown} disabled={pending || !markdown}>
          Copy write-up
        </CopyButton>
      </p>
    </div>
  );
}
