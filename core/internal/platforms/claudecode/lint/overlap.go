package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

func (l *linter) shadowed(r *rules.Rule) *problem {
	stronger := map[policy.Verdict][]policy.Verdict{policy.Allow: {policy.Deny, policy.Ask}, policy.Ask: {policy.Deny}}[r.List]
	for _, list := range stronger {
		for _, outer := range l.rivals(list, r) {
			l.work += cost(outer) + cost(r)
			if l.work > maxWork {
				return nil
			}
			if !l.contains(outer, r) {
				continue
			}
			if call, found := reach.Example(l.Config, r); found && slices.Contains([]policy.Verdict{list, policy.Deny}, l.decide(call)) {
				return l.shadowedBy(outer, r)
			}
		}
	}
	return nil
}

// rivals returns the rules in force of a list that could contain r. Command patterns, of which
// files have the most, come from the list's index, where they are parsed already.
func (l *linter) rivals(list policy.Verdict, r *rules.Rule) []*rules.Rule {
	if !isCommandRule(r) {
		return l.Rules(list).All
	}
	rivals, pattern := slices.Collect(l.Rules(list).For(r.Tool)), rules.ParseCommand(r.Specifier)
	for outer := range l.Rules(list).Commands(pattern.Pieces[0]) {
		l.work += cost(outer.Rule) + cost(r)
		if reach.ContainsCommands(outer.Pattern, pattern) {
			rivals = append(rivals, outer.Rule)
		}
	}
	return rivals
}

func (l *linter) contains(outer, inner *rules.Rule) bool {
	switch {
	case outer.IsWholeTool() && feedsSandbox(inner) && l.isSandboxed(), l.SkipsFetchAsk(outer, inner):
		return false
	case !isPathRule(outer) || !isPathRule(inner):
		return reach.Contains(l.Config, outer, inner)
	case outer.Tool != inner.Tool && (outer.Tool != rules.Read || outer.List != policy.Deny): // What cannot be read cannot be edited.
		return false
	case l.exempts[listOf(outer)] && l.Pattern(outer).IsRelative:
		return false
	}
	// The rules have to overlap wherever they may be used, not only in folders that were assumed.
	moved := *l.Config
	if l.IsCwdAssumed || inner.Scope == doc.ScopeUser || inner.Scope == doc.ScopeManaged {
		moved.Cwd = "/any-project"
	}
	if l.IsHomeAssumed {
		moved.Home = "/any-home"
	}
	return l.containsPaths(l.Config, outer, inner) && l.containsPaths(&moved, outer, inner)
}

func (l *linter) containsPaths(c *config.Config, outer, inner *rules.Rule) bool {
	wide := patternsOf(c, outer)
	for _, narrow := range patternsOf(c, inner) {
		l.work += len(c.Directories) * cost(outer)
		if l.work > maxWork || !slices.ContainsFunc(wide, func(p paths.Pattern) bool { return reach.ContainsPaths(p, narrow) }) {
			return false
		}
	}
	return true
}

// patternsOf returns a path rule's pattern under each folder that it holds in.
func patternsOf(c *config.Config, r *rules.Rule) []paths.Pattern {
	pattern := c.Pattern(r)
	all := []paths.Pattern{pattern}
	if pattern.IsRelative && r.List != policy.Allow {
		for _, folder := range c.Directories {
			pattern.Base = c.Resolve(folder.At.Str())
			all = append(all, pattern)
		}
	}
	return all
}

// feedsSandbox reports whether a rule also opens a host to the commands in the sandbox.
func feedsSandbox(r *rules.Rule) bool {
	return r.List == policy.Allow && r.Tool == rules.WebFetch && !r.IsWholeTool()
}

// outdoneIn names the tools in which outer beats r, if r still counts for others, and is else "".
func outdoneIn(outer, r *rules.Rule) string {
	switch {
	case isPathRule(r) && r.Tool == rules.Edit && (r.List == policy.Allow || outer.Tool == rules.Read):
		return "Edit or Write" // An allow also grants reading, and a Read deny leaves NotebookEdit alone.
	case isPathRule(r) && r.Tool == rules.Read && (outer.List == policy.Ask || outer.IsWholeTool()):
		return "Read" // Neither stops `cat`.
	case isCommandRule(r) && outer.IsWholeTool() && outer.List == policy.Ask:
		return "Bash call" // Monitor goes by the same rules.
	case feedsSandbox(r) && outer.IsWholeTool():
		return "WebFetch"
	}
	return ""
}

func (l *linter) shadowedBy(outer, r *rules.Rule) *problem {
	effect, extent, tools := "never applies", "all that it does", outdoneIn(outer, r)
	if tools != "" {
		effect, extent = "decides no "+tools, "each of them"
	}
	where := ""
	if outer.At.File() != r.At.File() {
		where = " in " + l.code(placeOf(outer).File)
	}
	p := newProblem(codes.RuleShadowed, "The %s rule %s %s: the %s rule %s%s covers %s, and %[4]s wins over %[1]s however specific that is.",
		r.List, l.code(r.Text), effect, outer.List, l.code(outer.Text), where, extent).of(outer.Text+where+effect).because(outer.At, "This rule wins.")
	if r.List == policy.Ask {
		return p.as(finding.Hint) // Without the deny it would matter again, so it stays.
	}
	if where == "" && tools == "" {
		return p.removable() // Where the other file is absent, the rule still works.
	}
	return p
}

// A meaning is the same for the spellings of one rule in one list.
type meaning struct {
	ruleList
	specifier string
}

func meaningOf(r *rules.Rule) meaning {
	m := meaning{listOf(r), r.Specifier}
	switch host, isDomain := r.Domain(); {
	case r.Fault != rules.Sound:
		m.specifier = r.Text
	case r.List == policy.Allow && r.IsWholeTool() && rules.FileRules(r.Tool) != "":
		m.specifier = r.Text // `Read(*)` stops at the workspace, and `Read` does not.
	case isCommandRule(r) && strings.ContainsAny(r.Specifier, operators):
		m.specifier = r.Text // A final ` *` is tried on the whole line, and `:*` is not.
	case isCommandRule(r):
		pattern := rules.ParseCommand(r.Specifier)
		m.specifier = strings.Join(pattern.Pieces, "\x00")
	case r.Tool == rules.WebFetch && isDomain:
		m.specifier = "domain:" + host
	case isPathRule(r):
		if name := strings.TrimPrefix(strings.TrimPrefix(r.Specifier, "./"), "**/"); name != "" && !strings.ContainsAny(name, "/!") {
			m.specifier = "**/" + name
		}
	case rules.IsMCP(r.Tool):
		if server, tool, _ := rules.SplitMCP(r.Tool); tool == "*" && !strings.Contains(server, "*") {
			m.tool = "mcp__" + server
		}
	}
	return m
}

func (l *linter) repeated(r *rules.Rule) *problem {
	first := l.first[meaningOf(r)]
	switch {
	case first == r, l.exempts[listOf(r)]: // Order counts around a `!`.
		return nil
	case first.Text == r.Text:
		return newProblem(codes.RuleRepeated, "%s is in this list already.", l.code(r.Text)).because(first.At, "It is first here.").removable()
	case !reach.Contains(l.Config, first, r):
		return nil
	}
	return newProblem(codes.RuleRepeated, "%s is another spelling of %s, which is in this list already.", l.code(r.Text), l.code(first.Text)).
		because(first.At, "The other spelling is here.").removable()
}
