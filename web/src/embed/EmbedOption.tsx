import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWorkbench } from "../state";
import { Checkbox, CopyButton } from "../ui";
import { Embed } from "./Embed";
import { openEmbed } from "./open";

const SAMPLE_PAGE = "https://docs.example.com/permlens/";
/** In pixels: room for a line or two that wrap differently on the host. */
const FRAME_SLACK = 40;
const MIN_FRAME_HEIGHT = 400;

function attribute(value: string): string {
  return `"${value.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;
}

/** The two ways to put a link's case into a docs page, and how it will look there. */
export function EmbedOption({ link }: { link: string }): JSX.Element {
  const { engine } = useWorkbench();
  const [isReadOnly, setReadOnly] = useState(false);
  const opening = useMemo(() => openEmbed(engine, { link }), [link]);
  // A wiki that runs no script cannot size the frame, so the snippet is as tall as the preview.
  const preview = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(0);
  useEffect(() => {
    const sizes = new ResizeObserver(() => setHeight(preview.current?.offsetHeight ?? 0));
    if (preview.current) sizes.observe(preview.current);
    return () => sizes.disconnect();
  }, []);

  const [base, fragment] = link.split("#");
  const page = new URL(base || SAMPLE_PAGE);
  const script = new URL("permlens.js", page).href;
  const isBeside = /\/(index\.html)?$/.test(page.pathname);
  const options = `${isBeside ? "" : ` page=${attribute(page.href)}`}${isReadOnly ? " readonly" : ""}`;
  const frame = `${page.href}${page.search ? "&" : "?"}embed${isReadOnly ? "&readonly" : ""}#${fragment}`;
  return (
    <div class="stack">
      {!base && <p class="share-detail">Give the page’s address above, or put yours in place of {SAMPLE_PAGE}.</p>}
      <Checkbox label="Read-only" checked={isReadOnly} onChange={setReadOnly} />
      <Snippet
        name="Element"
        help="For a site that hosts permlens.js beside the page."
        text={`<script type="module" src=${attribute(script)}></script>\n<perm-lens${options} link="#${fragment}"></perm-lens>`}
      />
      <Snippet
        name="Frame"
        help="For a wiki that allows only an iframe."
        text={`<iframe title="Permlens example" sandbox="allow-scripts" width="100%" height="${Math.max(height + FRAME_SLACK, MIN_FRAME_HEIGHT)}" style="border: 0" src=${attribute(frame)}></iframe>`}
      />
      <section class="share-field" aria-label="Preview">
        <h3 class="section-title">Preview</h3>
        <div ref={preview}>
          <Embed key={link} engine={engine} opening={opening} page={base ?? ""} isReadOnly={isReadOnly} />
        </div>
      </section>
    </div>
  );
}

function Snippet({ name, help, text }: { name: string; help: string; text: string }): JSX.Element {
  return (
    <div class="share-field">
      <div class="row">
        <span class="section-title">{name}</span>
        <span class="share-detail">{help}</span>
        <span class="spacer" />
        <CopyButton text={text}>Copy {name.toLowerCase()}</CopyButton>
      </div>
      <textarea
        class="input"
        aria-label={name}
        readOnly
        rows={3}
        value={text}
        onFocus={(e) => e.currentTarget.select()}
      />
    </div>
  );
}
