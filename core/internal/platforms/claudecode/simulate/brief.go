package simulate

import (
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// Brief is [Simulator.Evaluate] without the rules that lose or nearly match, which take the most time.
func (s *Simulator) Brief(call policy.Call) policy.Decision {
	return s.brief(call, s.Rule(call))
}

// ByRulesAlone decides a call as if no hook, sandbox or classifier had a say.
func (s *Simulator) ByRulesAlone(call policy.Call) policy.Decision {
	call.Tool = rules.CalledName(call.Tool)
	return s.brief(call, s.byRules(call))
}

func (s *Simulator) brief(call policy.Call, r Ruling) policy.Decision {
	decision := r.decision("It")
	if s.repaired != nil {
		s.tellOfDroppedFiles(&decision, call)
	}
	return decision
}
