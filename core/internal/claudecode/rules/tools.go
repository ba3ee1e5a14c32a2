package rules

import (
	"slices"
	"strings"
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

// mainInputs names the member of a tool's input that says what the call is about.
var mainInputs = map[string]string{
	Bash: "command", Monitor: "command", PowerShell: "command",
	Read: "file_path", Edit: "file_path", Write: "file_path", "NotebookEdit": "notebook_path", "Glob": "path", "Grep": "path",
	WebFetch: "url",
}

// MainInput names the member of a tool's input that its specifiers are about, or is "".
// A parameter rule cannot name it.
func MainInput(tool string) string { return mainInputs[tool] }

// AskingTools need approval unless a rule or the mode gives it, and FreeTools do not. New tools come all the time.
var (
	AskingTools = strings.Fields(`Bash Monitor PowerShell Edit Write NotebookEdit WebFetch WebSearch Skill
		Artifact EnterWorktree ExitPlanMode ShareOnboardingGuide Workflow`)
	FreeTools = strings.Fields(`Read Glob Grep LSP Agent AskUserQuestion CronCreate CronDelete CronList EndConversation EnterPlanMode
		ExitWorktree ListAgents ListMcpResourcesTool PushNotification ReadMcpResourceTool RemoteTrigger ReportFindings
		ScheduleWakeup SendMessage SendUserFile TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers`)
)

// IsKnown reports whether a built-in tool has the name.
func IsKnown(tool string) bool {
	return slices.Contains(AskingTools, tool) || slices.Contains(FreeTools, tool)
}

// Canonical returns the name that a tool has today.
func Canonical(tool string) string {
	if tool == "Task" {
		return Agent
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
