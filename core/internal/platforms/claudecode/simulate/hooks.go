package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/hooks"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// What a hook's answer does was recorded as "hooks".

// answersByStrength lists the answers of hooks. Of several, the last in this list wins.
var answersByStrength = []doc.HookAnswer{doc.NoAnswer, doc.HookAllows, doc.HookAsks, doc.HookDenies}

// A hearing is the hooks of one event that fire for a call.
type hearing struct {
	// answer is the strongest of those that the case states, and by is its hook.
	answer doc.HookAnswer
	by     model.Hook
	// open are the hooks whose answer the case does not state.
	open []model.Hook
}

func (s *Simulator) hear(event string, call policy.Call) hearing {
	h := hearing{answer: doc.NoAnswer}
	for _, hook := range s.Hooks() {
		if hook.Event != event || hook.Off != "" || !hook.IsWaitedFor || !hooks.Fires(s.Config, hook, call, s.target) {
			continue
		}
		answer := s.AnswerOf(hook)
		if answer == "" {
			h.open = append(h.open, hook)
		} else if slices.Index(answersByStrength, answer) > slices.Index(answersByStrength, h.answer) {
			h.answer = answer
			h.by = hook
		}
	}
	return h
}

// settle returns the ruling under the stated answers, left open as far as the other hooks can change it.
func (h hearing) settle(under func(doc.HookAnswer, model.Hook) Ruling) Ruling {
	stated := under(h.answer, h.by)
	if h.open == nil {
		return stated
	}
	outcomes := stated.outcomes()
	hookMayAsk := false
	for _, stronger := range answersByStrength[slices.Index(answersByStrength, h.answer)+1:] {
		other := under(stronger, h.open[0])
		outcomes = inOrder(slices.Concat(outcomes, other.outcomes())...)
		hookMayAsk = hookMayAsk || other.hookMayAsk
	}
	if len(outcomes) == 1 {
		return stated
	}
	open := stated.dependsOnHooks(h.open, outcomes)
	open.hookMayAsk = open.hookMayAsk || hookMayAsk
	return open
}

func (r Ruling) dependsOnHooks(open []model.Hook, outcomes []policy.Verdict) Ruling {
	withoutHooks := r.Verdict
	var commands []string
	if r.Dependence != nil && r.Dependence.WithoutHooks != "" {
		withoutHooks = r.Dependence.WithoutHooks
		commands = r.Dependence.Hooks
	}
	for _, hook := range open {
		if !slices.Contains(commands, hook.Command) {
			commands = append(slices.Clip(commands), hook.Command)
		}
	}
	result := r.dependsOn(codes.WhyHook, hooks.Name(open...), open[0].At, outcomes...)
	result.Dependence.Hooks = commands
	result.Dependence.WithoutHooks = withoutHooks
	if withoutHooks != policy.Depends {
		result.lead = leadOf(withoutHooks, hooks.NameCommands(commands), outcomes)
	}
	return result
}

// leadOf says first what is known, as in "The rules allow it; the hook `guard.sh` can still block it".
func leadOf(known policy.Verdict, names string, outcomes []policy.Verdict) string {
	mayRun := slices.Contains(outcomes, policy.Allow)
	switch {
	case known == policy.Allow:
		return "The rules allow it; " + names + " can still block it."
	case known == policy.Ask && mayRun:
		return "The rules ask first; " + names + " can still allow or block it."
	case known == policy.Ask:
		return "The rules ask first, even if a hook allows it; " + names + " can only block it."
	case mayRun:
		return "The rules deny it; " + names + " can still allow it."
	}
	return "The rules deny it; " + names + " can still bring up a prompt."
}

func byHook(verdict policy.Verdict, hook model.Hook, predicate string) Ruling {
	return newRuling(verdict, codes.WhyHookAnswer, "hook", hook.At, hooks.Name(hook)+" "+predicate)
}

// applyHooks takes a call that the rules do not deny past its `PreToolUse` hooks, and then to whoever answers its prompt.
func (s *Simulator) applyHooks(call policy.Call, r Ruling) Ruling {
	return s.hear(hooks.PreToolUse, call).settle(func(answer doc.HookAnswer, hook model.Hook) Ruling {
		switch {
		case answer == doc.HookDenies:
			return r.overriddenBy(byHook(policy.Deny, hook, "blocks it"))
		case answer == doc.NoAnswer, answer == doc.HookAllows && r.Verdict == policy.Allow:
			return s.prompt(call, s.answerPrompt(r))
		case r.outranksHooks, answer == doc.HookAllows && s.isHeldByPlan(call):
			answered := s.prompt(call, s.answerPrompt(r))
			message := words.Sentence(hooks.Name(hook) + " answers " + words.Code(string(answer)) + ", which changes nothing for this call")
			answered.Reasons = append(slices.Clip(answered.Reasons), because.Overridden(codes.WhyHookOutranked, hook.At, message))
			return answered
		case answer == doc.HookAllows:
			return r.overriddenBy(byHook(policy.Allow, hook, "allows it"))
		}
		asked := r.overriddenBy(byHook(policy.Ask, hook, "wants a person to decide")).held(always)
		asked.hookMayAsk = true
		if refusal, found := s.refusalOfAnyPrompt(asked.Why + ", and "); found {
			return asked.turnedInto(refusal)
		}
		return s.prompt(call, asked)
	})
}

