package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

const (
	maxChangedRules = 2000
	// maxPairs bounds the changes times the rules that each is held against.
	maxPairs = 2_500_000
	// maxRuleSize bounds the rules that calls are made from, since each call is judged hundreds of times.
	maxRuleSize = 10_000
)

// mostChanges bounds the work. Past it, a rule is a gap without a try at a proof or a witness.
func (both pair) mostChanges() int {
	size := len(both.wide.Written) + len(both.narrow.Written)
	return min(maxChangedRules, 1+maxPairs/(1+size))
}

// A placed rule is one with the policy that it is in force in.
type placed struct {
	*rules.Rule
	in *Policy
}

func (both pair) ruleGaps() []gap {
	var gaps []gap
	var effects sideEffects
	for i, r := range both.changedRules() {
		if i == both.mostChanges() {
			return append(gaps, gap{reason: because.Decides(codes.WhyNotCompared, r.At, "More than "+words.Number(i)+" rules differ, and the rest were not compared.")})
		}
		if len(r.Text) > maxRuleSize {
			gaps = append(gaps, gap{reason: because.Decides(codes.WhyNotCompared, r.At, "The rule "+words.Code(r.Text)+" is over "+words.Size(maxRuleSize)+", and was not compared.")})
			continue
		}
		outer, isHeld := both.holds(r)
		if isHeld && outer != nil && effects.note(both, r, outer) {
			continue
		}
		if !isHeld || both.isRefuted(r) {
			gaps = append(gaps, gap{reason: unmatched(r), probes: both.probesOf(r), rule: r.Rule})
		}
	}
	return append(gaps, effects.gaps()...)
}

// isRefuted reports whether a rule's own example gets more on the wide side. That guards the
// argument from the rules against a setting that changes how they rank.
func (both pair) isRefuted(r placed) bool {
	call, found := reach.Example(r.in.Config, r.Rule)
	return found && !both.settles(call)
}

// changedRules returns the narrow side's restrictions and the wide side's allow rules, less those that the other side has as they are.
func (both pair) changedRules() (changed []placed) {
	for _, list := range config.Lists {
		own, other := both.narrow, both.wide
		if list == policy.Allow {
			own, other = other, own
		}
		has := map[string]bool{}
		for _, r := range other.Rules(list).All {
			has[r.Text] = true
		}
		for _, r := range own.Rules(list).All {
			// What a path means depends on its scope, its neighbours and the workspace.
			if (!has[r.Text] || isPathRule(r)) && !isInert(r) {
				if !isPathRule(r) || !both.keepsPath(placed{r, own}, other) {
					changed = append(changed, placed{r, own})
				}
			}
		}
	}
	return changed
}

func unmatched(r placed) policy.Reason {
	format := "The %s rule %s may stop a call that no rule of the other version is known to stop."
	if r.List == policy.Allow {
		format = "The %s rule %s may cover a call that no rule of the other version is known to cover."
	}
	return because.Decides(codes.WhyRuleUnmatched, r.At, fmt.Sprintf(format, r.List, words.Code(r.Text)))
}

var toolName = lazy.Regexp(`^[\w*.-]+$`)

// isInert reports whether a rule decides no call, whatever stands beside it.
func isInert(r *rules.Rule) bool {
	_, _, isParameter := r.Parameter()
	switch host, isDomain := r.Domain(); {
	case !toolName().MatchString(r.Tool):
		return true
	case r.IsWholeTool():
		// Reading in the workspace is free, and `Read(*)` stops there.
		return r.List == policy.Allow && (r.Tool == rules.Agent || (rules.FileRules(r.Tool) == rules.Read && stopsAtWorkspace(r)))
	case r.Tool == rules.WebFetch && isDomain:
		return host == "" || strings.ContainsAny(host, "/ ") || (strings.Contains(host, ":") && host[0] != '[')
	case isParameter:
		return false
	case isCommandRule(r) && r.List == policy.Allow:
		return isFragment(r)
	case r.Tool == rules.Agent:
		return r.List != policy.Deny
	case r.Tool == rules.Skill:
		return r.List == policy.Ask
	}
	return !slices.Contains([]string{rules.Bash, rules.PowerShell, rules.Read, rules.Edit}, r.Tool)
}

func stopsAtWorkspace(r *rules.Rule) bool {
	return r.List == policy.Allow && rules.FileRules(r.Tool) != "" && strings.HasSuffix(r.Text, "(*)")
}

