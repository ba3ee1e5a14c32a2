import { type Signal, signal } from "@preact/signals";
import type { Workbench } from "../../../state";
import type { ReplyRequest } from "./protocol";

type Answers = Signal<ReplyRequest["answers"]>;

const kept = new WeakMap<Workbench, { documents: number[]; answers: Answers }>();

/** The answers so far. They outlast a look at another tool, and end with their case: no link or example brings any. */
export function answersOf(workbench: Workbench): Answers {
  const documents = workbench.documents.value.map(({ id }) => id);
  const last = kept.get(workbench);
  const answers: Answers = last?.documents.some((id) => documents.includes(id)) ? last.answers : signal({});
  kept.set(workbench, { documents, answers });
  return answers;
}
