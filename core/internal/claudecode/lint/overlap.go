package lint

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/reach"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

func (l *linter) shadowed(r *rules.Rule) *problem {
	stronger := map[policy.Verdict][]policy.Verdict{policy.Allow: {policy.Deny, policy.Ask}, policy.Ask: {policy.Deny}}[r.List]
	for _, list := range stronger {
		for _, outer := range l.rivals(list, r) {
			if l.work += cost(outer) + cost(r); l.work > maxWork {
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
		if l.work += cost(outer.Rule) + cost(r); reach.ContainsCommands(outer.Pattern, pattern) {
			rivals = append(rivals, outer.Rule)
		}
	}
	return rivals
}

func (l *linter) contains(outer, inner *rules.Rule) bool {
	if isPathRule(outer) && l.exempts[listOf(outer)] && l.Pattern(outer).IsRelative {
		return false
	}
	if outer.List == policy.Deny && outer.Tool == rules.Read && inner.Tool == rules.Edit && isPathRule(outer) && isPathRule(inner) {
		return reach.ContainsPaths(l.Pattern(outer), l.Pattern(inner)) // What cannot be read cannot be edited.
	}
	return reach.Contains(l.Config, outer, inner)
}

func (l *linter) shadowedBy(outer, r *rules.Rule) *problem {
	effect := "never applies"
	if r.Tool == rules.Edit && r.List == policy.Allow {
		effect = "lets no Edit or Write through" // It may still grant reading.
	}
	where := ""
	if outer.At.File() != r.At.File() {
		where = " in " + l.code(placeOf(outer).File)
	}
	p := warning("rule/shadowed", "The %s rule %s %s: the %s rule %s%s covers all that it does, and %[4]s wins over %[1]s however specific that is.",
		r.List, l.code(r.Text), effect, outer.List, l.code(outer.Text), where).of(outer.Text).because(outer.At, "This rule wins.")
	if r.List == policy.Ask {
		return p.as(finding.Hint) // Without the deny it would matter again, so it stays.
	}
	if outer.At.File() == r.At.File() && r.Tool != rules.Edit {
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
	case r.Fault != rules.Sound, r.Tool == rules.Write:
		m.specifier = r.Text // `Write(*)` reaches less far than `Write`.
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
		return hint("rule/repeated", "%s is in this list already.", l.code(r.Text)).because(first.At, "It is first here.").removable()
	case !reach.Contains(l.Config, first, r):
		return nil
	}
	return hint("rule/repeated", "%s is another spelling of %s, which is in this list already.", l.code(r.Text), l.code(first.Text)).
		because(first.At, "The other spelling is here.").removable()
}
