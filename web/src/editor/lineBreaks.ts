// The editor knows one kind of line break, and a file may have another. This keeps the file's own.

import { invertedEffects } from "@codemirror/commands";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { lineBreakOf } from "../state/text";

/** Goes with each text that comes from outside the editor. An undo brings back the one before. */
export const setSource = StateEffect.define<string>();

const source = StateField.define<string>({
  create: () => "",
  update: (text, { effects }) => effects.findLast((effect) => effect.is(setSource))?.value ?? text,
});

export function keepLineBreaks(text: string): Extension {
  return [
    source.init(() => text),
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setSource)) ? [setSource.of(startState.field(source))] : [],
    ),
  ];
}

/** A text as the editor holds it. */
export function withPlainLineBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** The editor's text with its source's line breaks. While it is unchanged, it is the source to the byte. */
export function exactText(state: EditorState): string {
  const original = state.field(source);
  const text = state.doc.toString();
  return text === withPlainLineBreaks(original) ? original : text.replaceAll("\n", lineBreakOf(original));
}
