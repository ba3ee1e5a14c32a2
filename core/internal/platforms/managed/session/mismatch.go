package session

import (
	"fmt"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// disagreement says how a call's record differs from its policy, and the likely cause.
func (s *Session) disagreement(c *call) string {
	recorded := "was decided by " + words.Code(c.decision.Policy)
	switch {
	case c.decision.Policy == "" && c.Recorded == deny:
		recorded = "was refused before any policy applied"
	case c.decision.Policy == "":
		recorded = "was recorded as " + words.Code(string(c.Recorded))
	}
	configured := "gives it " + words.Code(c.setting.tool.Policy)
	switch {
	case !c.setting.rulesOut(c.decision):
		recorded, configured = "ran", "has a domain list that blocks its address"
	case c.setting.tool.Family == "":
		configured = "does not have it"
	case !c.setting.tool.Enabled:
		configured = "does not enable it"
	case c.Recorded == deny && c.decision.Policy == "":
		configured = "enables it"
	}
	cause := "A session keeps the configuration that it was created with, so the agent was probably edited since, or the session overrides it."
	if form := c.setting.agent.Definition.Form; c.setting.update != nil || (form.IsResolved() && c.setting.agent.Definition.Value.Key() == "agent") {
		cause = "A session keeps the configuration that it was created with until it is updated, so this one is probably from another time than the call."
	}
	return fmt.Sprintf("%s %s, but the configuration %s. %s", c.name(), recorded, configured, cause)
}

// A tally gathers the calls that one finding speaks for.
type tally[Key comparable] struct {
	index    map[Key]int
	findings []finding.Finding
	counts   []int
}

func (t *tally[Key]) add(key Key, first func() finding.Finding) {
	if i, isKnown := t.index[key]; isKnown {
		t.counts[i]++
		return
	}
	if t.index == nil {
		t.index = map[Key]int{}
	}
	t.index[key] = len(t.findings)
	t.findings = append(t.findings, first())
	t.counts = append(t.counts, 0)
}

func (t *tally[Key]) report(report func(finding.Finding)) {
	for i, f := range t.findings {
		if t.counts[i] > 0 {
			f.Message += " The same goes for " + words.Count(t.counts[i], "later call") + "."
		}
		report(f)
	}
}

func (k checker) checkPolicy() {
	var byTool tally[*setting]
	for _, c := range k.calls {
		if c.Disagrees {
			byTool.add(c.setting, func() finding.Finding {
				f := codes.SessionPolicyDisagrees.At(c.verdictAt().Place(), "%s", k.disagreement(c))
				judged := c.Call
				if c.setting.rulesOut(c.decision) {
					judged = policy.Call{Tool: c.Call.Tool} // The policy is at odds with it, whatever the address.
				}
				if reasons := c.setting.agent.Evaluate(judged).Reasons; len(reasons) > 0 && reasons[0].Place != nil {
					f = f.WithNote(*reasons[0].Place, reasons[0].Message)
				}
				return f
			})
		}
	}
	byTool.report(k.report)
}
