package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// bySpecifier rules by the strongest of a tool's rules in some lists whose specifier covers a call.
func (s *Simulator) bySpecifier(call policy.Call, what string, lists ...policy.Verdict) (Ruling, bool) {
	var matching []*rules.Rule
	for _, list := range lists {
		for r := range s.Rules(list).For(call.Tool) {
			if !r.IsWholeTool() && s.covers(r, call) {
				matching = append(matching, r)
			}
		}
	}
	return strongest(what, matching...)
}

func (s *Simulator) checkFetch(call policy.Call) Ruling {
	address, isURL := rules.ParseAddress(call.Input.Get("url").Str())
	if !isURL {
		return unknown("how Claude Code reads this address, which is no URL with a host")
	}
	host := words.Code(address.Host)
	ruling, found := s.bySpecifier(call, host, config.Lists...)
	if site := address.Preapproved(); !found && site != "" {
		ruling = byDefault(policy.Allow, codes.WhyDocumentationSite, words.Code(site)+" is a documentation site that needs no rule")
	} else if !found {
		ruling = noRule("fetching from " + host)
	}
	if r := s.inOtherEncoding(address.Host); r != nil && ruling.Verdict != policy.Deny {
		return ruling.dependsOn(codes.WhyHostEncoding, "whether "+words.Code(r.Text)+" names this host in another encoding", r.At, anyOutcome...)
	}
	return ruling
}

// givesWay reports whether a managed ask rule on all of WebFetch lets a site through that managed settings allow.
func (s *Simulator) givesWay(ask *rules.Rule, call policy.Call) bool {
	if call.Tool != rules.WebFetch || ask.List != policy.Ask {
		return false
	}
	for allow := range s.Rules(policy.Allow).For(rules.WebFetch) {
		if s.SkipsFetchAsk(ask, allow) && s.covers(allow, call) {
			return true
		}
	}
	return false
}

// inOtherEncoding returns a rule that has Punycode where the host has Unicode, or the reverse, or nil.
func (s *Simulator) inOtherEncoding(host string) *rules.Rule {
	isUnicode, isPunycode := rules.Encodings(host)
	for _, list := range config.Lists {
		for r := range s.Rules(list).For(rules.WebFetch) {
			if hasUnicode, hasPunycode := rules.Encodings(r.Specifier); (isUnicode && hasPunycode) || (isPunycode && hasUnicode) {
				return r
			}
		}
	}
	return nil
}

// checkAgent heeds only deny rules: an ask rule on an agent's name has no effect.
func (s *Simulator) checkAgent(call policy.Call) Ruling {
	if ruling, found := s.bySpecifier(call, "the agent "+words.Code(rules.AgentType(call)), policy.Deny); found {
		return ruling
	}
	return s.checkOther(call)
}

// checkSkill heeds deny and allow rules: an ask rule on a skill's name has no effect.
func (s *Simulator) checkSkill(call policy.Call) Ruling {
	name := skillName(call)
	what := "the skill " + words.Code(name)
	own := s.Library.Skill(name)
	switch ruling, found := s.bySpecifier(call, what, policy.Deny, policy.Allow); {
	case own != nil && !own.IsForModel():
		return newRuling(policy.Deny, codes.WhySwitchedOff, "disable-model-invocation", own.Get("disable-model-invocation"), "only a person can invoke "+own.Label())
	case found:
		return ruling
	case own != nil:
		return s.checkOwnSkill(own)
	case release.BundledSkills[name] == release.NotNeeded:
		return byDefault(policy.Allow, codes.WhyNeedsNoApproval, what+" needs no approval")
	case release.BundledSkills[name] == release.Needed:
		return noRule(what)
	}
	return noRule(what).dependsOn(codes.WhySkillFile, "the skill's own file, as one that holds only instructions needs no approval", doc.Value{}, policy.Allow, policy.Ask)
}

// checkMonitor judges the command as Bash would, though a rule on all of Bash can only deny it.
func (s *Simulator) checkMonitor(call policy.Call) Ruling {
	if r := s.toolRule(policy.Deny, policy.Call{Tool: rules.Bash}); r != nil {
		return byRule(r, "`Monitor` too")
	}
	if !call.Input.Get("command").Exists() {
		return noRule("`Monitor`")
	}
	return s.checkBash(call.Input.Get("command").Str())
}

// classifiedTools need no approval, but set something going that the classifier wants to see.
var classifiedTools = []string{rules.Agent, "CronCreate", "ScheduleWakeup", "SendMessage"}

func (s *Simulator) checkOther(call policy.Call) Ruling {
	name := words.Code(call.Tool)
	if mark, isSure := s.needsPerson(call); isSure {
		return newRuling(policy.Ask, codes.WhyNeedsPerson, "needs a person", mark, "its server marks "+name+" as needing a person's answer, whatever is allowed").held(always)
	}
	switch fence := s.AnyTrue(config.Scopes, "permissions", config.BlockWrites); {
	case call.Tool == "EnterWorktree" && fence.Exists():
		return newRuling(policy.Deny, codes.WhySwitchedOff, config.BlockWrites, fence, words.Code(config.BlockWrites)+" takes "+name+" away")
	case call.Tool == "AskUserQuestion", call.Tool == "ExitPlanMode":
		return byDefault(policy.Ask, codes.WhyNeedsPerson, name+" needs a person's answer, whatever is allowed").held(always)
	case s.classifies && slices.Contains(classifiedTools, call.Tool):
		return byDefault(policy.Ask, codes.WhyClassifierChecks, "the mode "+s.mode()+" has "+name+" checked, though it needs no rule")
	case slices.Contains(release.FreeTools, call.Tool):
		return byDefault(policy.Allow, codes.WhyNeedsNoApproval, name+" needs no approval")
	case rules.IsMCP(call.Tool) && s.Start.Mode == config.Plan:
		return s.byMode(policy.Ask, "in the mode `plan`, an MCP tool asks even where a rule allows it").forPerson()
	case release.ToolNamed(call.Tool).Approval == release.Unmeasured:
		return unknown("whether " + name + " needs approval, which was not measured")
	case rules.IsMCP(call.Tool), rules.IsKnown(call.Tool):
		return noRule(name)
	}
	return unknown("whether " + name + " needs approval, as Claude Code " + release.Version + " is not known to have this tool")
}
