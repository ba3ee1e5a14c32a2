// Finds an element's code blocks in what docs tools make of Markdown. cmd/permlens/blocks.go does the same for tests.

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

/** Buttons, and the line numbers of Pygments, Rouge and Chroma. */
const DECORATION = "button, .linenos, .linenodiv, .lineno, .ln, .lnt, .gutter, .rouge-gutter";

export function blockTexts(parent: Element): string[] {
  return [...parent.children].flatMap((child) => {
    if (child.matches(DECORATION)) return [];
    if (child.localName !== "pre") return blockTexts(child);
    const text = appendText("", child.querySelector("code") ?? child);
    return text.trim() ? [text] : [];
  });
}

function appendText(before: string, node: Node): string {
  if (node instanceof Text) return before + node.data;
  if (!(node instanceof Element) || node.matches(DECORATION)) return before;
  const text = [...node.childNodes].reduce(appendText, before);
  const endsLine = node.localName === "br" || (node.localName === "div" && text !== "" && !text.endsWith("\n"));
  return endsLine ? `${text}\n` : text;
}
