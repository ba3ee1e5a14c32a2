import type { Case } from "../src/engine/protocol";
import agent from "./denied-call/agent.json";
import session from "./denied-call/session.jsonl";
import event from "./event/event.json";
import oneLineLog from "./one-line-log/events.json";
import refund from "./schema/refund.json";
import schema from "./schema/schema.json";
import settings from "./settings/settings.json";

export interface Example extends Case {
  question: string;
}

/** The page opens on the first. */
export const EXAMPLES: [Example, ...Example[]] = [
  {
    question: "Why was this call denied and that one allowed?",
    documents: [
      { name: "agent.json", text: agent },
      { name: "session.jsonl", text: session },
    ],
    view: {
      tool: "diff",
      document: "session.jsonl",
      left: { document: "session.jsonl", record: 4 },
      right: { document: "session.jsonl", record: 2 },
    },
  },
  {
    question: "Is this event well formed?",
    documents: [{ name: "event.json", text: event }],
    view: { tool: "check" },
  },
  {
    question: "Why does my settings file not load?",
    documents: [{ name: "settings.json", text: settings }],
    view: { tool: "check" },
  },
  {
    question: "Does this fit my schema?",
    documents: [
      { name: "refund.json", text: refund },
      { name: "schema.json", text: schema },
    ],
    view: { tool: "schema", schema: "schema.json" },
  },
  {
    question: "Can I read this one-line log?",
    documents: [{ name: "events.json", text: oneLineLog }],
    view: { tool: "format" },
  },
];
