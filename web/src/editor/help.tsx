// Completion and hover text. The engine knows what to say, and this file when to ask and how to show it.

import "./help.css";
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  type Command,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  showTooltip,
  type Tooltip,
} from "@codemirror/view";
import { render } from "preact";
import type { Case, Completions, Option } from "../engine/protocol";
import type { Workbench } from "../state";
import { Message, visible } from "../ui";
import { rangeOf } from "./diagnostics";

/** A longer text is most likely a log, where help comes only when a key asks for it. */
const UNASKED_LENGTH = 200_000;

/** The help for one document of a workbench. */
export function help(workbench: Workbench, id: number): Extension {
  /** Gives nothing where the engine fails, which the check reports. */
  async function ask<Name extends "complete" | "hover">(
    operation: Name,
    state: EditorState,
    position: number,
    signal?: AbortSignal,
  ) {
    const subject: Case = workbench.subject.peek();
    const document = workbench.documents.peek().find((draft) => draft.id === id)?.name ?? "";
    const { number, from } = state.doc.lineAt(position);
    const cursor = { document, line: number, column: [...state.sliceDoc(from, position)].length + 1 };
    const reply = await workbench.engine.call(operation, subject, cursor, signal).catch(() => undefined);
    return reply?.result;
  }

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    if (state.readOnly) return null;
    if (!explicit && (state.doc.length > UNASKED_LENGTH || !context.matchBefore(/[\w"'.(]$/))) return null;
    const stale = new AbortController();
    context.addEventListener("abort", () => stale.abort(), { onDocChange: true });
    const found = await ask("complete", state, pos, stale.signal);
    if (!found?.options.length) return null;
    return {
      from: pos - found.typed.length,
      options: found.options.map((option) => toCompletion(option, found)),
      // A word that is typed out in full is asked about again, so that Enter is not taken for a choice.
      validFor: (typed) => /^[\w.-]+$/.test(typed) && !found.options.some(({ label }) => label === typed),
    };
  }

  async function describe({ state }: EditorView, position: number): Promise<Description | null> {
    const found = await ask("hover", state, position);
    if (!found?.message) return null;
    const { from, to } = rangeOf(state.doc, found);
    const { message } = found;
    return { pos: from, end: to, above: true, message, create: () => ({ dom: note(message) }) };
  }

  async function describeAtPointer(view: EditorView, position: number): Promise<Description | null> {
    const tooltip = view.state.doc.length > UNASKED_LENGTH ? null : await describe(view, position);
    const isShown = tooltip?.pos === view.state.field(description)?.pos;
    return isShown ? null : tooltip;
  }

  const describeAtCursor: Command = (view) => {
    const { doc, selection } = view.state;
    describe(view, selection.main.head).then((tooltip) => {
      if (view.state.doc !== doc || !view.state.selection.eq(selection)) return;
      const spoken = EditorView.announce.of(tooltip?.message ?? "There is no description here.");
      view.dispatch({ effects: [setDescription.of(tooltip), closeHoverTooltips, spoken] });
    });
    return true;
  };

  return [
    autocompletion({
      override: [complete],
      icons: false,
      // Among equal matches the engine's order stands: required keys first, then as the schema has them.
      compareCompletions: () => 0,
      // help.css places the description.
      positionInfo: () => ({}),
    }),
    hoverTooltip(describeAtPointer, { hideOnChange: true }),
    tabStopForLongList,
    description,
    keymap.of([
      { key: "F1", run: describeAtCursor },
      { key: "Escape", run: closeDescription },
    ]),
  ];
}

function toCompletion(option: Option, { quote, rest }: Completions): Completion {
  const { label, description, isRequired, before, after = "", continues } = option;
  return {
    label: visible(label),
    detail: isRequired ? "required" : undefined,
    info: description && (() => note(description)),
    apply(view, completion, from, to) {
      const start = from - quote.length;
      view.dispatch({
        changes: { from: start, to: to + rest.length, insert: before + after },
        selection: { anchor: start + before.length },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
        scrollIntoView: true,
      });
      if (continues) startCompletion(view);
    },
  };
}

/** A list that scrolls must be able to take the focus, and CodeMirror has no option for that. */
const tabStopForLongList = EditorView.updateListener.of(({ view }) => {
  const list = view.dom.querySelector<HTMLElement>(".cm-tooltip-autocomplete > ul");
  if (list) list.tabIndex = list.scrollHeight > list.clientHeight ? 0 : -1;
});

function note(message: string): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "editor-help" });
  render(<Message text={message} />, element);
  return element;
}

type Description = Tooltip & { message: string };

const setDescription = StateEffect.define<Description | null>();

/** The description that F1 asked for. It stays until the cursor moves. */
const description = StateField.define<Description | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setDescription)) return effect.value;
    return docChanged || selection ? null : shown;
  },
  provide: (field) => [
    showTooltip.from(field),
    EditorView.focusChangeEffect.of((_, isFocused) => (isFocused ? null : setDescription.of(null))),
  ],
});

const closeDescription: Command = (view) => {
  if (!view.state.field(description)) return false;
  view.dispatch({ effects: setDescription.of(null) });
  return true;
};
