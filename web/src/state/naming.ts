import { batch, effect, signal, untracked } from "@preact/signals";
import type { Catalog, DocumentReport, Syntax } from "../engine/protocol";
import { type Draft, isBlank, sameContent, toCaseDocument, UNTITLED } from "./work";
import type { Workbench } from "./workbench";

/** A name waits for a pause in typing, so that it does not flicker. */
const PAUSE_MS = 300;

const EXTENSIONS: Partial<Record<Syntax, string>> = { markdown: "md", shell: "sh" };

function nameFor({ kind, syntax, fileName }: DocumentReport & { fileName?: string }, catalog: Catalog): string {
  const name = fileName ?? catalog.kinds.find(({ id }) => id === kind)?.fileName ?? UNTITLED;
  return `${name.replace(/(?<=.)\.\w+$/, "")}.${EXTENSIONS[syntax] ?? syntax}`;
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

/** Chooses a schema, a session or an agent that the user has just added, once: after that the choice is theirs. */
export function followAdditions(workbench: Workbench): () => void {
  const kindOf = (draft: Draft): string | undefined => workbench.checked(draft)?.report.kind;
  const canBeChosen = (draft: Draft): boolean => {
    const kind = workbench.catalog.value?.kinds.find(({ id }) => id === kindOf(draft));
    return kind?.id === "schema" || Boolean(kind?.platform);
  };
  return effect(() => {
    const added = workbench.documents.value.find((draft) => draft.fresh && !isBlank(draft) && canBeChosen(draft));
    if (!added) return;
    untracked(() => {
      const isSchema = kindOf(added) === "schema";
      workbench.settle(added.id);
      if (isSchema) workbench.chooseSchema(added.name);
      else if (!added.cameWithOthers) void showSetupOf(workbench, added);
    });
  });
}

async function showSetupOf(workbench: Workbench, { id, name }: Draft): Promise<void> {
  const subject = workbench.subject.peek();
  // If the engine fails here, so does the check, which says why.
  const reply = await workbench.engine.call("contextShowing", subject, { document: name }).catch(() => undefined);
  const now = workbench.documents.peek().find((draft) => draft.id === id);
  if (!reply || !now) return;
  // The document may have got its automatic name meanwhile.
  const follow = (chosen?: string): string | undefined => (chosen === name ? now.name : chosen);
  const { setup, agent, agentFile } = reply.result;
  if (setup !== subject.context?.setup) workbench.setContext({ setup: follow(setup) });
  if (agentFile !== subject.context?.agentFile) workbench.setContext({ agent, agentFile: follow(agentFile) });
}
