// The <perm-lens> element. Until it scrolls into view it is only its code blocks, and nothing else is loaded.

import type { Engine } from "../engine/protocol";
import { adoptStrayBlocks } from "./blocks";

const TAG = "perm-lens";

export function defineElement(engine: () => Engine, style: string): void {
  if (customElements.get(TAG)) return;

  const watcher = new IntersectionObserver(async (entries) => {
    const seen = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target as PermLens);
    for (const element of seen) watcher.unobserve(element);
    if (seen.length === 0) return;
    const { mount } = await import("./mount");
    for (const element of seen) {
      if (element.isConnected) element.unmount ??= mount(element, engine(), style);
    }
  });

  class PermLens extends HTMLElement {
    unmount?: () => void;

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
        if (!this.unmount) watcher.observe(this);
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
        this.unmount?.();
        this.unmount = undefined;
      });
    }
  }

  customElements.define(TAG, PermLens);
}
