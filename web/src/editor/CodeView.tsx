import "./editor.css";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DocumentReport } from "../engine/protocol";
import { languageFor, reading } from "./extensions";

interface CodeViewProps {
  label: string;
  text: string;
  syntax?: DocumentReport["syntax"];
}

/** Highlighted text that can be read and selected, and not changed. */
export function CodeView({ label, text, syntax }: CodeViewProps): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const viewer = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const attributes = EditorView.contentAttributes.of({ "aria-label": label });
    const view = new EditorView({
      parent: host.current as HTMLElement,
      extensions: [reading, languageFor(syntax), EditorState.readOnly.of(true), attributes],
    });
    viewer.current = view;
    return () => view.destroy();
  }, [label, syntax]);

  useLayoutEffect(() => {
    const view = viewer.current as EditorView;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }, [text, label, syntax]);

  return <div ref={host} class="code code-view card" />;
}
