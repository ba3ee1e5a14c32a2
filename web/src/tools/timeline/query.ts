import { type Signal, signal } from "@preact/signals";
import type { Query } from "../../engine/protocol";
import type { Workbench } from "../../state";

const kept = new WeakMap<Workbench, { session: string; query: Signal<Query> }>();

/** The filters. They outlast a look at another panel or tool, and end with their session. */
export function queryOf(workbench: Workbench, session: string): Signal<Query> {
  const last = kept.get(workbench);
  const query = last?.session === session ? last.query : signal({});
  kept.set(workbench, { session, query });
  return query;
}
