import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Compartment, EditorState, type StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Draft, isPlaceholder, useWorkbench } from "../state";
import { visible } from "../ui";
import { rangeOf, toDiagnostic } from "./diagnostics";
import { editing, languageFor, promptFor } from "./extensions";
import { help } from "./help";
import { exactText, keepLineBreaks, setSource, withPlainLineBreaks } from "./lineBreaks";
import { useUndoKeys } from "./undoKeys";

/** What a paste would replace. An empty document counts as `all`. */
export type PasteTarget = "cursor" | "part" | "all";

/** Returns true to keep pasted or dropped text out of the editor. `insert` puts it in after all, at any later time. */
export type PasteHandler = (text: string, target: PasteTarget, insert: () => void) => boolean;

/** What a document keeps while another one is shown: its undo history, selection and scroll position. */
export interface Parked {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

interface EditorProps {
  /** Must be the same document for as long as the editor is mounted. */
  draft: Draft;
  parked: Map<number, Parked>;
  onPaste?: PasteHandler;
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

/** A fix or a format arrives as new text, and becomes one step of the undo history. */
function showText(view: EditorView, text: string): void {
  if (exactText(view.state) === text) return;
  view.dispatch({
    changes: difference(view.state.doc.toString(), withPlainLineBreaks(text)),
    effects: setSource.of(text),
    userEvent: "outside",
    annotations: isolateHistory.of("full"),
  });
}

export function Editor({ draft, parked, onPaste }: EditorProps): JSX.Element {
  const workbench = useWorkbench();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const { id, name, kind, text = "" } = draft;
  useUndoKeys(host, editor);

  useLayoutEffect(() => {
    // A document that was changed before it was first shown starts from its earlier text, to have that to undo.
    const firstText = draft.earlier?.at(-1)?.text ?? text;
    const offer = (view: EditorView, pasted: string, target: PasteTarget): boolean | undefined =>
      onPaste?.(pasted, target, () => view.dispatch(view.state.replaceSelection(pasted), { userEvent: "input.paste" }));
    const extensions = [
      help(workbench, id),
      editing,
      keepLineBreaks(firstText),
      settings.of([]),
      EditorState.readOnly.of(Boolean(workbench.embedding?.isReadOnly)),
      EditorView.domEventHandlers({
        paste: (event, view) => offer(view, event.clipboardData?.getData("text/plain") ?? "", pasteTarget(view.state)),
        drop(event, view) {
          const { state } = view;
          const dropped = event.dataTransfer?.getData("text/plain") ?? "";
          const isMove = dropped === state.sliceDoc(state.selection.main.from, state.selection.main.to);
          return !isMove && offer(view, dropped, state.doc.length === 0 ? "all" : "cursor");
        },
      }),
      EditorView.updateListener.of(({ state, transactions }) => {
        // An undo may change nothing but the line breaks.
        const isEdit = (change: Transaction): boolean =>
          change.docChanged || change.effects.some((effect) => effect.is(setSource));
        if (!transactions.some(isEdit) || transactions.some((change) => change.isUserEvent("outside"))) return;
        workbench.updateDocument(id, { text: exactText(state), earlier: undefined });
      }),
    ];
    const view = new EditorView({
      parent: host.current as HTMLElement,
      state: parked.get(id)?.state ?? EditorState.create({ doc: firstText, extensions }),
      scrollTo: parked.get(id)?.scroll,
    });
    // An empty tab may have taken a file while another was on show. An undo has to stop at that file's text.
    if (view.state.doc.length === 0) showText(view, firstText);
    editor.current = view;
    return () => {
      parked.set(id, { state: view.state, scroll: view.scrollSnapshot() });
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => showText(editor.current as EditorView, text), [text]);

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
