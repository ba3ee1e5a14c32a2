package simulate

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// withheld denies a call of a tool that the caller does not have.
func (s *Simulator) withheld(call policy.Call) (Ruling, bool) {
	lacks := func(at doc.Value, why string) (Ruling, bool) {
		return newRuling(policy.Deny, codes.WhyToolWithheld, "no such tool", at, why), true
	}
	if l := s.Launch; l != nil && l.ToolsAt.Exists() && !rules.IsMCP(call.Tool) && !slices.Contains(l.Tools, call.Tool) {
		return lacks(l.ToolsAt, l.Label+" leaves the session without "+words.Code(call.Tool))
	}
	if s.Subagent != nil && call.Tool == "AskUserQuestion" {
		return lacks(doc.Value{}, "no subagent has `AskUserQuestion`")
	}
	if agent := s.agent(); agent != nil {
		if at := agent.Withholds(call.Tool); at.Exists() {
			return lacks(at, words.Code(at.Key())+" leaves "+agent.Label()+" without "+words.Code(call.Tool))
		}
	}
	return Ruling{}, false
}

// Withholds returns the value by which the caller lacks a tool, if it does.
func (s *Simulator) Withholds(tool string) (at doc.Value, isWithheld bool) {
	_, isWithheld = s.withheld(policy.Call{Tool: tool})
	if agent := s.agent(); agent != nil {
		at = agent.Withholds(tool)
	}
	if s.Launch != nil {
		at = cmp.Or(at, s.Launch.ToolsAt)
	}
	return at, isWithheld
}

// ShowsNoPrompt reports whether the caller denies what would ask, in every mode.
func (s *Simulator) ShowsNoPrompt() bool {
	_, found := s.nobodyToAsk("")
	return found
}

// agent returns the subagent that makes the calls, or the one that the session runs as, or nil.
func (s *Simulator) agent() *extension.Subagent {
	if len(s.Library.Subagents) == 0 {
		return nil
	}
	return cmp.Or(s.Subagent, s.MainAgent())
}

// checkOwnSkill decides a call of a skill whose file is in the case, and that no rule covers.
func (s *Simulator) checkOwnSkill(skill *extension.Skill) Ruling {
	if skill.ChangesAccess() {
		return newRuling(policy.Ask, codes.WhyNoRule, "no rule", skill.Root(), "no rule allows "+skill.Label()+", which brings rules or hooks of its own")
	}
	return newRuling(policy.Allow, codes.WhyNeedsNoApproval, "needs no approval", skill.Root(), skill.Label()+" holds only instructions, and needs no approval")
}

// nobodyToAsk is the ruling of a session that has no way to show a prompt.
func (s *Simulator) nobodyToAsk(lead string) (Ruling, bool) {
	switch {
	case s.Launch != nil && s.Launch.NoPrompt.Text != "":
		return newRuling(policy.Deny, codes.WhyNobodyToAsk, "nobody to ask", s.Launch.NoPrompt.At, lead+s.Launch.NoPrompt.Text), true
	case s.Skill != nil && s.Skill.Fork().Exists():
		return newRuling(policy.Deny, codes.WhyNobodyToAsk, "nobody to ask", s.Skill.Fork(), lead+"a forked skill shows no prompt"), true
	}
	return Ruling{}, false
}

// unanswered is what becomes of a prompt that no hook answers.
func (s *Simulator) unanswered(prompt Ruling) Ruling {
	if refusal, found := s.nobodyToAsk(prompt.Why + ", and "); found {
		return prompt.turnedInto(refusal)
	}
	return prompt
}

// doubtGrants leaves the end of a prompt open where a launch has allow rules that its file does not show.
func (s *Simulator) doubtGrants(prompt, end Ruling) Ruling {
	if s.Launch == nil || s.Launch.UnknownGrants.Text == "" || prompt.hold != unlessAllowed {
		return end
	}
	return end.orElse(policy.Allow, codes.WhyLaunchUnknown, s.Launch.UnknownGrants.Text, s.Launch.UnknownGrants.At)
}

// doubtLaunch leaves every verdict open where the session has options or files that the case does not show.
func (s *Simulator) doubtLaunch(r Ruling) Ruling {
	isFirmDenial := r.Verdict == policy.Deny && r.Code == codes.WhyDenyRule && r.Rule != nil && r.Rule.Scope == doc.ScopeManaged
	if s.Unknown == nil || isFirmDenial {
		return r
	}
	unknown := s.Unknown[0]
	return s.withoutPrompt(r.dependsOn(codes.WhyLaunchUnknown, unknown.Text, unknown.At, anyOutcome...))
}

// aboutCaller tells of the lists that seem to allow or to limit a call, and do not.
func (s *Simulator) aboutCaller(call policy.Call, r Ruling) []policy.Reason {
	var reasons []policy.Reason
	note := func(at doc.Value, message string) {
		reasons = append(reasons, because.NearMiss(codes.WhyListMisleads, at, words.Sentence(message)))
	}
	runsWithoutRule := r.Verdict == policy.Allow && (r.Rule == nil || r.Rule.Origin == "")
	if agent := s.agent(); agent != nil && agent.Lists(call.Tool) && r.Code == codes.WhyNoRule {
		note(agent.Get("tools"), "`tools` offers "+words.Code(call.Tool)+" to "+agent.Label()+", and approves no call of it")
	}
	// Somebody who brings a subagent's file and no settings may well take its `tools` for an approval.
	all := s.Library.Subagents
	isLoneSubagent := s.Subagent == nil && len(s.Sources) == 0 && len(all) == 1
	if isLoneSubagent && all[0].Lists(call.Tool) && r.Code == codes.WhyNoRule {
		note(all[0].Get("tools"), "`tools` only offers "+words.Code(call.Tool)+" to "+all[0].Label()+", and approves no call of it there either")
	}
	switch skill := s.Skill; {
	case skill == nil:
	case s.WhySkillIsOff(skill) != "":
		note(skill.Root(), skill.Label()+" grants nothing, as "+s.WhySkillIsOff(skill))
	case skill.HooksFault() != "":
		note(skill.Get("hooks"), skill.Label()+" grants nothing, as "+skill.HooksFault())
	case len(skill.Grants()) > 0 && runsWithoutRule:
		note(skill.Get("allowed-tools"), "`allowed-tools` does not list this call, and need not: it grants, and restricts nothing")
	}
	hasAllowFlag := s.Context.AllowedTools != "" || (s.Launch != nil && len(s.Launch.Allow) > 0)
	if hasAllowFlag && r.Code == codes.WhyMode && s.Start.Mode == config.Bypass {
		note(doc.Value{}, "`allowedTools` only approves calls, and limits nothing. To block this one, use `disallowedTools` or the mode `dontAsk`")
	}
	return reasons
}
