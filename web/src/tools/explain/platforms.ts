import type { FunctionComponent } from "preact";
import type { MenuEntry, Subject } from "../../engine/protocol";
import type { Headline } from "../../ui";
import { PinsHeadline, PinsPanel } from "../pins";
import { AgentHeadline } from "./managed/AgentHeadline";
import { AgentMenu } from "./managed/AgentMenu";
import { ReplyForm } from "./managed/ReplyForm";
import { ToolTable } from "./managed/ToolTable";
import { McpPanel } from "./mcp/McpPanel";
import { ResumePanel } from "./resume/ResumePanel";
import { HooksPanel } from "./simulate/HooksPanel";
import { Rules } from "./simulate/Rules";
import { SandboxPanel } from "./simulate/SandboxPanel";
import { SessionContext } from "./simulate/SessionContext";

type Part = FunctionComponent<{ subject: Subject }>;

/** What a platform adds to the call box and the timeline, which all of them share. */
export interface PlatformParts {
  /** Shows how a call may be typed. */
  callHint?: string;
  /** Stands in for the headline while there is a policy and no log. */
  PolicyHeadline?: typeof Headline;
  /** Above the call box: the context in which calls are judged. */
  Context?: Part;
  /** Below the call box: the policy laid out. */
  Policy?: Part;
  /** Above the timeline, while calls wait. */
  Reply?: Part;
}

export const PLATFORM_PARTS: Record<string, PlatformParts> = {
  managed: {
    callHint: "A command, a URL, a tool and its input, or an event",
    PolicyHeadline: AgentHeadline,
    Context: AgentMenu,
    Policy: ToolTable,
    Reply: ReplyForm,
  },
  "claude-code": {
    callHint: "A command, a path, a URL, Write src/a.ts, or pasted JSON",
    Context: SessionContext,
    Policy: Rules,
  },
};

export interface OwnPanel extends MenuEntry {
  Content: Part;
  /** Stands in for the headline that the subject gives the panel. */
  Answer?: typeof Headline;
}

/** The panels that a subject may name, to stand beside Session and Policy. */
export const OWN_PANELS: OwnPanel[] = [
  { id: "mcp", label: "MCP", Content: McpPanel },
  { id: "hooks", label: "Hooks", Content: HooksPanel },
  { id: "sandbox", label: "Sandbox", Content: SandboxPanel },
  { id: "resume", label: "Resume", Content: ResumePanel },
  { id: "pins", label: "Pins", Content: PinsPanel, Answer: PinsHeadline },
];
