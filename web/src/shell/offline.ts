// The page as it was served, for saving. It is made from the template and the page's own sources,
// never from what is on show, so nothing that went in can be in it.

import template from "../../index.html";

// CodeMirror adds a style element of its own later.
const style = document.querySelector("style")?.textContent;
const script = document.currentScript?.textContent;

export function pristinePage(): string {
  const policy = document.querySelector("meta[http-equiv]")?.getAttribute("content");
  const parts: Record<string, string | undefined> = {
    style,
    script,
    scriptHash: policy?.match(/sha256-[^']+/)?.[0],
    engine: document.getElementById("permlens-engine")?.textContent,
    notices: document.getElementById("permlens-notices")?.textContent,
  };
  return template.replace(/\{\{(\w+)\}\}/g, (_, name: string) => parts[name] ?? "");
}
