package rules

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/toolinput"
)

// The tools that have rules of their own kind.
const (
	Bash       = "Bash"
	Monitor    = "Monitor"
	PowerShell = "PowerShell"
	Read       = "Read"
	Edit       = "Edit"
	Write      = "Write"
	WebFetch   = "WebFetch"
	Agent      = "Agent"
	Skill      = "Skill"
)

// MainInput names the member of a tool's input that its specifiers are about, or is "".
// A parameter rule cannot name it.
func MainInput(tool string) string { return toolinput.ClaudeCodeKey(tool) }

// Parameters are the inputs that people name in rules, and that no command, agent or path is called.
var Parameters = map[string][]string{
	Bash:  {"run_in_background", "dangerouslyDisableSandbox"},
	Agent: {"model", "isolation", "subagent_type", "run_in_background"},
}

// AskingTools need approval unless a rule or the mode gives it, and FreeTools do not. New tools come all the time.
var (
	AskingTools = strings.Fields(`Bash Monitor PowerShell Edit Write NotebookEdit WebFetch WebSearch Skill
		Artifact ExitPlanMode ShareOnboardingGuide Workflow`)
	FreeTools = strings.Fields(`Read Glob Grep LSP Agent AskUserQuestion CronCreate CronDelete CronList EndConversation EnterPlanMode
		EnterWorktree ExitWorktree ListAgents ListMcpResourcesTool PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings
		ScheduleWakeup SendMessage SendUserFile TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers`)
)

// UnmeasuredTools exist in some sessions only, and whether they need approval is not known.
var UnmeasuredTools = strings.Fields(`ObserverReport OfferChromeSetup Projects ProposeGoal ProposeSkills ReadMcpResourceDirTool ReadNotifications
	RefreshMcpTools SendFeedback ShowOnboardingRolePicker StructuredOutput SubagentHandback`)

// FileRules returns [Read] or [Edit] for a tool that the path rules of that name govern, or else "".
func FileRules(tool string) string {
	switch tool {
	case Read, "Glob", "Grep", "LSP":
		return Read
	case Edit, Write, "NotebookEdit", "MultiEdit":
		return Edit
	}
	return ""
}

// IsKnown reports whether a built-in tool has the name.
func IsKnown(tool string) bool {
	return slices.Contains(AskingTools, tool) || slices.Contains(FreeTools, tool) || slices.Contains(UnmeasuredTools, tool)
}

// Canonical returns the name that a tool has today.
func Canonical(tool string) string {
	switch tool {
	case "Task":
		return Agent
	case "KillShell", "KillBash":
		return "TaskStop"
	}
	return tool
}

const mcpPrefix = "mcp__"

// IsMCP reports whether a name is that of an MCP server or of one of its tools.
func IsMCP(name string) bool { return strings.HasPrefix(name, mcpPrefix) }

// SplitMCP splits `mcp__SERVER__TOOL`. The tool is "" where the name has none.
func SplitMCP(name string) (server, tool string, isMCP bool) {
	rest, isMCP := strings.CutPrefix(name, mcpPrefix)
	if !isMCP {
		return "", "", false
	}
	server, tool, _ = strings.Cut(rest, "__")
	return server, tool, true
}

// MCPName is the name of a server in rules. Its tools' names go on with `__`.
func MCPName(server string) string {
	return mcpPrefix + strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, server)
}

// OtherTool ends the name of an MCP tool that stands for all those which no rule singles out.
const OtherTool = "…"

// CalledName returns the name under which Claude Code checks a call. Unlike the name in a
// rule, that of an MCP tool has lost each character that a tool's name cannot hold.
func CalledName(tool string) string {
	rest, isMCP := strings.CutPrefix(tool, mcpPrefix)
	if !isMCP || strings.Contains(rest, OtherTool) {
		return Canonical(tool)
	}
	return MCPName(rest)
}
