// Package reach reasons about all the calls that a rule matches. Its answers are conservative:
// true is a proof, and false only says that none was found.
package reach

import (
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
)

// anyText takes the place of the inner pattern's wildcards. As no literal of the outer pattern
// holds it, only a wildcard can match it there, and that would match any other text as well.
const anyText = "\x00"

// Contains reports whether outer matches every call of inner's tool that inner matches. It looks
// at the two rules alone: a `!` pattern beside outer may still exempt a path.
func Contains(c *config.Config, outer, inner *rules.Rule) bool {
	switch {
	case outer.Fault != rules.Sound, inner.Fault != rules.Sound:
		return false
	case outer.IsWholeTool():
		// `Edit(path)` is about Write too, and a bare `Edit` is not.
		return ContainsTools(outer, inner) && (outer.Tool != rules.Edit || inner.IsWholeTool())
	case inner.IsWholeTool(), outer.Tool != inner.Tool:
		return false
	}
	switch outer.Tool {
	case rules.Bash:
		return ContainsCommands(rules.ParseCommand(outer.Specifier), rules.ParseCommand(inner.Specifier))
	case rules.Read, rules.Edit:
		return ContainsPaths(c.Pattern(outer), c.Pattern(inner))
	case rules.WebFetch:
		return ContainsHosts(outer, inner)
	case rules.Agent, rules.Skill:
		return outer.Specifier == inner.Specifier
	}
	return false
}

// ContainsTools reports whether outer names every tool that inner names.
func ContainsTools(outer, inner *rules.Rule) bool {
	// In deny and ask, what looks like a tool may also be a server with `__` in its name.
	asServer := strings.ReplaceAll(inner.Tool, "*", anyText) + "__" + anyText
	if strings.Contains(outer.Tool, anyText) || !outer.Names(toolName(inner, anyText)) {
		return false
	}
	return !inner.Names(asServer) || outer.Names(asServer)
}

// toolName is the name of a tool that a rule names, with a text for whatever the rule leaves open.
func toolName(r *rules.Rule, filler string) string {
	if server, _, isMCP := rules.SplitMCP(r.Tool); isMCP && r.Tool == "mcp__"+server && !strings.Contains(server, "*") {
		return r.Tool + "__" + filler
	}
	return strings.ReplaceAll(r.Tool, "*", filler)
}

// ContainsCommands reports whether outer matches every command that inner matches.
func ContainsCommands(outer, inner rules.CommandPattern) bool {
	switch {
	case !outer.Matches(strings.Join(inner.Pieces, anyText)):
		return false
	case inner.Bare != "" && !outer.Matches(inner.Bare):
		return false
	case inner.Collapsed != nil && !outer.Matches(strings.Join(inner.Collapsed, anyText)):
		return false
	}
	// The proof fails if outer holds the placeholder as a literal.
	return !strings.Contains(strings.Join(outer.Pieces, ""), anyText)
}

// ContainsHosts reports whether one `domain:` rule matches every host that another does.
func ContainsHosts(outer, inner *rules.Rule) bool {
	wide, isOuterDomain := outer.Domain()
	narrow, isInnerDomain := inner.Domain()
	switch {
	case !isOuterDomain, !isInnerDomain, strings.Contains(wide, anyText):
		return false
	case wide == "*":
		return true
	case narrow == "*", strings.HasPrefix(narrow, "*.") && !strings.HasPrefix(wide, "*."):
		return false
	}
	return outer.MatchesHost(strings.ReplaceAll(narrow, "*", anyText))
}
