// The page as one example in an iframe: `index.html?embed#LINK`.

import { signal } from "@preact/signals";
import { render } from "preact";
import type { Engine } from "../engine/protocol";
import { Embed } from "./Embed";
import { openEmbed } from "./open";

export function isFrame(): boolean {
  return new URLSearchParams(location.search).has("embed");
}

export function showFrame(engine: Engine, container: HTMLElement): void {
  const options = Object.fromEntries(new URLSearchParams(location.search));
  const show = (): void =>
    render(
      <main>
        <h1 class="visually-hidden">Permlens</h1>
        <Embed
          key={location.hash}
          engine={engine}
          opening={openEmbed(engine, { ...options, link: location.hash })}
          page={location.href.replace(/[?#].*/, "")}
          theme={signal(options.theme)}
          isReadOnly={"readonly" in options}
        />
      </main>,
      container,
    );
  show();
  addEventListener("hashchange", show);
  // The host may be on any origin, and a height tells it nothing of what was typed.
  new ResizeObserver(() => {
    const height = Math.ceil(container.getBoundingClientRect().height);
    if (container.querySelector(".embed:not(.embed-opening)"))
      parent.postMessage({ type: "permlens:height", height }, "*");
  }).observe(container);
}
