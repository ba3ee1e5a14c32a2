import "../ui";
import { signal } from "@preact/signals";
import { render } from "preact";
import type { CaseDocument, Engine } from "../engine/protocol";
import { quote } from "../ui";
import { blockTexts } from "./blocks";
import { Embed } from "./Embed";
import { openEmbed } from "./open";

let sheet: CSSStyleSheet | undefined;

/** Puts the live example in place of an element's blocks, and returns what takes it away again. */
export function mount(element: HTMLElement, engine: Engine, style: string): () => void {
  const root = element.shadowRoot as ShadowRoot;
  if (!sheet) {
    // A constructed sheet needs nothing of the host's Content-Security-Policy.
    sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  const sources = attributes.src?.split(/\s+/).filter(Boolean) ?? [];
  const opening = Promise.all(sources.map(fetchSource)).then((files) =>
    openEmbed(engine, attributes, blockTexts(element), files),
  );

  const container = document.createElement("div");
  const probe = Object.assign(document.createElement("span"), { className: "embed-probe" });
  root.replaceChildren(probe, container);
  const theme = signal(attributes.theme ?? themeAround(probe));
  // The probe takes the host's text colour, so whatever switches the host's theme ends a transition here.
  probe.addEventListener("transitionend", () => {
    theme.value = attributes.theme ?? themeAround(probe);
  });

  const page = new URL(attributes.page ?? "index.html", attributes.page ? document.baseURI : import.meta.url);
  render(
    <Embed
      engine={engine}
      opening={opening}
      page={page.href}
      theme={theme}
      isReadOnly={"readonly" in attributes}
      meanwhile={<slot />}
    />,
    container,
  );
  return () => {
    render(null, container);
    root.replaceChildren(document.createElement("slot"));
  };
}

/** Light text means a dark page. */
function themeAround(probe: HTMLElement): string {
  probe.style.outlineColor = `lch(from ${getComputedStyle(probe).color} l 0 0)`;
  return Number.parseFloat(getComputedStyle(probe).outlineColor.slice("lch(".length)) > 55 ? "dark" : "light";
}

async function fetchSource(address: string): Promise<CaseDocument> {
  const url = new URL(address, document.baseURI);
  if (url.origin !== location.origin) throw new Error(`\`src\` must be on this site, and ${quote(address)} is not.`);
  const response = await fetch(url, { mode: "same-origin" }).catch(() => undefined);
  if (!response?.ok) {
    const cause = response ? `the site answers ${response.status}` : "the browser or the site’s policy refuses it";
    throw new Error(`${quote(address)} could not be fetched: ${cause}.`);
  }
  return { name: address, blob: await response.blob() };
}
