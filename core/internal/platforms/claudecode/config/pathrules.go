package config

import (
	"path"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

type pathKey struct {
	list policy.Verdict
	tool string
}

// A pathGroup is the path rules of one source, as a `!` pattern reaches no further.
type pathGroup struct {
	rules    []*rules.Rule
	patterns []paths.Pattern
}

// Pattern reads the specifier of a Read or Edit rule.
func (c *Config) Pattern(r *rules.Rule) paths.Pattern {
	base := c.Cwd
	switch {
	case r.Scope == doc.ScopeUser:
		base = path.Join(c.Home, ".claude")
	case r.Scope == doc.ScopeFlag && !c.SourceOf(r.At).IsInline:
		base = path.Dir(c.Resolve(r.At.File().Name))
	}
	return paths.ParsePattern(r.Specifier, c.Folders, base, r.List != policy.Allow)
}

// IsSameSource reports whether two rules are in one file, or in managed files that are merged into one.
func (c *Config) IsSameSource(a, b *rules.Rule) bool {
	if a.At.File() == b.At.File() {
		return true
	}
	return a.Scope == doc.ScopeManaged && c.SourceOf(a.At).mergesWith(c.SourceOf(b.At))
}

// SkipsFetchAsk reports whether an ask rule gives way to an allow rule by `webFetchAllowRulesSkipAsk`.
func (c *Config) SkipsFetchAsk(ask, allow *rules.Rule) bool {
	isManagedFetch := func(r *rules.Rule) bool { return r.Scope == doc.ScopeManaged && r.Tool == rules.WebFetch }
	fits := isManagedFetch(ask) && ask.List == policy.Ask && ask.IsWholeTool() && isManagedFetch(allow) && !allow.IsWholeTool()
	return fits && saysTrue(c.Value([]doc.Scope{doc.ScopeManaged}, "permissions", "webFetchAllowRulesSkipAsk"))
}

func (c *Config) addPathRule(r *rules.Rule) {
	if r.IsWholeTool() || (r.Tool != rules.Read && r.Tool != rules.Edit) {
		return
	}
	key := pathKey{r.List, r.Tool}
	groups := c.pathRules[key]
	if len(groups) == 0 || !c.IsSameSource(groups[len(groups)-1].rules[0], r) {
		groups = append(groups, &pathGroup{})
	}
	last := groups[len(groups)-1]
	last.rules = append(last.rules, r)
	last.patterns = append(last.patterns, c.Pattern(r))
	c.pathRules[key] = groups
}

// PathRule returns a Read or Edit rule of a list whose pattern covers an absolute path, or nil.
func (c *Config) PathRule(list policy.Verdict, tool, file string) *rules.Rule {
	for _, group := range c.pathRules[pathKey{list, tool}] {
		if i := paths.Match(group.patterns, file); i >= 0 {
			return group.rules[i]
		}
	}
	if _, isInCwd := paths.Within(c.Cwd, file); isInCwd || list == policy.Allow {
		return nil
	}
	// A relative deny or ask pattern holds in each additional directory as it does in the working directory.
	for _, folder := range c.Directories {
		if relative, found := paths.Within(folder.Path, file); found {
			if r := c.relativeRule(pathKey{list, tool}, path.Join(c.Cwd, relative)); r != nil {
				return r
			}
		}
	}
	return nil
}

func (c *Config) relativeRule(key pathKey, file string) *rules.Rule {
	for _, group := range c.pathRules[key] {
		if i := paths.MatchRelative(group.patterns, file); i >= 0 {
			return group.rules[i]
		}
	}
	return nil
}
