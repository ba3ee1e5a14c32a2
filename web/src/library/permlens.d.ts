// The API of permlens.js. Results may gain fields. A call that cannot be answered rejects with an Error
// for people to read; what is wrong inside a document is a finding, not a rejection. An unknown option is a TypeError.

/** A document's text, or a file's bytes in UTF-8 or in UTF-16 with a BOM. */
export type Content = string | Uint8Array | ArrayBuffer;

export interface Document<Text = Content> {
  /** A name such as `~/.claude/settings.json` helps to tell the kind and the scope. */
  name?: string;
  text: Text;
  /** Detected if absent. */
  kind?: Kind;
  scope?: Scope;
}

export type Kind =
  | ("json" | "jsonl" | "yaml" | "schema" | "markdown" | "other-agent")
  | ("agent" | "events" | "evaluation" | "tools" | "environment")
  | ("settings" | "mcp" | "workflow" | "calls" | "skill" | "subagent" | "plugin" | "plugin-hooks")
  | ("ci" | "command-line" | "sdk-options" | "script" | "accepted" | "outside-link");

export type Scope = "managed" | "flag" | "local" | "project" | "user";

/** `depends` is for what cannot be known offline. */
export type Verdict = "allow" | "ask" | "deny" | "depends";

/** The setting in which calls are judged. */
export interface Context {
  /** Claude Code's permission mode. */
  mode?: string;
  cwd?: string;
  home?: string;
  /** The values of Claude Code's flags of these names. */
  allowedTools?: string;
  disallowedTools?: string;
  /** Chooses among the agents that the documents define. */
  agent?: string;
  /** Names an earlier version of a policy, which is compared and is not in force. */
  baseline?: string;
  /** Who makes the calls, in place of the main session. `workflow` names a document, and `job` one of its jobs. */
  skill?: string;
  subagent?: string;
  workflow?: string;
  job?: string;
  /** What each hook answers when it fires, by its command. `hooks: "none"` takes the others to stay silent. */
  hookAnswers?: Record<string, "allow" | "ask" | "deny" | "none">;
  hooks?: "none";
  /** Whether Claude Code's sandbox starts. */
  sandbox?: "available" | "missing";
  /** The folder that the documents were found in, and that of an earlier version. Their names start with one of them. */
  folder?: string;
  baselineFolder?: string;
}

export interface Call {
  tool: string;
  input?: unknown;
}

/** Promises that nothing of a class runs unasked. `never` is a rule or the id of a capability. */
export interface Guarantee {
  never: string;
  in?: "all-setups" | "any-project";
  /** With "deny", it must not run at all. */
  verdict?: Verdict;
  tool?: undefined;
  input?: undefined;
}

/** What links and case files hold. */
export interface Case<Text = Content> {
  version?: number;
  documents: Document<Text>[];
  context?: Context;
  expect?: ((Call & { verdict?: Verdict }) | Guarantee)[];
  /** What the page shows when it opens the case. */
  view?: { tool?: string; document?: string; schema?: string; call?: string };
}

export type Source = Content | Document;

/** One document, several that belong together, or a whole case. */
export type Input = Source | Source[] | Case;

/** Lines and columns count from 1, columns in code points. The end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Every message is plain text with Markdown code spans. */
export interface Finding extends Place {
  code: string;
  severity: "error" | "warning" | "hint";
  message: string;
  related?: (Place & { message: string })[];
  fix?: { title: string; edits: (Place & { text: string })[] };
}

/** One step on the way to a verdict. It has a place if a document has a part in it. */
export interface Reason extends Partial<Place> {
  role: string;
  /** Names the cause, in a reason about a schema. */
  code?: string;
  message: string;
}

export interface Report {
  /** The answer in one sentence. */
  headline: string;
  findings: Finding[];
}

export interface FormatReport extends Report {
  /** Absent if the text has a syntax error. */
  text?: string;
  changed: boolean;
}

/** Lays JSON out afresh, and changes no value. */
export function format(
  source: Source,
  options?: { indent?: number | string; compact?: boolean; sortKeys?: boolean },
): Promise<FormatReport>;

export interface CheckReport extends Report {
  documents: { name: string; kind: Kind; scope?: Scope; summary: string }[];
}

/** Validates and lints. With a `schema`, that JSON Schema takes the place of the built-in ones. */
export function check(input: Input, options?: Context & { schema?: Source }): Promise<CheckReport>;