func isPathRule(r *rules.Rule) bool {
	return !r.IsWholeTool() && (r.Tool == rules.Read || r.Tool == rules.Edit)
}

func isCommandRule(r *rules.Rule) bool { return !r.IsWholeTool() && r.Tool == rules.Bash }

// holds reports whether a changed rule gives the wide side nothing. If that is because the narrow
// side allows as much, it returns the rule that does.
func (both pair) holds(r placed) (outer *rules.Rule, isHeld bool) {
	if call, isOnly := onlyCall(r); isOnly && both.settles(call) && (call.Tool != rules.Bash || both.settles(newCall(rules.Monitor, reach.Subject(call)))) {
		return nil, true
	}
	if isPathRule(r.Rule) {
		return nil, both.holdsPath(r)
	}
	if both.container(both.wide, policy.Deny, r) != nil || (r.List != policy.Deny && both.container(both.wide, policy.Ask, r) != nil) {
		return nil, true
	}
	if r.List == policy.Allow {
		outer = both.container(both.narrow, policy.Allow, r)
	}
	return outer, outer != nil
}

// onlyCall returns a call that stands for all that a rule decides, if there is one.
func onlyCall(r placed) (policy.Call, bool) {
	host, isDomain := r.Domain()
	_, mcpTool, _ := rules.SplitMCP(r.Tool)
	switch {
	case isCommandRule(r.Rule):
		line, shape := lineOf(r.Rule)
		return newCall(rules.Bash, line), shape == wholeLine && r.List == policy.Allow
	case strings.Contains(r.Text, "*"):
		return policy.Call{}, false
	case r.Tool == rules.WebFetch && isDomain:
		// Where only a part of the site needs no rule, an allow is about the rest, and a restriction about that part too.
		return newCall(r.Tool, "https://"+host+"/"), r.List == policy.Allow
	case !r.IsWholeTool():
		return newCall(r.Tool, r.Specifier), r.Tool == rules.Skill && !strings.Contains(r.Specifier, ":")
	case rules.IsMCP(r.Tool):
		return newCall(r.Tool, ""), mcpTool != "" && r.List == policy.Allow
	}
	return newCall(r.Tool, ""), reach.SubjectKey(r.Tool) == ""
}

// container returns a rule of a policy's list that decides every call that r does, or nil.
func (both pair) container(p *Policy, list policy.Verdict, r placed) *rules.Rule {
	if isCommandRule(r.Rule) {
		return both.commandContainer(p, list, r)
	}
	for _, outer := range p.Rules(list).All {
		if !isInert(outer) && contains(placed{outer, p}, r) {
			return outer
		}
	}
	return nil
}

func contains(outer, inner placed) bool {
	switch {
	case outer.IsWholeTool() && outer.List == policy.Ask && inner.Tool == rules.WebFetch && outer.in.fetchesPastAsk():
		return false
	case outer.IsWholeTool():
		return reach.ContainsTools(outer.Rule, inner.Rule) && (!stopsAtWorkspace(outer.Rule) || stopsAtWorkspace(inner.Rule))
	case inner.IsWholeTool(), outer.Tool != inner.Tool:
		return false
	case outer.Tool == rules.WebFetch:
		return reach.ContainsHosts(outer.Rule, inner.Rule) && !isEncoded(inner.Rule)
	case outer.Tool == rules.Skill && outer.List == policy.Ask:
		// It can only be a rule on a parameter, as one on a skill's name has no effect.
		return inner.List == policy.Ask && outer.Specifier == inner.Specifier
	case outer.Tool == rules.Skill && !strings.Contains(inner.Specifier, ":"):
		return outer.MatchesSkill(inner.Specifier) && (!strings.Contains(inner.Specifier, "*") || strings.HasSuffix(outer.Specifier, "*"))
	}
	return outer.Specifier == inner.Specifier
}

// fetchesPastAsk reports whether a `domain:` rule can have a say despite an ask rule on all of WebFetch.
func (p *Policy) fetchesPastAsk() bool {
	return p.sets("webFetchAllowRulesSkipAsk") || p.encodedRules() != [2]*rules.Rule{}
}

// isEncoded reports whether a rule names a host that has two spellings, which leaves verdicts open.
func isEncoded(r *rules.Rule) bool {
	isUnicode, isPunycode := rules.Encodings(r.Specifier)
	return isUnicode || isPunycode
}
