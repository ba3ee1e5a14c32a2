package review

import (
	"reflect"
	"slices"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// A pathRule is a pattern in force, with the `!` patterns that come after it in its file.
type pathRule struct {
	paths.Pattern
	exempted []paths.Pattern
}

// pathRules returns the patterns of a list for Read or Edit, by their rule. A `!` pattern has no entry of its own.
func (p *Policy) pathRules(list policy.Verdict, tool string) map[*rules.Rule]pathRule {
	key := pathList{list, tool}
	if p.patterns[key] != nil {
		return p.patterns[key]
	}
	found, exempted := map[*rules.Rule]pathRule{}, map[any][]paths.Pattern{}
	for _, r := range slices.Backward(p.Rules(list).All) {
		if !isPathRule(r) || r.Tool != tool {
			continue
		}
		switch pattern, file := p.Pattern(r), r.At.File(); {
		case pattern.Exempts:
			exempted[file] = append(slices.Clip(exempted[file]), pattern)
		case pattern.IsRelative:
			found[r] = pathRule{pattern, exempted[file]}
		default:
			found[r] = pathRule{Pattern: pattern}
		}
	}
	p.patterns[key] = found
	return found
}

type pathList struct {
	list policy.Verdict
	tool string
}

// keepsPath reports whether the other side has a path rule with the same meaning in the same list.
func (both pair) keepsPath(r placed, other *Policy) bool {
	inner, hasEntry := r.in.pathRules(r.List, r.Tool)[r.Rule]
	// A `!` pattern counts through the patterns before it, and no clean path has a `..`.
	if !hasEntry || inner.Segments == nil || slices.Contains(inner.Segments, "..") {
		return true
	}
	for outer, pattern := range other.pathRules(r.List, r.Tool) {
		if outer.Text == r.Text && reflect.DeepEqual(pattern, inner) {
			return true
		}
	}
	return false
}

// holdsPath is [pair.holds] for a path rule. Commands heed no ask rule on a path and no rule on a
// whole file tool, so neither stands in for a deny or beats an allow.
func (both pair) holdsPath(r placed) bool {
	inner := r.in.pathRules(r.List, r.Tool)[r.Rule]
	isCovered := func(p *Policy, list policy.Verdict, tool string) bool {
		return coversPath(p, list, tool, inner, r.List != policy.Allow && len(r.in.Directories) > 0)
	}
	if r.List != policy.Allow {
		return isCovered(both.wide, policy.Deny, r.Tool) || (r.List == policy.Ask && isCovered(both.wide, policy.Ask, r.Tool))
	}
	// Who may edit may read, too.
	readsNoMore := both.narrow.isInWorkspace(inner.Pattern) || isCovered(both.wide, policy.Deny, rules.Read)
	if r.Tool == rules.Read {
		return readsNoMore || isCovered(both.narrow, policy.Allow, rules.Read)
	}
	return isCovered(both.narrow, policy.Allow, rules.Edit) || (readsNoMore && isCovered(both.wide, policy.Deny, rules.Edit))
}

// coversPath reports whether one pattern of a list covers all that inner does. A relative
// restriction travels: it holds in each additional directory too.
func coversPath(p *Policy, list policy.Verdict, tool string, inner pathRule, travels bool) bool {
	for _, outer := range p.pathRules(list, tool) {
		switch {
		case outer.Segments == nil, travels && inner.IsRelative && !outer.IsRelative && !isEverywhere(outer.Pattern):
		case len(outer.exempted) == 0:
			if reach.ContainsPaths(outer.Pattern, inner.Pattern) {
				return true
			}
		case reflect.DeepEqual(outer.Pattern, inner.Pattern) && isSubset(outer.exempted, inner.exempted):
			return true
		}
	}
	return false
}

func isEverywhere(p paths.Pattern) bool { return p.Base == "/" && p.Segments[0] == "**" }

func isSubset(some, all []paths.Pattern) bool {
	return !slices.ContainsFunc(some, func(a paths.Pattern) bool {
		return !slices.ContainsFunc(all, func(b paths.Pattern) bool { return reflect.DeepEqual(a, b) })
	})
}

// isInWorkspace reports whether a pattern reaches nothing but the workspace, where reading needs no rule.
func (p *Policy) isInWorkspace(pattern paths.Pattern) bool {
	_, found := p.Workspace(reach.FixedFolder(pattern))
	return found && !p.sets("workingDirectoriesExclude")
}
