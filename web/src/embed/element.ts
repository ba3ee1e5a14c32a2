// The <perm-lens> element. Until it scrolls into view it is only its code blocks, and nothing else is loaded.

import type { Engine } from "../engine/protocol";
import { adoptStrayBlocks } from "./blocks";
import type { Mounted } from "./mount";

const TAG = "perm-lens";

export function defineElement(engine: () => Engine, style: string): void {
  if (customElements.get(TAG)) return;

  const mounted = new WeakMap<Element, Mounted>();
  const watcher = new IntersectionObserver(async (entries) => {
    const seen = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target as PermLens);
    if (seen.length === 0) return;
    const { mount } = await import("./mount");
    for (const element of seen) {
      // While it was hidden or elsewhere, it may have missed a change of theme.
      mounted.get(element)?.refresh();
      if (element.isConnected && !mounted.has(element)) mounted.set(element, mount(element, engine(), style));
    }
  });

  class PermLens extends HTMLElement {
    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      const block = new CSSStyleSheet();
      block.replaceSync(":host { display: block; margin-block: 1em } :host([hidden]) { display: none }");
      root.adoptedStyleSheets = [block];
      root.append(document.createElement("slot"));
    }

    connectedCallback(): void {
      const watch = (): void => {
        adoptStrayBlocks(this);
        watcher.observe(this);
      };
      // An element is connected before its children are parsed.
      if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch, { once: true });
      else watch();
    }

    disconnectedCallback(): void {
      watcher.unobserve(this);
      // An element that only moves keeps its edits.
      queueMicrotask(() => {
        if (this.isConnected) return;
        mounted.get(this)?.unmount();
        mounted.delete(this);
      });
    }
  }

  customElements.define(TAG, PermLens);
}
