import { redo, undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useWorkbench, type Workbench } from "../state";

/** These have an undo of their own, or hide the document. */
const OWN_UNDO = "input:not([type=checkbox]), textarea, dialog";

/**
 * Makes Ctrl+Z reach the document on show from anywhere in its page or embedded example, since a button or
 * a list that has just changed the text keeps the focus. `host` is the element that shows the document.
 */
export function useUndoKeys(host: RefObject<HTMLElement | null>, editor?: RefObject<EditorView | null>): void {
  const workbench = useWorkbench();
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = stepOf(event);
      const target = event.composedPath()[0];
      if (!step || !(target instanceof Element) || target.closest(OWN_UNDO)) return;
      // A button that is disabled or gone leaves the focus on the body.
      const isOnBody = target === document.body && !workbench.embedding;
      if (!isOnBody && !host.current?.closest(".permlens")?.contains(target)) return;

      const view = editor?.current;
      const isInEditor = Boolean(view?.hasFocus);
      const isUndoneHere = step === undo && undoBeyondEditor(workbench, isInEditor);
      if (isUndoneHere || (view && !isInEditor && step(view))) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, [workbench]);
}

function stepOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): typeof undo | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? redo : undo;
  return key === "y" && ctrlKey ? redo : undefined;
}

/** Undoes what the editor's history cannot hold: a removal, or a change to or from a text too big to edit. */
function undoBeyondEditor(workbench: Workbench, isInEditor: boolean): boolean {
  if (!isInEditor && workbench.undoRemoval()) return true;
  const draft = workbench.active.peek();
  const earlier = draft.earlier?.at(-1);
  if (!earlier || !(draft.blob || earlier.blob)) return false;
  workbench.undoReplacement(draft.id);
  return true;
}
