import type { JSX } from "preact";
import type { ShareOptions } from "../engine/protocol";
import { useOperation, useShareChoices, useWorkbench } from "../state";
import { CopyButton, Problem, payloadText } from "../ui";

interface WriteUpProps {
  link: string;
  platform: string;
  /** Those that the link was made with. The note is masked by them too. */
  options: ShareOptions;
}

/** The story of a link's selected call, as Markdown. It holds only what the link does, and the masked note. */
export function WriteUp({ link, platform, options }: WriteUpProps): JSX.Element {
  const subject = useWorkbench().case.value;
  const [{ note = "" }, choose] = useShareChoices();
  const { result, payload, error, pending } = useOperation("writeUp", { ...options, link, platform, note }, subject);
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
        <CopyButton variant="primary" text={markdown} disabled={pending || !markdown}>
          Copy write-up
        </CopyButton>
      </p>
    </div>
  );
}
