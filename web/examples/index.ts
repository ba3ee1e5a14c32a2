import type { Case } from "../src/engine/protocol";
import reviewer from "./audit/reviewer.md";
import auditedSettings from "./audit/settings.json";
import ship from "./audit/ship.md";
import earlierSettings from "./change/settings.before.json";
import changedSettings from "./change/settings.json";
import deniedAgent from "./denied-call/agent.json";
import deniedSession from "./denied-call/session.jsonl";
import event from "./event/event.json";
import headlessRun from "./headless-run/run.jsonl";
import idleDeny from "./idle-deny/settings.json";
import triageAgent from "./may-do/triage.agent.yaml";
import mcpServers from "./mcp-servers/mcp.json";
import mcpSettings from "./mcp-servers/settings.json";
import oneLineLog from "./one-line-log/events.json";
import pinnedSettings from "./pins/settings.json";
import replayedRun from "./replay/run.jsonl";
import replayedBefore from "./replay/settings.before.json";
import replayedSettings from "./replay/settings.json";
import resumeSettings from "./resume/settings.json";
import workflow from "./resume/workflow.json";
import refund from "./schema/refund.json";
import schema from "./schema/schema.json";
import settings from "./settings/settings.json";
import stuckAgent from "./stuck-session/agent.json";
import stuckSession from "./stuck-session/session.jsonl";
import refundAgent from "./three-layers/agent.json";
import billingTools from "./three-layers/billing-tools.json";
import whichRule from "./which-rule/settings.json";

export interface Example extends Case {
  topic: "Managed Agents" | "Claude Code" | "Any JSON";
  question: string;
}

const REVIEW_OF_SETTINGS: Pick<Case, "context" | "view"> = {
    context: { baseline: "settings.before.json" },
    view: {
      tool: "diff",
      document: "settings.json",
      left: { document: "settings.before.json" },
      right: { document: "settings.json" },
    },
};

/** The page opens on the first. */
export const EXAMPLES: [Example, ...Example[]] = [
  {
    topic: "Managed Agents",
    question: "Why is this session stuck?",
    documents: [
      { name: "session.jsonl", text: stuckSession },
      { name: "agent.json", text: stuckAgent },
    ],
  },
  {
    topic: "Managed Agents",
    question: "Why was this call denied?",
    documents: [
      { name: "session.jsonl", text: deniedSession },
      { name: "agent.json", text: deniedAgent },
    ],
    view: { row: "sevt_08", against: "sevt_04" },
  },
  {
    topic: "Managed Agents",
    question: "What may this agent do?",
    documents: [{ name: "triage.agent.yaml", text: triageAgent }],
  },
  {
    topic: "Managed Agents",
    question: "Is this call permitted, and does it fit the tool?",
    documents: [
      { name: "agent.json", text: refundAgent },
      { name: "billing-tools.json", text: billingTools },
    ],
    view: { document: "billing-tools.json", call: 'issue_refund {"order": "ord_1042", "amount": 4200}' },
  },
  {
    topic: "Managed Agents",
    question: "Is this event well formed?",
    documents: [{ name: "event.json", text: event }],
    view: { tool: "check" },
  },
  {
    topic: "Claude Code",
    question: "What can the agent do in this project, unasked?",
    documents: [
      { name: ".claude/settings.json", text: auditedSettings },
      { name: ".claude/commands/ship.md", text: ship },
      { name: ".claude/agents/reviewer.md", text: reviewer },
    ],
    view: { tool: "audit" },
  },
  {
    topic: "Claude Code",
    question: "Which rule fired?",
    documents: [{ name: ".claude/settings.json", text: whichRule }],
    view: { call: "npm test && git push origin main" },
  },
  {
    topic: "Claude Code",
    question: "Why does my deny rule protect nothing?",
    documents: [{ name: ".claude/settings.json", text: idleDeny }],
    view: { call: "Write migrations/001_users.sql" },
  },
  {
    topic: "Claude Code",
    question: "Why does my settings file not load?",
    documents: [{ name: "settings.json", text: settings }],
    view: { tool: "check" },
  },
  {
    topic: "Claude Code",
    question: "What does this change let through?",
    documents: [
      { name: "settings.before.json", text: earlierSettings },
      { name: "settings.json", text: changedSettings },
    ],
    ...REVIEW_OF_SETTINGS,
  },
  {
    topic: "Claude Code",
    question: "Which prompts would this change save?",
    documents: [
      { name: "settings.before.json", text: replayedBefore },
      { name: "settings.json", text: replayedSettings },
      { name: "run.jsonl", text: replayedRun },
    ],
    ...REVIEW_OF_SETTINGS,
  },
  {
    topic: "Claude Code",
    question: "Do my rules still do what I expect?",
    documents: [{ name: ".claude/settings.json", text: pinnedSettings }],
    expect: [
      { tool: "Bash", inputText: '{"command": "git push origin main"}', verdict: "ask" },
      { tool: "Bash", inputText: '{"command": "cat .env"}', verdict: "deny" },
      { tool: "Bash", inputText: '{"command": "npm test"}', verdict: "allow" },
    ],
    view: { panel: "claude-code/pins" },
  },
  {
    topic: "Claude Code",
    question: "Which rules did this run use?",
    documents: [
      { name: "run.jsonl", text: headlessRun },
      { name: ".claude/settings.json", text: whichRule },
    ],
  },
  {
    topic: "Claude Code",
    question: "Which MCP servers load, and what may they do?",
    documents: [
      { name: ".mcp.json", text: mcpServers },
      { name: "settings.json", text: mcpSettings },
    ],
    view: { panel: "claude-code/mcp" },
  },
  {
    topic: "Claude Code",
    question: "How do I resume this session?",
    documents: [
      { name: "workflow.json", text: workflow },
      { name: "settings.json", text: resumeSettings },
    ],
    view: { panel: "claude-code/resume" },
  },
  {
    topic: "Any JSON",
    question: "Does this fit my schema?",
    documents: [
      { name: "refund.json", text: refund },
      { name: "schema.json", text: schema },
    ],
    view: { tool: "schema", schema: "schema.json" },
  },
  {
    topic: "Any JSON",
    question: "Can I read this one-line log?",
    documents: [{ name: "events.json", text: oneLineLog }],
    view: { tool: "format" },
  },
];
