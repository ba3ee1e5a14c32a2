// Finds an element's code blocks in what docs tools make of Markdown. cmd/permlens/embeds.go does the same for tests.

/**
 * Python-Markdown puts each of the two tags in a paragraph of its own, so the browser closes the element at
 * once and leaves an empty paragraph where its end tag stood. This moves the blocks between them back in.
 */
export function adoptStrayBlocks(element: HTMLElement): void {
  const paragraph = element.parentElement;
  if (element.childElementCount > 0 || paragraph?.localName !== "p") return;
  const stray: Element[] = [];
  for (let next = paragraph.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.querySelector(element.localName)) return;
    if (next.matches("p:empty")) {
      element.append(...stray);
      next.remove();
      return;
    }
    stray.push(next);
  }
}

export function blockTexts(element: HTMLElement): string[] {
  return [...element.querySelectorAll("pre:not(.linenodiv pre)")].map((block) => {
    const copy = (block.querySelector("code") ?? block).cloneNode(true) as Element;
    for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
    return copy.textContent ?? "";
  });
}
