package simulate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// applyHooks leaves the verdict open where a hook runs for the call, since no one can tell what it will answer.
func (s *Simulator) applyHooks(call policy.Call, r Ruling) Ruling {
	if hook := s.hook("PreToolUse", call); hook.Exists() {
		outcomes := anyOutcome
		if r.hold != unlessAllowed && r.Verdict != policy.Allow { // A hook cannot lift such a prompt.
			outcomes = []policy.Verdict{policy.Ask, policy.Deny}
		}
		if r.Verdict != policy.Deny || r.hold == unlessAllowed {
			r = r.dependsOn(codes.WhyHook, "a `PreToolUse` hook", hook, outcomes...)
		}
	}
	if hook := s.hook("PermissionRequest", call); hook.Exists() && r.rulesAlone() == policy.Ask && r.mayEndIn(policy.Ask) {
		return r.dependsOn(codes.WhyHook, "a `PermissionRequest` hook", hook, anyOutcome...)
	}
	return r
}

// hookScopes returns the scopes whose hooks run.
func (s *Simulator) hookScopes() []doc.Scope {
	managed := []doc.Scope{doc.ScopeManaged}
	switch {
	case s.Value(managed, "disableAllHooks").IsTrue():
		return nil
	case s.Value(config.Scopes, "disableAllHooks").IsTrue(), s.Value(config.Trusted, "disableAllHooks").IsTrue(),
		s.AnyTrue(managed, "allowManagedHooksOnly").Exists():
		return managed
	case s.PluginOnly("hooks").Exists():
		// What becomes of the hooks of `--settings` was not measured, so they are taken to run.
		return []doc.Scope{doc.ScopeManaged, doc.ScopeFlag}
	}
	return config.Scopes
}

// hook returns the first hook of an event that can answer for a call, or a missing value.
func (s *Simulator) hook(event string, call policy.Call) doc.Value {
	return s.hookOf(s.hookScopes(), event, call)
}

// repositoryAndUser are the scopes whose hooks `strictPluginOnlyCustomization` stops.
var repositoryAndUser = []doc.Scope{doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}

func (s *Simulator) hookOf(scopes []doc.Scope, event string, call policy.Call) doc.Value {
	for _, groups := range s.Values(scopes, "hooks", event) {
		for group := range groups.Items() {
			if !matcherCovers(group.Get("matcher").Str(), call.Tool) {
				continue
			}
			for hook := range group.Get("hooks").Items() {
				isWaitedFor := !hook.Get("async").IsTrue() && !hook.Get("asyncRewake").IsTrue()
				if isWaitedFor && s.meetsCondition(hook.Get("if").Str(), call) {
					return hook
				}
			}
		}
	}
	return doc.Value{}
}

var listOfNames = regexp.MustCompile(`^[\w|, -]+$`)

// matcherCovers reads a matcher as a list of exact names if it can be one, and else as a regular expression.
func matcherCovers(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if listOfNames.MatchString(matcher) {
		names := strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' })
		return slices.ContainsFunc(names, func(name string) bool { return rules.Canonical(strings.TrimSpace(name)) == tool })
	}
	pattern, err := regexp.Compile(matcher)
	if err != nil {
		// JavaScript has lookarounds and escapes that Go lacks, so such a matcher may well match.
		return strings.Contains(matcher, "(?") || strings.Contains(matcher, `\`)
	}
	return pattern.MatchString(tool) || tool == rules.Agent && pattern.MatchString("Task")
}

// meetsCondition reads a hook's `if`: a rule on the very tool that is called, with a path on any file tool.
func (s *Simulator) meetsCondition(condition string, call policy.Call) bool {
	r := rules.Parse(condition, policy.Deny)
	switch {
	case condition == "":
		return true
	case !r.Names(call.Tool):
		return false
	case r.IsWholeTool():
		return true
	case rules.FileRules(call.Tool) != "":
		return s.Pattern(r).Covers(s.target(call))
	case call.Tool == rules.Bash:
		line := call.Input.Get("command").Str()
		return strings.ContainsAny(line, "$`") || coversLine(r, line)
	case call.Tool == rules.WebFetch, call.Tool == rules.Skill, call.Tool == rules.Agent:
		return s.covers(r, call)
	}
	return true
}
