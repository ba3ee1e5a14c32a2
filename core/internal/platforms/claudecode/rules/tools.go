package rules

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
)

// The tools that have rules of their own kind.
const (
	Bash       = "Bash"
	Monitor    = "Monitor"
	PowerShell = "PowerShell"
	Read       = "Read"
	Edit       = "Edit"
	Write      = "Write"
	WebSearch  = "WebSearch"
	WebFetch   = "WebFetch"
	Agent      = "Agent"
	Skill      = "Skill"
)

// MainInput names the member of a tool's input that its specifiers are about, or is "".
// A parameter rule cannot name it.
func MainInput(tool string) string { return toolinput.ClaudeCodeKey(tool) }

// FileRules returns [Read] or [Edit] for a tool that the path rules of that name govern, or else "".
func FileRules(tool string) string { return release.ToolNamed(tool).PathRules }

// IsKnown reports whether a built-in tool has the name.
func IsKnown(tool string) bool { return release.ToolNamed(tool).Approval != release.Unknown }

// Canonical returns the name that a tool has today.
func Canonical(tool string) string { return cmp.Or(release.ToolAliases[tool], tool) }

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
		if r == '-' || words.IsAlphanumeric(r) {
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
