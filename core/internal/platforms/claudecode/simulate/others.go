package simulate

import (
	"slices"
	"strings"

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
		if len(reasons) == maxOtherRules || isPattern || r == winner.Rule || r.List == winner.rulesAlone() || s.SourceOf(r.At).Fault != nil {
			continue
		}
		if r.Fault == rules.Sound && s.covers(r, call) {
			reasons = append(reasons, s.whyNot(r, call, winner))
		} else if miss := s.nearMiss(r, call); miss != "" && wouldMatter(r, winner) {
			reasons = append(reasons, policy.Because(policy.NearMiss, r.At, words.Sentence(describe(r)+" "+miss)))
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

// whyNot explains a rule that matches a call and does not have its way.
func (s *Simulator) whyNot(r *rules.Rule, call policy.Call, winner Ruling) policy.Reason {
	tell := func(role policy.Role, what string) policy.Reason {
		return policy.Because(role, r.At, words.Sentence(describe(r)+" "+what))
	}
	switch {
	case s.SourceOf(r.At).IsUnread():
		return tell(policy.Overridden, "matches, but its file is not read")
	case s.IsInForce(r) && s.givesWay(r, call):
		return tell(policy.Overridden, "matches, but `webFetchAllowRulesSkipAsk` lets a managed allow rule on the site win")
	case !s.IsInForce(r) && s.SourceOf(r.At).Withholds().Exists():
		return tell(policy.NearMiss, "matches, but managed settings withhold their allow rules while a deny or ask list cannot be read")
	case !s.IsInForce(r):
		return tell(policy.NearMiss, "matches, but managed settings discard it with `allowManagedPermissionRulesOnly`")
	case !r.IsWholeTool() && !r.MatchesParameter(call) && governsFile(r, call.Tool) && s.PathRule(r.List, r.Tool, s.target(call)) == nil:
		return tell(policy.NearMiss, "matches, but a later `!` rule exempts this path")
	case r.List == policy.Ask && !r.IsWholeTool() && !r.MatchesParameter(call) && (r.Tool == rules.Agent || r.Tool == rules.Skill):
		return tell(policy.NearMiss, "has no effect: only a bare "+words.Code(r.Tool)+" can be made to ask")
	case r.List == policy.Allow && winner.By == "protected path":
		return tell(policy.Overridden, "matches, but cannot allow a write to a protected path")
	}
	return lost(r)
}

// distinct keeps one reason for each overridden rule, and prefers one that says more than that it loses.
func distinct(reasons []policy.Reason) []policy.Reason {
	var kept []policy.Reason
	for _, reason := range reasons {
		i := slices.IndexFunc(kept, func(other policy.Reason) bool {
			isSamePlace := reason.Place != nil && other.Place != nil && *reason.Place == *other.Place
			return reason.Role == other.Role && (isSamePlace && reason.Role == policy.Overridden || reason.Place == nil && reason.Message == other.Message)
		})
		switch {
		case i < 0:
			kept = append(kept, reason)
		case strings.HasSuffix(kept[i].Message, loses+"."):
			kept[i] = reason
		}
	}
	return kept
}
