package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// maxOtherRules keeps the answer readable where hundreds of rules nearly match.
const maxOtherRules = 12

// otherRules points at the rules that would have given another verdict: those that lost, those
// that are not in force, and those that nearly match. Command patterns are left to the Bash check.
func (s *Simulator) otherRules(call policy.Call, winner Ruling) []policy.Reason {
	var reasons []policy.Reason
	for _, r := range s.Written {
		isPattern := r.Tool == rules.Bash && !r.IsWholeTool() && s.IsInForce(r)
		agrees := r == winner.Rule || r.List == winner.rulesAlone()
		if len(reasons) == maxOtherRules || isPattern || agrees || s.SourceOf(r.At).Fault != nil {
			continue
		}
		if r.Fault == rules.Sound && s.covers(r, call) {
			reasons = append(reasons, s.whyNot(r, call, winner))
		} else if why := s.nearMiss(r, call); why.exists() && wouldMatter(r, winner) {
			reasons = append(reasons, aboutRule(policy.NearMiss, why.code, r, why.predicate))
		}
	}
	return reasons
}

// wouldMatter reports whether a rule would have beaten the one that decided, had it matched.
func wouldMatter(r *rules.Rule, winner Ruling) bool {
	if r.List == policy.Allow && winner.hold != unlessAllowed {
		return false
	}
	return winner.Rule == nil || slices.Index(config.Lists, r.List) < slices.Index(config.Lists, winner.Rule.List)
}

// whyNot explains a rule that matches a call and does not decide it.
func (s *Simulator) whyNot(r *rules.Rule, call policy.Call, winner Ruling) policy.Reason {
	matchesBySpecifier := !r.IsWholeTool() && !r.MatchesParameter(call)
	switch {
	case s.SourceOf(r.At).IsUnread():
		return aboutRule(policy.Overridden, codes.WhyRuleNotInForce, r, "matches, but its file is not read")
	case s.IsInForce(r) && s.givesWay(r, call):
		return aboutRule(policy.Overridden, codes.WhyRuleExempted, r, "matches, but `webFetchAllowRulesSkipAsk` lets a managed allow rule on the site win")
	case !s.IsInForce(r) && s.SourceOf(r.At).Withholds().Exists():
		return aboutRule(policy.NearMiss, codes.WhyRuleNotInForce, r, "matches, but managed settings withhold their allow rules while a deny or ask list cannot be read")
	case !s.IsInForce(r):
		return aboutRule(policy.NearMiss, codes.WhyRuleNotInForce, r, "matches, but managed settings discard it with `allowManagedPermissionRulesOnly`")
	case matchesBySpecifier && governsFile(r, call.Tool) && s.PathRule(r.List, r.Tool, s.target(call)) == nil:
		return aboutRule(policy.NearMiss, codes.WhyRuleExempted, r, "matches, but a later `!` rule exempts this path")
	case r.List == policy.Ask && matchesBySpecifier && (r.Tool == rules.Agent || r.Tool == rules.Skill):
		return aboutRule(policy.NearMiss, codes.WhyRuleHasNoEffect, r, "has no effect: only a bare "+words.Code(r.Tool)+" can be made to ask")
	case r.List == policy.Allow && winner.Code == codes.WhyProtectedPath:
		return aboutRule(policy.Overridden, codes.WhyProtectedPath, r, "matches, but cannot allow a write to a protected path")
	}
	return lost(r)
}

// distinct keeps one reason for each overridden rule, and prefers one that says more than that it loses.
func distinct(reasons []policy.Reason) []policy.Reason {
	var kept []policy.Reason
	for _, reason := range reasons {
		i := slices.IndexFunc(kept, func(earlier policy.Reason) bool { return repeats(reason, earlier) })
		switch {
		case i < 0:
			kept = append(kept, reason)
		case kept[i].Code == codes.WhyRuleLoses.ID:
			kept[i] = reason
		}
	}
	return kept
}

// repeats reports whether a reason is about the same overridden rule as an earlier one, or has no place and equals it.
func repeats(reason, earlier policy.Reason) bool {
	if reason.Place == nil || earlier.Place == nil {
		return reason == earlier
	}
	return reason.Role == policy.Overridden && earlier.Role == policy.Overridden && *reason.Place == *earlier.Place
}
