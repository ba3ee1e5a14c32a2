// Each function here takes something out of a work, and lists in the work how to put it back.

import type { Expectation } from "../engine/protocol";
import { count } from "../ui/text";
import { type Draft, isPlaceholder, type Removal, redirect, uniqueName, type Work } from "./work";

function withRemoval(work: Work, removal: Removal): Work {
  return { ...work, removals: [removal, ...(work.removals ?? [])] };
}

/** Removes a document for good. `spare` takes its place if it was the only one. */
export function dropDocument(work: Work, removed: Draft, spare: Draft): Work {
  const rest = work.documents.filter((document) => document !== removed);
  const neighbour = rest[Math.max(work.documents.indexOf(removed) - 1, 0)];
  const { view, context } = redirect(work, removed.name);
  return {
    ...work,
    documents: rest.length > 0 ? rest : [spare],
    context,
    view: { ...view, document: view.document ?? neighbour?.name },
    example: undefined,
  };
}

export function removeDocument(work: Work, removed: Draft, spare: Draft): Work {
  const index = work.documents.indexOf(removed);
  const { schema, left, right } = work.view;
  const wasBaseline = work.context?.baseline === removed.name;

  const putBack = (now: Work): Work => {
    const others = now.documents.every(isPlaceholder) ? [] : now.documents;
    const name = uniqueName(removed.name, others);
    // It takes its roles back, but for those that another document has been given since.
    const view = { ...now.view, document: name };
    if (schema === removed.name) view.schema ??= name;
    if (left?.document === removed.name) view.left ??= { ...left, document: name };
    if (right?.document === removed.name) view.right ??= { ...right, document: name };
    const context = wasBaseline ? { ...now.context, baseline: now.context?.baseline ?? name } : now.context;
    return { ...now, documents: others.toSpliced(index, 0, { ...removed, name }), view, context };
  };
  return withRemoval(dropDocument(work, removed, spare), { label: removed.name, isName: true, putBack });
}

export function removePins(work: Work, removed: Expectation[]): Work {
  const pins = work.expect ?? [];
  const index = pins.findIndex((pin) => removed.includes(pin));
  const rest = pins.filter((pin) => !removed.includes(pin));
  const putBack = (now: Work): Work => ({ ...now, expect: (now.expect ?? []).toSpliced(index, 0, ...removed) });
  return withRemoval(
    { ...work, expect: rest.length > 0 ? rest : undefined, example: undefined },
    { label: count(removed.length, "pin"), putBack },
  );
}

/** Empties the call box, so that another call can take it. */
export function removeCall(work: Work): Work {
  const { call } = work.view;
  const putBack = (now: Work): Work => ({ ...now, view: { ...now.view, call } });
  return withRemoval({ ...work, view: { ...work.view, call: undefined } }, { label: "the typed call", putBack });
}
