import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Draft, isPlaceholder, useWorkbench } from "../state";
import { visible } from "../ui";
import { rangeOf, toDiagnostic } from "./diagnostics";
import { editing, languageFor, promptFor } from "./extensions";
import { help } from "./help";

/** What a paste would replace. An empty document counts as `all`. */
export type PasteTarget = "cursor" | "part" | "all";

/** What a document keeps while another one is shown: its undo history, selection and scroll position. */
export interface Parked {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

interface EditorProps {
  /** Must be the same document for as long as the editor is mounted. */
  draft: Draft;
  parked: Map<number, Parked>;
  /** Returns true to keep pasted or dropped text out of the editor. */
  onPaste?(text: string, target: PasteTarget): boolean;
}

const settings = new Compartment();

/** Each finding costs a walk along its line, which may be the whole text. */
const MAX_MARKS = 500;

function pasteTarget({ selection: { main }, doc }: EditorState): PasteTarget {
  if (main.to - main.from === doc.length) return "all";
  return main.empty ? "cursor" : "part";
}

/** One change that leaves the common start and end alone, and with them the cursor. */
function difference(before: string, after: string): ChangeSpec {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

export function Editor({ draft, parked, onPaste }: EditorProps): JSX.Element {
  const workbench = useWorkbench();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { id, name, kind, text = "" } = draft;

  useLayoutEffect(() => {
    const extensions = [
      help(workbench, id),
      editing,
      settings.of([]),
      EditorState.readOnly.of(Boolean(workbench.embedding?.isReadOnly)),
      EditorView.domEventHandlers({
        paste: (event, view) => onPaste?.(event.clipboardData?.getData("text/plain") ?? "", pasteTarget(view.state)),
        drop(event, { state }) {
          const dropped = event.dataTransfer?.getData("text/plain") ?? "";
          const isMove = dropped === state.sliceDoc(state.selection.main.from, state.selection.main.to);
          return !isMove && onPaste?.(dropped, state.doc.length === 0 ? "all" : "cursor");
        },
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((change) => change.isUserEvent("outside"))) return;
        const before = workbench.documents.peek().find((other) => other.id === id)?.text;
        const lineBreak = before?.includes("\r\n") ? "\r\n" : "\n";
        workbench.updateDocument(id, { text: state.doc.sliceString(0, state.doc.length, lineBreak) });
      }),
    ];
    const view = new EditorView({
      parent: host.current as HTMLElement,
      state: parked.get(id)?.state ?? EditorState.create({ doc: text, extensions }),
      scrollTo: parked.get(id)?.scroll,
    });
    editor.current = view;
    return () => {
      parked.set(id, { state: view.state, scroll: view.scrollSnapshot() });
      view.destroy();
    };
  }, []);

  // A fix or a format arrives as new text, and becomes one step of the undo history.
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const [shown, wanted] = [view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    if (shown === wanted) return;
    view.dispatch({ changes: difference(shown, wanted), userEvent: "outside", annotations: isolateHistory.of("full") });
  }, [text]);

  const { result: report, subject } = workbench.check.value;
  const syntax = report?.documents.find((other) => other.name === name)?.syntax;
  useLayoutEffect(() => {
    const label = EditorView.contentAttributes.of({ "aria-label": `Text of ${visible(name)}` });
    editor.current?.dispatch({ effects: settings.reconfigure([languageFor(syntax), promptFor(kind), label]) });
  }, [name, kind, syntax]);

  // Until the check has caught up with the text, the editor moves the old marks along by itself.
  useLayoutEffect(() => {
    const view = editor.current as EditorView;
    const findings = report && !isPlaceholder(draft) ? workbench.checked(draft)?.findings : [];
    const marks = findings
      ?.slice(0, MAX_MARKS)
      .map((finding) => toDiagnostic(view.state.doc, finding, (fix) => workbench.applyFix(fix, subject)));
    if (marks) view.dispatch(setDiagnostics(view.state, marks));
  }, [report]);

  const place = workbench.revealing.value;
  useLayoutEffect(() => {
    if (place?.file !== name) return;
    const view = editor.current as EditorView;
    const { from, to } = rangeOf(view.state.doc, place);
    view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
    workbench.revealing.value = undefined;
  }, [place]);

  return <div ref={host} class="code editor" />;
}
