import { batch, effect, signal, untracked } from "@preact/signals";
import type { Catalog, DocumentReport } from "../engine/protocol";
import { type Draft, isBlank, sameContent, toCaseDocument, UNTITLED } from "./work";
import type { Workbench } from "./workbench";

/** A name waits for a pause in typing, so that it does not flicker. */
const PAUSE_MS = 300;

function nameFor({ kind, syntax, fileName }: DocumentReport & { fileName?: string }, catalog: Catalog): string {
  const name = fileName ?? catalog.kinds.find(({ id }) => id === kind)?.fileName ?? UNTITLED;
  return `${name.replace(/(?<=.)\.\w+$/, "")}.${syntax === "markdown" ? "md" : syntax}`;
}

/**
 * Names each unnamed document after its content. A name feeds detection, so the content is judged
 * under a neutral one: otherwise `agent.yaml` would stay YAML, whatever was pasted over it.
 */
export function followNames(workbench: Workbench): () => void {
  const named = signal(new Map<number, Draft>());
  const isDue = (draft: Draft): boolean => {
    const last = named.value.get(draft.id);
    return Boolean(draft.autoNamed) && !(sameContent(draft, last) && draft.kind === last?.kind);
  };

  return effect(() => {
    const catalog = workbench.catalog.value;
    const draft = workbench.documents.value.find(isDue);
    if (!catalog || !draft) return;

    const stale = new AbortController();
    const rename = async (): Promise<void> => {
      const neutral = { documents: [{ ...toCaseDocument(draft), name: UNTITLED }] };
      // If the engine fails here, so does the check, which says why.
      const reply = await workbench.engine.call("documents", neutral, {}, stale.signal).catch(() => undefined);
      if (stale.signal.aborted) return;
      const report = isBlank(draft) && !draft.kind ? undefined : reply?.result[0];
      const name = report ? nameFor(report, catalog) : UNTITLED;
      batch(() => {
        named.value = new Map(named.value).set(draft.id, draft);
        if (name !== draft.name) workbench.updateDocument(draft.id, { name });
      });
    };
    const timer = setTimeout(rename, draft.name.startsWith(UNTITLED) ? 0 : PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });
}

/** Chooses a schema that the user has just added, once: after that the choice is theirs. */
export function followSchemas(workbench: Workbench): () => void {
  return effect(() => {
    const schema = workbench.documents.value.find(
      (draft) => draft.fresh && !isBlank(draft) && workbench.checked(draft)?.report.kind === "schema",
    );
    if (!schema) return;
    untracked(() => {
      workbench.updateDocument(schema.id, { fresh: false });
      workbench.chooseSchema(schema.name);
    });
  });
}
