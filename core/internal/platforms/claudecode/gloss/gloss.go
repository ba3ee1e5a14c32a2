// Package gloss says in plain words what a rule matches. Whether it also decides a call is for the simulator to say.
package gloss

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Rule describes a rule taken alone. It returns "" for a form whose meaning is not certain.
func Rule(c *config.Config, r *rules.Rule) string {
	name, value, isParameter := r.Parameter()
	switch {
	case r.Fault != rules.Sound:
		return "Claude Code drops this rule, so it matches nothing."
	case r.IsWholeTool():
		return wholeTool(r)
	case isParameter && (rules.IsMCP(r.Tool) || slices.Contains(release.Parameters[r.Tool], name)):
		return "Matches the calls of " + words.Code(r.Tool) + " whose input " + words.Code(name) + " fits " + words.Code(value) + "."
	case name == rules.MainInput(r.Tool) && value != "", slices.Contains(release.Parameters[r.Tool], name):
		return "" // It is not what it seems, and the lint says so.
	}
	switch r.Tool {
	case rules.Bash:
		return commands(r)
	case rules.Read, rules.Edit:
		return files(c, r)
	case rules.WebFetch:
		return hosts(r)
	case rules.Agent, rules.Skill:
		return named(r)
	}
	return ""
}

// Tool describes the rule that is a built-in tool's name alone.
func Tool(name string) string {
	text := "Matches every call of " + words.Code(name)
	if purpose := purposes[name]; purpose != "" {
		text += ", which " + purpose
	}
	switch name {
	case "EndConversation":
		return "No rule has an effect on " + words.Code(name) + "."
	case rules.Edit:
		return text + ". `Write` is another tool."
	}
	return text + "."
}

var purposes = map[string]string{
	rules.Bash: "runs shell commands", rules.PowerShell: "runs PowerShell commands", rules.Monitor: "watches a command's output",
	rules.Read: "reads a file", rules.Edit: "replaces text in a file", rules.Write: "creates or overwrites a file",
	"NotebookEdit": "changes a notebook's cells", "Glob": "finds files by name", "Grep": "searches in files", "LSP": "asks a language server",
	rules.WebFetch: "fetches a URL", "WebSearch": "searches the web", rules.Agent: "starts a subagent", rules.Skill: "runs a skill",
}

func wholeTool(r *rules.Rule) string {
	server, tool, isMCP := rules.SplitMCP(r.Tool)
	switch hasGlob := strings.Contains(r.Tool, "*"); {
	case rules.IsKnown(r.Tool):
		return Tool(r.Tool)
	case isMCP && !strings.Contains(server, "*") && (tool == "*" || r.Tool == "mcp__"+server):
		return "Matches every tool of the MCP server " + words.Code(server) + "."
	case hasGlob:
		return "Matches every tool whose name fits " + words.Code(r.Tool) + ", where `*` stands for any text."
	case isMCP && tool != "":
		return "Matches the tool " + words.Code(tool) + " of the MCP server " + words.Code(server) + "."
	}
	return "Matches only a tool named exactly " + words.Code(r.Tool) + ", which Claude Code " + release.Version + " is not known to have."
}

func commands(r *rules.Rule) string {
	switch p := rules.ParseCommand(r.Specifier); {
	case strings.ContainsAny(r.Specifier, "|&;<>`\n"), strings.Contains(r.Specifier, "$("):
		return "" // Patterns are tried on each command of a line, so this one may well match none.
	case r.List == policy.Allow && !p.IsExact():
		return pattern(p) + " Some risky uses ask all the same."
	default:
		return pattern(p)
	}
}

func pattern(p rules.CommandPattern) string {
	switch {
	case p.IsExact():
		return "Matches the command " + words.Code(p.Pieces[0]) + " exactly, with no further argument."
	case p.Bare != "":
		return "Matches the command " + words.Code(p.Bare) + ", alone or with any arguments."
	case len(p.Pieces) == 2 && p.Pieces[1] == "":
		return "Matches a command that starts with " + words.Code(p.Pieces[0]) + ", even where its last word goes on."
	}
	return "Matches a command that fits " + words.Code(strings.Join(p.Pieces, "…")) + ", where each `…` is any text, spaces included."
}

func files(c *config.Config, r *rules.Rule) string {
	p := c.Pattern(r)
	if p.Segments == nil {
		return ""
	}
	base := words.Code(p.Base)
	switch {
	case p.Base == "/":
		base = "the root of the file system"
	case p.Base == c.Cwd && !strings.HasPrefix(r.Specifier, "~/"):
		base = "the working directory"
	case p.Base == c.Home:
		base = "the home folder"
	case strings.HasPrefix(p.Base, c.Home+"/"):
		base = words.Code("~" + strings.TrimPrefix(p.Base, c.Home))
	}
	what := words.Code(strings.Join(p.Segments, "/")) + " in " + base
	switch {
	case slices.Equal(p.Segments, []string{"**"}), slices.Equal(p.Segments, []string{"**", "**"}):
		what = "anything under " + base
	case p.Segments[0] == "**":
		what = words.Code(strings.Join(p.Segments[1:], "/")) + " at any depth under " + base
	}
	if p.OnlyFolders {
		what = "what is in a folder " + what
	}
	if p.Exempts {
		return "Exempts " + what + " from the relative patterns before it, unless they match a folder around it."
	}
	text := "Matches " + actions(r) + " " + what + ". A folder counts with all that it holds, and case does not count."
	if p.IsRelative && r.List != policy.Allow && len(c.Directories) > 0 {
		text += " It holds in the additional directories too."
	}
	return text
}

// actions follows the simulator: who may edit may read, and who may not read may not edit.
func actions(r *rules.Rule) string {
	switch {
	case r.Tool == rules.Edit && r.List == policy.Allow, r.Tool == rules.Read && r.List == policy.Deny:
		return "reading and editing"
	case r.Tool == rules.Edit:
		return "editing"
	}
	return "reading"
}

func hosts(r *rules.Rule) string {
	host, _ := r.Domain()
	parent, isSubdomains := strings.CutPrefix(host, "*.")
	switch {
	case host == "*":
		return "Matches fetching from any host."
	case host == "", host[0] == '.', strings.ContainsAny(host, "/:, "), strings.Contains(parent, "*"):
		return ""
	case isSubdomains:
		return "Matches fetching from any subdomain of " + words.Code(parent) + ", and not from " + words.Code(parent) + " itself."
	}
	return "Matches fetching from " + words.Code(host) + ", and not from its subdomains."
}

func named(r *rules.Rule) string {
	switch {
	case r.List == policy.Ask, strings.ContainsAny(r.Specifier, "*:"):
		return ""
	case r.Tool == rules.Agent:
		return "Matches starting the subagent " + words.Code(r.Specifier) + "."
	}
	return "Matches running the skill " + words.Code(strings.TrimPrefix(r.Specifier, "/")) + "."
}
