package review

import (
	"slices"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// indirectGaps come from what a rule does to calls that it does not match.
func (both pair) indirectGaps() []gap {
	return slices.Concat(both.guardGaps(), both.encodingGaps(), both.sandboxGaps(), both.lineGaps())
}

// guardGaps come from the loss of the last restriction on Read. While there is any, even one that
// covers no file, a command asks where its files cannot be told.
func (both pair) guardGaps() []gap {
	guard, line := both.narrow.AnyReadRule(policy.Deny), "cd src && cat index.js"
	if both.wide.AnyReadRule(policy.Deny) != nil {
		return nil
	}
	if guard == nil && both.wide.AnyReadRule(policy.Ask) == nil {
		guard = both.narrow.AnyReadRule(policy.Ask)
	}
	if guard == nil {
		return nil
	}
	message := "With a rule such as " + words.Code(guard.Text) + ", a command asks where it is not certain which files it reads."
	return []gap{gapOf(codes.WhyRuleSideEffect, guard.At, message, model.Probe{Calls: callsOn(rules.Bash, line, "git ls-files | xargs cat")})}
}

// sandboxGaps come from the `domain:` rules, which also say what hosts a command in the sandbox can
// reach. A rule on all of WebFetch does not, so it stands in for none of them.
func (both pair) sandboxGaps() (gaps []gap) {
	if !both.wide.hasSandbox() {
		return nil
	}
	covers := func(p *Policy, list policy.Verdict, r placed) bool {
		return slices.ContainsFunc(p.Rules(list).All, func(outer *rules.Rule) bool {
			return outer.Tool == rules.WebFetch && reach.ContainsHosts(outer, r.Rule)
		})
	}
	for _, r := range both.changedRules() {
		if _, isDomain := r.Domain(); !isDomain || r.Tool != rules.WebFetch || r.List == policy.Ask {
			continue
		}
		if !covers(both.wide, policy.Deny, r) && (r.List == policy.Deny || !covers(both.narrow, policy.Allow, r)) {
			gaps = append(gaps, gapOf(codes.WhyRuleSideEffect, r.At, "The "+string(r.List)+" rule "+words.Code(r.Text)+" also decides which hosts a command in the sandbox can reach."))
		}
	}
	return gaps
}

func (p *Policy) hasSandbox() bool { return p.Value(config.Scopes, "sandbox", "enabled").IsTrue() }

// encodingGaps come from the first host in Unicode or in Punycode, which leaves open the verdict on every host in the other.
func (both pair) encodingGaps() (gaps []gap) {
	wide, narrow := both.wide.encodedRules(), both.narrow.encodedRules()
	for i := range wide {
		for _, only := range [][2]*rules.Rule{{wide[i], narrow[i]}, {narrow[i], wide[i]}} {
			if r := only[0]; r != nil && only[1] == nil {
				gaps = append(gaps, gapOf(codes.WhyRuleUnmatched, r.At, "Permlens cannot tell which hosts "+words.Code(r.Text)+" names in another encoding."))
			}
		}
	}
	return gaps
}

// encodedRules returns a WebFetch rule in Unicode and one in Punycode. Either may be nil.
func (p *Policy) encodedRules() (found [2]*rules.Rule) {
	for _, list := range config.Lists {
		for r := range p.Rules(list).For(rules.WebFetch) {
			isUnicode, isPunycode := rules.Encodings(r.Specifier)
			for i, is := range []bool{isUnicode, isPunycode} {
				if is {
					found[i] = r
				}
			}
		}
	}
	return found
}
