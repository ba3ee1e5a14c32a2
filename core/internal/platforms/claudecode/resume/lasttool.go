package resume

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// LastTool is a record's last call, then and now.
type LastTool struct {
	Tool     string         `json:"tool"`
	Recorded policy.Verdict `json:"recorded"`
	Place    finding.Place  `json:"place"`
	// Today is nil where there are no rules to judge by.
	Today     *policy.Decision `json:"today,omitempty"`
	Disagrees bool             `json:"disagrees"`
}

// LastTool judges the record's last call by the simulator of its context, which may be nil.
// It returns nil if the record has no such call.
func (r Record) LastTool(s *simulate.Simulator) *LastTool {
	v := r.Get("last_tool")
	if !v.Exists() {
		return nil
	}
	last := &LastTool{Tool: v.Get("name").Str(), Recorded: policy.Verdict(v.Get("decision").Str()), Place: v.Get("decision").Place()}
	if s != nil {
		today := r.Decide(s, policy.Call{Tool: last.Tool, Input: v.Get("input")})
		last.Today, last.Disagrees = &today, today.Verdict != last.Recorded && today.Verdict != policy.Depends
	}
	return last
}

// Decide judges a call as the resumed session would, and says so where the record leaves that open.
func (r Record) Decide(s *simulate.Simulator, call policy.Call) policy.Decision {
	if o, found := r.arguments.find("--add-dir", "--settings", "--setting-sources", "--tools", "--managed-settings", "--agent", "--restricted", "--dangerously-skip-permissions"); found {
		return dependsOn(words.Code(o.flag)+" among the record's arguments, which Permlens does not follow", s.Evaluate(call).Verdict)
	}
	if call.Input.Type() != doc.Object {
		call = policy.NewCall(call.Tool, "{}")
		if inputMatters(s.Config, rules.Canonical(call.Tool)) {
			return dependsOn("the call's input, which `last_tool` does not hold", "")
		}
	}
	return s.Evaluate(call)
}

func dependsOn(what string, rulesAlone policy.Verdict) policy.Decision {
	return policy.Decision{
		Verdict: policy.Depends, Summary: "It depends on " + what + ".", Reasons: []policy.Reason{},
		Dependence: &policy.Dependence{On: what, Outcomes: []policy.Verdict{policy.Allow, policy.Ask, policy.Deny}, RulesAlone: rulesAlone},
	}
}

func inputMatters(c *config.Config, tool string) bool {
	matters := rules.MainInput(tool) != "" || tool == rules.Skill
	for _, list := range config.Lists {
		for r := range c.Rules(list).For(tool) {
			if r.IsWholeTool() && list == policy.Deny {
				return false
			}
			matters = matters || !r.IsWholeTool()
		}
	}
	return matters
}

// Findings are what today's settings make of the record.
func (r Record) Findings(s *simulate.Simulator) (found []finding.Finding) {
	f := r.File()
	if ban := s.Disables(config.Mode(r.Mode())); ban.Exists() {
		found = append(found, codes.ResumeModeDisabled.At(f.Place(r.Get("permission_mode").Span()), "The settings take the mode %s away, so the session does not resume in it.", words.Code(r.Mode())).
			WithNote(ban.Place(), "This setting does."))
	}
	last := r.LastTool(s)
	if last == nil || !last.Disagrees {
		return found
	}
	severity, remark := finding.Warning, ""
	if last.Today.Verdict == policy.Ask {
		severity, remark = finding.Hint, " The record may hold a person's answer to that prompt."
	}
	message := fmt.Sprintf("The record says `%s`, but today's rules give `%s`. %s%s", last.Recorded, last.Today.Verdict, last.Today.Summary, remark)
	differs := codes.ResumeLastToolDiffers.As(severity).At(f.Place(r.Get("last_tool", "decision").Span()), "%s", message)
	if i := slices.IndexFunc(last.Today.Reasons, func(why policy.Reason) bool { return why.Role == policy.Decides && why.Place != nil }); i >= 0 {
		differs = differs.WithNote(*last.Today.Reasons[i].Place, last.Today.Reasons[i].Message)
	}
	return append(found, differs)
}