// safetyChecks are the prompts that a hook cannot lift, though `bypassPermissions` does.
var safetyChecks = []*codes.Reason{codes.WhyProtectedPath, codes.WhyOutsideBlocked, codes.WhyOddPath, codes.WhyTooComplex}

// outranksHooks reports whether an ask rule or a safety check has a say in a call, given the ruling of its tool alone.
func (s *Simulator) outranksHooks(call policy.Call, own Ruling) bool {
	if len(s.Hooks()) == 0 {
		return false
	}
	isSafetyCheck := own.hold == unlessBypassed && slices.Contains(safetyChecks, own.Code)
	return own.hold == always || isSafetyCheck || s.toolRule(policy.Ask, call) != nil
}

// isHeldByPlan reports whether a call may change something while the session is planning.
func (s *Simulator) isHeldByPlan(call policy.Call) bool {
	if s.Start.Mode != config.Plan {
		return false
	}
	if !isShell(call.Tool) {
		return rules.IsMCP(call.Tool) || rules.FileRules(call.Tool) == rules.Edit
	}
	script := s.parse(s.lineOf(call))
	mayWrite := func(c shell.Command) bool {
		isWrite := func(redirect shell.Redirect) bool { return redirect.Kind == shell.Writes }
		return !commands.IsReadOnly(c.Inner()) || slices.ContainsFunc(c.Redirects, isWrite)
	}
	return script.Obstacle != "" || slices.ContainsFunc(script.Commands, mayWrite)
}

// prompt lets the `PermissionRequest` hooks answer in place of a person, and denies the call where there is neither.
func (s *Simulator) prompt(call policy.Call, r Ruling) Ruling {
	if r.Verdict != policy.Ask {
		return r
	}
	return s.hear(hooks.PermissionRequest, call).settle(func(answer doc.HookAnswer, hook model.Hook) Ruling {
		switch {
		case answer == doc.HookDenies:
			return r.turnedInto(byHook(policy.Deny, hook, "refuses the prompt"))
		case answer == doc.HookAllows && !release.ToolNamed(call.Tool).NeedsPerson:
			return r.turnedInto(byHook(policy.Allow, hook, "approves the prompt"))
		}
		return s.doubtGrants(r, s.unanswered(r))
	})
}

// aboutHooks names the hooks that seem to guard a call and do not, and those that fire for a cause that is easy to miss.
func (s *Simulator) aboutHooks(call policy.Call) []policy.Reason {
	var reasons []policy.Reason
	for _, hook := range s.Hooks() {
		if hook.Event != hooks.PreToolUse && hook.Event != hooks.PermissionRequest {
			continue
		}
		name := hooks.Name(hook)
		fires := hooks.Fires(s.Config, hook, call, s.target)
		switch {
		case fires && hook.Off != "":
			reasons = append(reasons, because.NearMiss(codes.WhyHookLockedOut, hook.At, words.Sentence(name+" does not run: "+hook.Off)))
		case fires && !hook.IsWaitedFor:
			reasons = append(reasons, because.NearMiss(codes.WhyHookMisses, hook.At, words.Sentence(name+" runs in the background, so it cannot block the call")))
		case fires && hooks.UncertainSyntax(hook, call) != "":
			message := name + " fires although its `if` names another command: with " + hooks.UncertainSyntax(hook, call) + " in the line, Claude Code counts that as a match"
			reasons = append(reasons, because.Supports(codes.WhyHookFiresAnyway, hook.At.Get("if"), words.Sentence(message)))
		case !fires && strings.HasPrefix(strings.ToLower(hook.Matcher), strings.ToLower(call.Tool)+"("):
			message := name + " does not fire: a matcher is tried on the tool's name alone, and " + words.Code(hook.Matcher) + " is written as a rule"
			reasons = append(reasons, because.NearMiss(codes.WhyHookMisses, hook.MatcherAt, words.Sentence(message)))
		}
	}
	return reasons
}
