// The Go side is core/internal/platforms/managed: table.go, agent/table.go and reply/.

import type { Choice, Fix, Place } from "../../../engine/protocol";
import type { Reason, Verdict } from "../../decision";

export interface Source extends Place {
  label: string;
}

export interface ToolRow {
  /** "" for the row that stands for a server's other tools. */
  name: string;
  call: string;
  /** Absent for an entry that matches no tool. */
  verdict?: Verdict;
  enabled: boolean;
  policy: string;
  enabledFrom: Source;
  policyFrom: Source;
  remark?: string;
  choice: string;
  /** Empty where the text cannot be changed. */
  choices: string[];
}

export interface Table {
  agents: { name: string; form: string; place: Place }[];
  agent: string;
  summary: string;
  notes: Reason[];
  groups: { title: string; rows: ToolRow[] }[];
}

export interface AnswerChoice extends Choice {
  /** Whether it lets the call go ahead. */
  lets?: boolean;
  /** Asks for the text that goes with it, if any does. */
  prompt?: string;
}

export interface Question {
  /** Changes whenever the call does. */
  key: string;
  id: string;
  tool: string;
  thread?: string;
  input: [string, string][];
  isInputCut?: boolean;
  place?: Place;
  needs: string;
  decidedBy?: string;
  why?: string;
  choices: AnswerChoice[];
  problem?: string;
}

export interface Answer {
  choice?: string;
  text?: string;
}

export interface ReplyRequest {
  /** By their questions' keys. */
  answers: Record<string, Answer>;
  sessionId: string;
}

export interface Form extends Choice {
  /** "" where the reply cannot be sent this way. */
  text: string;
  remark: string;
  isCommand?: boolean;
}

export interface WrittenReply {
  questions: Question[];
  omitted?: number;
  summary: string;
  isComplete: boolean;
  /** Empty until there is an event to send. */
  forms: Form[];
  /** The id that a session object of the case gives, or "". */
  sessionId: string;
}

declare module "../../../engine/protocol" {
  interface Operations {
    "managed.tools": { params: Record<string, never>; result: Table };
    "managed.change": { params: { call: string; choice: string }; result: Fix };
    "managed.reply": { params: ReplyRequest; result: WrittenReply };
  }
}
