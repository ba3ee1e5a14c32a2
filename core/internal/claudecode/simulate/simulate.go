// Package simulate decides calls as Claude Code does, and tells how it got there.
package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Simulator is the policy of a configuration in one mode.
type Simulator struct {
	*config.Config
	Start config.Start
	// repaired is nil if every file loads.
	repaired *Simulator
}

// New returns the simulator of a session that starts with a value of `--permission-mode`, or with "".
func New(c *config.Config, modeFlag string) *Simulator {
	s := &Simulator{Config: c, Start: c.StartIn(modeFlag)}
	if repaired := c.Repaired(); repaired != nil {
		s.repaired = New(repaired, modeFlag)
	}
	return s
}

// Evaluate decides a call, with all its reasons.
func (s *Simulator) Evaluate(call policy.Call) policy.Decision {
	r := s.Rule(call)
	decision := r.decision()
	decision.Reasons = slices.Concat(decision.Reasons, s.overridden(call, r), s.aboutMode())
	if s.repaired != nil {
		s.tellOfDroppedFiles(&decision, s.repaired.Rule(call))
	}
	return decision
}

// Rule decides a call, and leaves out what did not decide it. It is for callers that try many.
func (s *Simulator) Rule(call policy.Call) Ruling {
	call.Tool = rules.Canonical(call.Tool)
	if r := s.toolRule(policy.Deny, call); r != nil {
		return byRule(r, "this call")
	}
	own := s.checkTool(call)
	if own.Verdict == policy.Deny {
		return own
	}
	return s.applyHooks(call, s.answerPrompt(s.widen(call, own)))
}

// toolRule returns a rule of a list that covers the whole tool or one of the call's parameters.
func (s *Simulator) toolRule(list policy.Verdict, call policy.Call) *rules.Rule {
	for r := range s.Rules(list).For(call.Tool) {
		if r.IsWholeTool() || r.MatchesParameter(call) {
			return r
		}
	}
	return nil
}

// checkTool applies the rules that are particular to the call's tool, and the tool's own defaults.
func (s *Simulator) checkTool(call policy.Call) Ruling {
	switch call.Tool {
	case rules.Bash, rules.Monitor:
		return s.checkBash(call.Input.Get("command").Str())
	case rules.Read, "Glob", "Grep":
		return s.checkRead(s.Resolve(call.Input.Get(rules.MainInput(call.Tool)).Str()))
	case rules.Edit, rules.Write, "NotebookEdit":
		return s.checkEdit(call.Tool, s.Resolve(call.Input.Get(rules.MainInput(call.Tool)).Str()))
	case rules.WebFetch:
		return s.checkFetch(call.Input.Get("url").Str())
	}
	return s.checkOther(call)
}

// widen applies the rules on the whole tool, and the modes that allow, to what the tool's own check gave.
func (s *Simulator) widen(call policy.Call, own Ruling) Ruling {
	mode := s.Start.Mode
	ask, allow := s.toolRule(policy.Ask, call), s.toolRule(policy.Allow, call)
	switch {
	case own.hold == always:
		return own
	case ask != nil:
		return own.overriddenBy(byRule(ask, "this call"))
	case own.Verdict == policy.Allow:
		return own
	case mode == config.Bypass:
		return own.overriddenBy(s.byMode(policy.Allow, "the mode `bypassPermissions` skips this prompt"))
	case own.hold == unlessBypassed:
		return own
	case allow != nil && mode == config.Plan && rules.IsMCP(call.Tool):
		return s.byMode(policy.Ask, "in the mode `plan`, an MCP tool asks even where a rule allows it")
	case allow != nil && s.reaches(allow, call):
		return own.overriddenBy(byRule(allow, "every call of this tool"))
	}
	return own
}

// answerPrompt settles a prompt where no person would see it.
func (s *Simulator) answerPrompt(r Ruling) Ruling {
	if r.Verdict != policy.Ask {
		return r
	}
	switch setting := s.AnyTrue(config.Trusted, "permissions", "denyInsteadOfPrompting"); {
	case s.Start.Mode == config.Auto && r.hold != always:
		return r.dependsOn("the classifier of the mode `auto`", s.Start.At, policy.Allow, policy.Deny)
	case s.Start.Mode == config.DontAsk:
		return r.turnedInto(s.byMode(policy.Deny, r.Why+", and the mode `dontAsk` denies what would ask"))
	case setting.Exists():
		return r.turnedInto(because(policy.Deny, "denyInsteadOfPrompting", setting, r.Why+", and `denyInsteadOfPrompting` denies what would ask"))
	}
	return r
}

func (s *Simulator) byMode(verdict policy.Verdict, why string) Ruling {
	return because(verdict, "mode "+string(s.Start.Mode), s.Start.At, why)
}

func (s *Simulator) aboutMode() []policy.Reason {
	if s.Start.IsSet {
		return s.Start.Ignored
	}
	return append(slices.Clip(s.Start.Ignored), policy.Because(policy.Supports, doc.Value{}, "Nothing sets a mode, so this is for `default`. A terminal session starts in `auto`."))
}

// tellOfDroppedFiles puts the files that do not load first, with what would hold if they did.
func (s *Simulator) tellOfDroppedFiles(decision *policy.Decision, fixed Ruling) {
	var reasons []policy.Reason
	for _, source := range s.Sources {
		if source.Fault != nil {
			reasons = append(reasons, policy.Reason{Role: policy.Supports, Message: source.Fault.Message, Place: &source.Fault.Place})
		}
	}
	if fixed.Verdict == decision.Verdict {
		decision.Reasons = append(decision.Reasons, reasons...)
		return
	}
	reasons[0].Role = policy.Decides
	once := policy.Reason{Role: policy.NearMiss, Message: "Once the file loads: " + fixed.summary(), Place: fixed.Reasons[0].Place}
	decision.Summary = words.Code(reasons[0].File) + " does not load, so none of its rules count. " + decision.Summary
	decision.Reasons = slices.Concat(reasons, []policy.Reason{once}, decision.Reasons)
}

// overridden points at the weaker rules on the whole tool that the ruling beat.
func (s *Simulator) overridden(call policy.Call, winner Ruling) []policy.Reason {
	var reasons []policy.Reason
	for _, list := range []policy.Verdict{policy.Ask, policy.Allow} {
		if r := s.toolRule(list, call); r != nil && list != winner.Verdict && winner.Verdict != policy.Depends {
			reasons = append(reasons, lost(r))
		}
	}
	return reasons
}
