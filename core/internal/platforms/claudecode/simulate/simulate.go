// Package simulate decides calls as Claude Code does, and tells how it got there.
package simulate

import (
	"slices"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Simulator is the policy of a configuration in one mode.
type Simulator struct {
	*config.Config
	// ModeFlag is the value of `--permission-mode` that led to Start.
	ModeFlag string
	Start    config.Start
	// classifies says that a classifier answers most prompts. Then sifted is the same without the rules that it sets aside.
	classifies bool
	sifted     *Simulator
	// repaired is nil if every file loads.
	repaired *Simulator
	// withUnread reads the files that the session does not, and withoutDoubtful leaves out those that it may not.
	// Each is nil if there are none.
	withUnread, withoutDoubtful *Simulator
	// Servers returns the MCP servers of the case.
	Servers func() *mcp.Registry
	// lacksDoubtfulFolders takes each folder before a `..` to be missing.
	lacksDoubtfulFolders bool
	// overlooksExtraSyntax lets commands count as read-only in any line, as they do in the sandbox.
	overlooksExtraSyntax bool
}

// New returns the simulator of a session that starts with a value of `--permission-mode`, or with "".
func New(c *config.Config, modeFlag string) *Simulator {
	s := &Simulator{Config: c, ModeFlag: modeFlag, Start: c.StartIn(modeFlag)}
	s.Servers = sync.OnceValue(func() *mcp.Registry { return mcp.Load(c) })
	s.classifies = c.Classifies(s.Start.Mode)
	if s.classifies {
		sifted := *s
		sifted.Config = c.Without(s.SetsAside)
		s.sifted = &sifted
	}
	s.repaired = variant(c.Repaired(), modeFlag)
	s.withUnread = variant(c.WithUnread(), modeFlag)
	s.withoutDoubtful = variant(c.WithoutDoubtful(), modeFlag)
	return s
}

// WithoutHooks returns the simulator of the same session, in which each hook stays silent whose answer the case does not state.
func (s *Simulator) WithoutHooks() *Simulator {
	if s.OpenHooks() == nil {
		return s
	}
	return New(s.WithHookAnswers(s.Context.HookAnswers, doc.NoAnswer), s.ModeFlag)
}

// WithSandbox returns the simulator of the same session on a machine where the sandbox does or does not start.
func (s *Simulator) WithSandbox(state doc.SandboxState) *Simulator {
	changed := *s.Config
	changed.Context.Sandbox = state
	return New(&changed, s.ModeFlag)
}

// Covers reports whether a rule, taken alone and as if it were in force, matches a call.
func (s *Simulator) Covers(r *rules.Rule, call policy.Call) bool { return s.covers(r, call) }

// DeniesEveryPrompt reports whether nobody is ever asked, by the mode or by the way that the session was started.
func (s *Simulator) DeniesEveryPrompt() bool {
	_, refuses := s.refusal("")
	return refuses || s.ShowsNoPrompt()
}

// OpenHooks returns the hooks that can decide a call, and whose answer the case does not state.
func (s *Simulator) OpenHooks() []model.Hook {
	var open []model.Hook
	for _, hook := range s.Hooks() {
		if hook.Off == "" && hooks.CanDecide(hook) && s.AnswerOf(hook) == "" {
			open = append(open, hook)
		}
	}
	return open
}

// variant is [New] for a configuration that may be nil.
func variant(c *config.Config, modeFlag string) *Simulator {
	if c == nil {
		return nil
	}
	return New(c, modeFlag)
}

// Evaluate decides a call, with all its reasons.
func (s *Simulator) Evaluate(call policy.Call) policy.Decision { return s.EvaluateAs("It", call) }

// EvaluateAs is [Simulator.Evaluate] with another subject for the summary, such as "The call".
func (s *Simulator) EvaluateAs(subject string, call policy.Call) policy.Decision {
	spelling := otherSpelling(call.Tool)
	call.Tool = rules.CalledName(call.Tool)
	r := s.Rule(call)
	decision := r.decision(subject)
	decision.Reasons = distinct(slices.Concat(
		decision.Reasons, spelling, s.commandMisses(call, r), s.otherRules(call, r), s.missedDirectories(call, r),
		s.aboutServer(call, r), s.otherSettings(call, r), s.aboutHooks(call), s.aboutSandbox(call, r), s.aboutCaller(call, r),
		s.assumptions(call, r), s.aboutMode(),
	))
	s.tellOfUnreadFiles(&decision, call)
	if warning := words.HiddenWarning(call.Input.Get(rules.MainInput(call.Tool)).Str()); warning != "" {
		decision.Reasons = append(decision.Reasons, because.Supports(codes.WhyCallHidesText, doc.Value{}, warning))
	}
	if s.repaired != nil {
		s.tellOfDroppedFiles(&decision, call)
	}
	return decision
}

// Rule decides a call, and leaves out what did not decide it. It is for callers that try many.
func (s *Simulator) Rule(call policy.Call) Ruling {
	call.Tool = rules.CalledName(call.Tool)
	r := s.byRules(call)
	if r.restsOnFolder != "" {
		return s.doubtFiles(call, s.doubtFolder(call, r))
	}
	if s.sifted != nil && r.Verdict == policy.Allow {
		r = s.setAside(call, r, s.sifted.byRules(call))
	}
	if r.Verdict != policy.Deny {
		r = s.applySandbox(call, r)
	}
	if call.Tool == rules.PowerShell && (r.Verdict != policy.Deny || !s.restrictsWholeTool(call.Tool)) {
		r = leaveToPowerShell(r)
	}
	r = s.doubtSwitches(call, s.doubtNetwork(call, s.doubtServer(call, r)))
	return s.doubtLaunch(s.doubtFiles(call, s.withoutPrompt(r)))
}

// byRules decides a call by the rules and the mode, before anyone answers a prompt.
func (s *Simulator) byRules(call policy.Call) Ruling {
	if r := s.toolRule(policy.Deny, call); r != nil {
		return byRule(r, "this call")
	}
	if refusal, isOff := s.switchedOff(call); isOff {
		return refusal
	}
	if refusal, isWithheld := s.withheld(call); isWithheld {
		return refusal
	}
	own := s.checkTool(call)
	if own.Verdict == policy.Deny {
		return own
	}
	widened := s.widen(call, own)
	widened.outranksHooks = s.outranksHooks(call, own)
	return widened
}

// toolRule returns a rule of a list that covers the whole tool or one of the call's parameters.
func (s *Simulator) toolRule(list policy.Verdict, call policy.Call) *rules.Rule {
	if call.Tool == "EndConversation" { // No rule can take this tool away.
		return nil
	}
	for r := range s.Rules(list).For(call.Tool) {
		if (r.IsWholeTool() && s.covers(r, call) && !s.givesWay(r, call)) || r.MatchesParameter(call) {
			return r
		}
	}
	return nil
}

// checkTool applies the rules that are particular to the call's tool, and the tool's own defaults.
func (s *Simulator) checkTool(call policy.Call) Ruling {
	switch rules.FileRules(call.Tool) {
	case rules.Read:
		return s.checkRead(s.target(call))
	case rules.Edit:
		return s.checkEdit(call.Tool, s.target(call))
	}
	switch call.Tool {
	case rules.Bash:
		if call.Input.Exists() && !call.Input.Get("command").Exists() {
			return unknown("what this call runs, as its input has no `command`")
		}
		line := s.lineOf(call)
		return s.fenceLine(line, s.checkBash(line))
	case rules.Monitor:
		return s.checkMonitor(call)
	case rules.PowerShell:
		return s.checkPowerShell(call.Input.Get("command").Str())
	case rules.WebFetch:
		return s.checkFetch(call)
	case rules.Agent:
		return s.checkAgent(call)
	case rules.Skill:
		return s.checkSkill(call)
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
	case allow != nil && (!s.classifies || call.Tool != "SendMessage"):
		return own.overriddenBy(byRule(allow, "every call of this tool"))
	}
	return own
}
