import type { ComponentChildren, JSX } from "preact";
import type { Place } from "../engine/protocol";
import { useWorkbench, type Workbench } from "../state";
import { visible } from "./text";

interface PlaceLinkProps {
  place: Place;
  /** Leaves the document's name out, where a heading already gives it. */
  short?: boolean;
  /** In place of `file:line:column`. */
  children?: ComponentChildren;
}

/** Selects a place in the editor. */
export function PlaceLink({ place, short, children }: PlaceLinkProps): JSX.Element {
  const workbench = useWorkbench();
  const file = visible(place.file);
  // Such a place is a flag, which has no lines to show.
  if (file.startsWith("--") && !workbench.find(place.file)) return <code class="muted">{file}</code>;
  return (
    <button
      type="button"
      class={children ? "link" : "link place"}
      title={`Show line ${place.line} of ${file}`}
      onClick={() => workbench.reveal(place)}
    >
      {children ?? `${short ? "line " : `${file}:`}${place.line}:${place.column}`}
    </button>
  );
}

/** Makes a whole row select its place, unless the click is on a control of its own or ends a selection of its text. */
export function revealOnClick(workbench: Workbench, place?: Place): (event: MouseEvent) => void {
  return ({ target, currentTarget }) => {
    const selection = getSelection();
    const isSelecting = selection?.isCollapsed === false && selection.containsNode(currentTarget as Node, true);
    if (place && !isSelecting && !(target as Element).closest(".button, .link")) workbench.reveal(place);
  };
}
