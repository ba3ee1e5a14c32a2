// What the page and the Go core say to each other. The Go side is core/engine.go.

import type { ReadonlySignal } from "@preact/signals";
import type { Progress } from "./messages.ts";

/** Lines and columns count from 1, columns in code points. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export type Severity = "error" | "warning" | "hint";

export interface Edit extends Place {
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

/** Every `message` is plain text with Markdown code spans, and no other markup. */
export interface Note extends Place {
  message: string;
}

export interface Finding extends Note {
  code: string;
  severity: Severity;
  related?: Note[];
  fix?: Fix;
}

export interface Selection {
  document: string;
  /** Counts from 1. Absent for the whole document. */
  record?: number;
}

export interface View {
  tool?: string;
  /** The part of the Explain tool on show, such as "managed/policy". */
  panel?: string;
  document?: string;
  schema?: string;
  left?: Selection;
  right?: Selection;
  /** The call to explain, as it was typed or pasted. */
  call?: string;
  /** The id of the timeline's selected call, and of the call that it is compared with. */
  row?: string;
  against?: string;
}

export interface Context {
  mode?: string;
  cwd?: string;
  home?: string;
  allowedTools?: string;
  disallowedTools?: string;
  /** Chooses among the agents that the documents define. */
  agent?: string;
  /** Names the earlier version of a policy, which is compared and is not in force. */
  baseline?: string;
}

export interface Expectation {
  tool: string;
  /** The input as JSON text, since a JavaScript number would round a big integer. */
  inputText?: string;
  verdict?: string;
}

export interface CaseDocument {
  name: string;
  kind?: string;
  scope?: string;
  text?: string;
  /** In place of `text`: a file too big to edit, as its bytes. */
  blob?: Blob;
}

export interface Case {
  documents: CaseDocument[];
  context?: Context;
  expect?: Expectation[];
  view?: View;
}

export interface Choice {
  id: string;
  label: string;
}

export interface KindInfo extends Choice {
  /** The platform's name, or "" for a plain kind. */
  platform: string;
  /** Whether a document of this kind has a scope. */
  scoped: boolean;
  /** Whether two versions of it have an access diff. */
  isPolicy: boolean;
  /** A good name for a pasted document of this kind. */
  fileName: string;
}

export interface Catalog {
  version: string;
  kinds: KindInfo[];
  scopes: Choice[];
  limits: { documentSize: number; valueSize: number; depth: number; linkSize: number };
}

export interface DocumentReport {
  name: string;
  kind: string;
  /** What the kind would be without an override. */
  detected: string;
  scope?: string;
  syntax: "json" | "jsonl" | "sse" | "yaml" | "markdown";
  size: number;
  records: number;
  /** Whether it holds a list of records to pick from. */
  isLog: boolean;
  /** The name of the schema that it was validated against, if any. */
  schema?: string;
  /** The answer about this document, in one sentence. */
  summary: string;
}

export interface CheckReport {
  /** The answer about the whole case, in one sentence. */
  headline: string;
  documents: DocumentReport[];
  findings: Finding[];
}

/** What can be explained of one platform. */
export interface Subject {
  platform: string;
  name: string;
  headline: string;
  hasPolicy: boolean;
  hasLog: boolean;
  isWaiting: boolean;
  /** The headline of each of the platform's own panels, by its id. */
  panels?: Record<string, string>;
}

export interface FormatParams {
  document: string;
  /** Two spaces if absent. */
  indent?: string;
  compact?: boolean;
  sortKeys?: boolean;
}

/** The formatted text is the reply's payload. With an error in `findings` there is none. */
export interface FormatReport {
  headline: string;
  changed: boolean;
  findings: Finding[];
}

export interface RecordList {
  /** How many records match the search. */
  total: number;
  records: { record: number; label: string; place: Place }[];
}

/** A stretch of a big document. Lines are cut short where they are very long. */
export interface TextWindow {
  firstLine: number;
  lineCount: number;
  lines: { text: string; cut?: boolean }[];
}

/** Each operation's parameters and result. A tool adds its own by declaration merging. */
export interface Operations {
  catalog: { params: Record<string, never>; result: Catalog };
  /** How each document is understood. It validates nothing, so there is no `schema` and `summary` is empty. */
  documents: { params: Record<string, never>; result: (DocumentReport & { fileName?: string })[] };
  /** Validates against `view.schema` if the case has one, else against the built-in schemas. */
  check: { params: Record<string, never>; result: CheckReport };
  subjects: { params: Record<string, never>; result: Subject[] };
  format: { params: FormatParams; result: FormatReport };
  records: { params: { document: string; search?: string; skip: number; count: number }; result: RecordList };
  window: { params: { document: string; firstLine: number; count: number }; result: TextWindow };
}

export interface Reply<Result> {
  result: Result;
  /** Bulk output as UTF-8, which is far cheaper to pass than a string inside the result. */
  payload: Uint8Array<ArrayBuffer>;
}

/** The engine as the page sees it. A failed call rejects with an Error that a user can read. */
export interface Engine {
  call<Name extends keyof Operations>(
    operation: Name,
    subject: Case,
    params: Operations[Name]["params"],
    signal?: AbortSignal,
  ): Promise<Reply<Operations[Name]["result"]>>;
  /** Set while calls have kept the engine busy for a noticeable time. */
  readonly longWork: ReadonlySignal<{ progress?: Progress } | undefined>;
  /** Resolves once no call has been under way for a moment. A cancel meanwhile makes it reject. */
  idle(): Promise<void>;
  /** Stops the call under way, and fails it and those that wait. */
  cancel(): void;
  /** Says that a file has left the case, so that the next one can have its memory. */
  forget(file: Blob): void;
}
