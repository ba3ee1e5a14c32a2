package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func (s *Simulator) mode() string { return words.Code(string(s.Start.Mode)) }

func (s *Simulator) byMode(verdict policy.Verdict, why string) Ruling {
	return newRuling(verdict, codes.WhyMode, "mode "+string(s.Start.Mode), s.Start.At, why)
}

// SetsAside reports whether the classifier, where there is one, is asked in spite of a rule.
func (s *Simulator) SetsAside(r *rules.Rule) bool {
	allowsCommands := r.List == policy.Allow && (r.Tool == rules.Bash || r.Tool == rules.PowerShell)
	return r.IsSetAsideInAuto() || (allowsCommands && (s.ClassifiesAllShell().Exists() || s.isOfSkill(r)))
}

func (s *Simulator) isOfSkill(r *rules.Rule) bool {
	return s.Skill != nil && r.At.File() == s.Skill.File.File
}

// setAside returns the ruling on a call that the rules allow, given the one without the rules that the classifier distrusts.
func (s *Simulator) setAside(call policy.Call, allowed, sifted Ruling) Ruling {
	if sifted.Verdict == policy.Allow {
		return sifted
	}
	sifted = s.answerPrompt(sifted)
	if sifted.Dependence != nil {
		sifted.Dependence.RulesAlone = allowed.Verdict
	}
	for _, r := range s.Rules(policy.Allow).All {
		if !s.SetsAside(r) || !s.covers(r, call) {
			continue
		}
		cause := "it could run any code"
		if s.isOfSkill(r) {
			cause = "a skill cannot spare a command the check"
		} else if !r.IsSetAsideInAuto() {
			cause = "`autoMode.classifyAllShell` has every command checked"
		}
		sifted.Reasons = append(sifted.Reasons, because.Overridden(codes.WhyRuleSetAside, r.At, "The mode "+s.mode()+" sets aside "+describe(r)+", as "+cause+"."))
	}
	return sifted
}

// answerPrompt settles a prompt where no person would see it.
func (s *Simulator) answerPrompt(r Ruling) Ruling {
	if r.Verdict != policy.Ask {
		return r
	}
	if s.classifies && r.hold != always && !r.isForPerson {
		if r.Code == codes.WhyClassifierChecks {
			r.Verdict = policy.Allow
		}
		return r.dependsOn(codes.WhyClassifier, "the classifier of the mode "+s.mode(), s.Start.At, policy.Allow, policy.Deny)
	}
	if refusal, found := s.refusal(r.Why + ", and "); found {
		return r.turnedInto(refusal)
	}
	return r
}

// refusal is the ruling of a session that denies what would ask.
func (s *Simulator) refusal(lead string) (Ruling, bool) {
	if s.Start.Mode == config.DontAsk {
		return s.byMode(policy.Deny, lead+"the mode `dontAsk` denies what would ask"), true
	}
	if at := s.Start.DeniesPrompts; at.Exists() {
		return newRuling(policy.Deny, codes.WhyMode, "mode dontAsk", at, lead+"the subagent's mode `dontAsk` denies what would ask"), true
	}
	return s.refusalOfAnyPrompt(lead)
}

// refusalOfAnyPrompt is the ruling of a session that denies even what a hook wants to ask about.
func (s *Simulator) refusalOfAnyPrompt(lead string) (Ruling, bool) {
	if setting := s.AnyTrue(config.Trusted, "permissions", "denyInsteadOfPrompting"); setting.Exists() {
		return newRuling(policy.Deny, codes.WhyPromptsDenied, "denyInsteadOfPrompting", setting, lead+"`denyInsteadOfPrompting` denies what would ask"), true
	}
	return Ruling{}, false
}

// withoutPrompt takes asking out of an open verdict's outcomes, in a session that never asks.
func (s *Simulator) withoutPrompt(r Ruling) Ruling {
	if r.Dependence == nil || !r.mayEndIn(policy.Ask) {
		return r
	}
	refusal, found := s.refusal("")
	if r.hookMayAsk {
		refusal, found = s.refusalOfAnyPrompt("")
	}
	if !found {
		refusal, found = s.nobodyToAsk("")
	}
	if !found {
		return r
	}
	if !slices.Contains(r.Dependence.Outcomes, policy.Allow) {
		r.Dependence = nil
		return r.turnedInto(refusal)
	}
	r.Dependence.Outcomes = []policy.Verdict{policy.Allow, policy.Deny}
	if r.Dependence.RulesAlone == policy.Ask {
		r.Dependence.RulesAlone = policy.Deny
	}
	return r
}

func (s *Simulator) aboutMode() []policy.Reason {
	startsInDefault := s.Launch != nil && s.Launch.Job != ""
	if s.Start.IsSet || startsInDefault {
		return s.Start.Ignored
	}
	return append(slices.Clip(s.Start.Ignored), because.Supports(codes.WhyAssumedMode, doc.Value{}, "Nothing sets a mode, so this is for `default`. A terminal session starts in `auto`."))
}
