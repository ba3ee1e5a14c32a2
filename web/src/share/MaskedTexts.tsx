import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Case } from "../engine/protocol";
import { useWorkbench } from "../state";
import { byteSize, CopyButton, Tabs, UserText, visible } from "../ui";
import type { MaskOptions, MaskPreview } from "./operations";
import { SaveButton } from "./SaveButton";

interface MaskedTextsProps {
  preview: MaskPreview;
  subject: Case;
  options: MaskOptions;
  stale: boolean;
}

export function MaskedTexts({ preview, subject, options, stale }: MaskedTextsProps): JSX.Element | null {
  const workbench = useWorkbench();
  const panel = useId();
  const [chosen, setChosen] = useState(workbench.documents.value.indexOf(workbench.active.value));
  const tabs = [...preview.documents, ...(preview.context ? [preview.context] : [])].map((text, id) => ({
    ...text,
    id,
  }));
  const shown = tabs[chosen] ?? tabs[0];

  // Each text opens at its first placeholder.
  const scroller = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const first = scroller.current?.querySelector("mark")?.offsetTop ?? 0;
    scroller.current?.scrollTo(0, first > scroller.current.clientHeight - 40 ? first - 80 : 0);
  }, [chosen]);

  if (!shown) return null;
  const source = subject.documents[shown.id];
  return (
    <div class="card" aria-busy={stale}>
      <div class="pane-head">
        <Tabs
          label="Masked texts"
          panel={panel}
          tabs={tabs}
          selected={shown}
          content={({ name }) => visible(name)}
          onSelect={({ id }) => setChosen(id)}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre ref={scroller} id={panel} class="share-text" role="tabpanel" aria-label={visible(shown.name)} tabIndex={0}>
        {shown.parts.map((part, index) => (index % 2 ? <mark>{part}</mark> : <UserText text={part} />))}
      </pre>
      <div class="share-text-foot row">
        <span class="share-detail spacer">
          {shown.cut ? `The start of ${byteSize(shown.size)}. All of it is masked.` : byteSize(shown.size)}
        </span>
        {source && !shown.cut && (
          <CopyButton text={() => shown.parts.join("")} disabled={stale}>
            Copy text
          </CopyButton>
        )}
        {source && (
          <SaveButton
            fileName={`masked-${shown.name}`}
            operation="maskedText"
            subject={subject}
            params={{ ...options, document: source.name }}
            disabled={stale}
          >
            Download
          </SaveButton>
        )}
      </div>
    </div>
  );
}
