import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { DocumentReport } from "../engine/protocol";
import { HIDDEN_CHARACTER, spellOut } from "../ui";

const JSON_LANGUAGE = json();
const YAML_LANGUAGE = yaml();

export function languageFor(syntax: DocumentReport["syntax"] | undefined): Extension {
  return syntax === "yaml" || syntax === "markdown" ? YAML_LANGUAGE : JSON_LANGUAGE;
}

/** What an empty document asks for. */
export function promptFor(kind: string | undefined): Extension {
  const wanted = kind === "schema" ? "a JSON Schema" : "a policy, an event log, a link or any JSON";
  return placeholder(`Paste ${wanted}. Or drop files here.`);
}

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-literal)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--text-muted)" },
]);

const hiddenCharacters = highlightSpecialChars({
  specialChars: HIDDEN_CHARACTER,
  render: (code, description) =>
    Object.assign(document.createElement("span"), {
      className: "hidden-character",
      textContent: spellOut(code),
      title: description ?? "Invisible character",
    }),
});

/** Deeper lines hang no further, so that their text keeps some room. */
const MAX_HANG = 16;

const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    add(from, from, Decoration.line({ attributes: { style: `--indent: ${Math.min(to - from, MAX_HANG)}ch` } }));
    if (to - from <= MAX_HANG) add(from, to, Decoration.mark({ class: "code-indent" }));
  },
});

/** Tells the style each line's indentation, so that what wraps hangs under the line's own start. */
const hangingLines = ViewPlugin.define(
  (view) => ({
    marks: indents.createDeco(view),
    update(update) {
      if (update.docChanged || update.viewportChanged) this.marks = indents.createDeco(update.view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** How code looks, whether or not it can be edited. The rest of it is in editor.css. */
export const reading: Extension = [
  lineNumbers(),
  hiddenCharacters,
  syntaxHighlighting(colours),
  EditorView.lineWrapping,
  hangingLines,
  EditorView.contentAttributes.of({ tabindex: "0" }),
];

/** Tab is left unbound, so that it moves the focus on. */
export const editing: Extension = [
  lintGutter(),
  reading,
  history(),
  drawSelection(),
  highlightActiveLineGutter(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
];
