package mcp

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// isTouchedBy reports whether a rule is about some or all of the tools under a prefix.
func isTouchedBy(prefix string, r *rules.Rule) bool {
	pattern, _, _ := rules.SplitMCP(r.Tool)
	return strings.HasPrefix(r.Tool, prefix) || r.Names(prefix+rules.OtherTool) || (strings.Contains(pattern, "*") && rules.Glob("mcp__"+pattern+"__", prefix))
}

// checkMentions finds the rules and approvals that miss a server by a slip. A name that is like
// none is left alone: its server may be configured in a file that is not at hand.
func (s *Registry) checkMentions() (found []finding.Finding) {
	var names, prefixes, inRules []string
	for _, server := range s.Servers {
		names = append(names, server.Name)
		prefixes = append(prefixes, server.Prefix())
		inRules = append(inRules, strings.TrimPrefix(rules.MCPName(server.Name), "mcp__"))
	}
	for _, r := range s.settings.Written {
		written, _, isMCP := rules.SplitMCP(r.Tool)
		if !isMCP || !r.At.Exists() || r.Fault != rules.Sound || strings.Contains(written, "*") ||
			slices.ContainsFunc(prefixes, func(prefix string) bool { return isTouchedBy(prefix, r) }) {
			continue
		}
		if i := meant(strings.TrimPrefix(rules.MCPName(written), "mcp__"), inRules); i >= 0 {
			right := "mcp__" + inRules[i] + strings.TrimPrefix(r.Text, "mcp__"+written)
			found = append(found, s.Servers[i].missedBy(r.At, written, inRules[i], right, r.List == policy.Allow))
		}
	}
	approvals := entries(s.answers("enabledMcpjsonServers"))
	for n, entry := range slices.Concat(approvals, entries(s.answers("disabledMcpjsonServers"))) {
		if i := meant(entry.Str(), names); i >= 0 && names[i] != entry.Str() && s.Servers[i].Scope == doc.ScopeProject {
			found = append(found, s.Servers[i].missedBy(entry, entry.Str(), names[i], names[i], n < len(approvals)))
		}
	}
	return found
}

// meant returns the index of the name that a word is, or is a slip for, or -1. `db2` is no slip for `db1`.
func meant(word string, names []string) int {
	if i := slices.Index(names, word); i >= 0 {
		return i
	}
	const digits, longestName = "0123456789", 128
	if len(word) > longestName {
		return -1
	}
	closest := words.Closest(word, names)
	if closest == "" || strings.TrimRight(closest, digits) == strings.TrimRight(word, digits) {
		return -1
	}
	return slices.Index(names, closest)
}

// missedBy reports a text that says written where the server is called name.
func (s *Server) missedBy(at doc.Value, written, name, right string, grants bool) finding.Finding {
	title := "Change to " + words.Code(right)
	if grants {
		title += " (allows more than now)"
	}
	cause := "No server here is named " + words.Code(written)
	switch {
	case strings.EqualFold(written, name):
		cause = "Case counts in a server's name"
	case rules.MCPName(written) == "mcp__"+name:
		cause = "In a rule, each character of a server's name but letters, digits and `-` is written as `_`"
	}
	return codes.MCPMisspeltServer.At(at.Place(), "%s, so this does not apply to the server %s. Did you mean %s?", cause, words.Code(s.Name), words.Code(name)).
		WithNote(s.Entry.File().Place(s.Entry.KeySpan()), "The server is configured here.").
		WithFix(title, at.File().Edit(at.Span(), doc.Quote(right)))
}