export interface ExplainedCall extends Call {
  /** Empty for a call that is in no log. */
  id: string;
  /** The verdict in the log, and the one that the policy gives. */
  recorded: Verdict | null;
  simulated: Verdict | null;
  summary: string;
  reasons: Reason[];
  dependence?: { on: string; outcomes: Verdict[]; rulesAlone?: Verdict | null };
}

export interface ExplainReport extends Report {
  calls: ExplainedCall[];
  /** The calls that hold a session up, each with the type of the event to send. */
  waiting: { id: string; needs: string }[];
  notes?: string[];
}

/** Explains a `call`, typed as a command, path or URL or given whole, or else every call of the logs. */
export function explain(input: Input, options?: Context & { call?: string | Call }): Promise<ExplainReport>;

/** The most access to one capability, such as "read-secrets". `call` is a witness with that verdict. */
export interface Reach {
  id: string;
  verdict: Verdict;
  /** Without a proof, the audit only found no way to more. */
  proved: boolean;
  call?: Call;
  summary: string;
  reasons: Reason[];
}

export interface AuditReport extends Report {
  /** The main session comes first. */
  setups: { name: string; kind: string; capabilities: Reach[] }[];
  notes?: string[];
}

/** Says what each setup of the documents can do unasked. */
export function audit(input: Input, options?: Context): Promise<AuditReport>;

export interface Proposal {
  rule: string;
  prompts: number;
  /** Why it is withheld. */
  why?: string;
}

export interface Proposals {
  headline: string;
  rules: Proposal[];
  withheld: Proposal[];
  prompts: number;
  promptsSaved: number;
  fix?: Finding["fix"];
}

/** Finds the few rules that would have saved the most prompts. The documents are a policy and its logs. */
export function propose(input: Input, options?: Context): Promise<Proposals>;

export interface Tidied {
  headline: string;
  removed: { rule: string; cause: string; why: string }[];
  /** Removes them. */
  fix?: Finding["fix"];
}

/** Finds the allow rules of the first document that are covered, repeated or dead. */
export function tidy(input: Input, options?: Context): Promise<Tidied>;

/** A call that two policies decide differently. */
export interface Change {
  call: Call;
  before: Verdict;
  after: Verdict;
  summary: string;
  beforeReason: Reason;
  afterReason: Reason;
  when?: string;
}

export interface Access {
  summary: "same" | "wider" | "narrower" | "mixed" | "unknown";
  headline: string;
  changes: Change[];
  /** Changes that hold only under their `when`, such as another mode. */
  conditional: Change[];
  /** What changed and has no call to show it, such as a hook. */
  unseen: Reason[];
  doubts: Reason[];
}

export interface DiffReport extends Report {
  /** RFC 6902. Absent if the sides could not be compared. */
  patch?: { op: string; path: string; from?: string; value?: unknown }[];
  /** The same as JSON text, in which big numbers are not rounded. */
  patchText?: string;
  /** There for two versions of a policy. */
  access?: Access;
  /** The capabilities that only the later version has. Where it can run any code, that stands for all. */
  gains?: { id: string; summary: string }[];
}

/**
 * Compares two documents. The documents of `with` hold for both sides of a policy.
 * If both are named `a.json`, places in the first are in `a.before.json`.
 */
export function diff(before: Source, after: Source, options?: Context & { with?: Source[] }): Promise<DiffReport>;

/** What to mask beside the secrets that are found. */
export interface MaskOptions {
  words?: string[];
  hosts?: string[];
  pathParts?: string[];
}

export interface MaskReport {
  headline: string;
  /** The first document's masked text. */
  text: string;
  case: Case<string>;
}

/** Replaces secrets by placeholders, alike in all documents. It can miss one. */
export function mask(input: Input, options?: MaskOptions): Promise<MaskReport>;

export interface EncodeOptions extends MaskOptions {
  /** The address of a Permlens page. Without it, the link is `#` and the fragment. */
  base?: string;
  passphrase?: string;
  /** `false` puts the text into the link as it is, secrets and all. */
  mask?: boolean;
  /** Shares whole documents, masked. Without it, what the answers do not depend on is left out. */
  fullText?: boolean;
  /** Kinds of content to share all the same, such as `"results"` or `"prompts"`. */
  putBack?: string[];
  /** The ids of calls to share with their whole input, result and prompt. */
  putBackCalls?: string[];
  /** Makes the link although it would show other answers than the input does. */
  acceptChanges?: boolean;
}

/** Makes a link to what the case's answers need, masked. It rejects if the link would show other answers. */
export function encode(input: Input, options?: EncodeOptions): Promise<string>;

/** Opens a link or a bare fragment. */
export function decode(link: string, options?: { passphrase?: string }): Promise<Case<string>>;
