import "../ui";
import { signal } from "@preact/signals";
import { render } from "preact";
import type { CaseDocument, Engine } from "../engine/protocol";
import { quote } from "../ui";
import { blockTexts } from "./blocks";
import { Embed } from "./Embed";
import { openEmbed } from "./open";

let sheet: CSSStyleSheet | undefined;

/** These say nothing of what the example holds. */
const PRESENTATION = /^(theme|class|style|id|title|hidden|inert|tabindex|data-.*|aria-.*)$/;

export interface Mounted {
  /** Follows the element as it is now. Edits are kept unless it has become another example. */
  refresh(): void;
  unmount(): void;
}

/** Puts the live example in place of an element's blocks. */
export function mount(element: HTMLElement, engine: Engine, style: string): Mounted {
  const root = element.shadowRoot as ShadowRoot;
  if (!sheet) {
    // A constructed sheet needs nothing of the host's Content-Security-Policy.
    sheet = new CSSStyleSheet();
    sheet.replaceSync(style);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  const container = document.createElement("div");
  for (const type of ["keydown", "keypress", "keyup"] as const) container.addEventListener(type, keepFromHost);
  const probe = Object.assign(document.createElement("span"), { className: "embed-probe" });
  root.replaceChildren(probe, container);

  const theme = signal<string | undefined>(undefined);
  let shown = "";
  const refresh = (): void => {
    const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    theme.value = attributes.theme || themeAround(probe);
    const blocks = blockTexts(element);
    const example = JSON.stringify([Object.entries(attributes).filter(([name]) => !PRESENTATION.test(name)), blocks]);
    if (example === shown) return;
    shown = example;
    const sources = attributes.src?.split(/\s+/).filter(Boolean) ?? [];
    render(
      <Embed
        key={example}
        engine={engine}
        opening={Promise.all(sources.map(fetchSource)).then((files) => openEmbed(engine, attributes, blocks, files))}
        page={fullTool(attributes.page)}
        theme={theme}
        isReadOnly={"readonly" in attributes}
        meanwhile={element.textContent.trim() ? <slot /> : undefined}
      />,
      container,
    );
  };
  refresh();
  // The probe takes the host's text colour, so whatever switches the host's theme ends a transition here.
  probe.addEventListener("transitionend", refresh);
  // A single-page docs site reuses an element for the next page's example.
  const changes = new MutationObserver(refresh);
  changes.observe(element, { attributes: true, childList: true, characterData: true, subtree: true });

  return {
    refresh,
    unmount() {
      changes.disconnect();
      render(null, container);
      root.replaceChildren(document.createElement("slot"));
    },
  };
}

/** A host cannot see that a key goes to a field in here, and would take it for a shortcut: in MkDocs, `n` turns the page. */
function keepFromHost(event: KeyboardEvent): void {
  if (event.key !== "Escape" && event.key !== "Tab") event.stopPropagation();
}

/** An address that makes no sense is left for the engine to refuse, when the reader opens it. */
function fullTool(page: string | undefined): string {
  if (!page) return new URL("index.html", import.meta.url).href;
  return URL.canParse(page, document.baseURI) ? new URL(page, document.baseURI).href : page;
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
