package simulate

import (
	"regexp"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/policy"
)

// applyHooks leaves the verdict open where a hook runs for the call, since no one can tell what it will answer.
func (s *Simulator) applyHooks(call policy.Call, r Ruling) Ruling {
	if hook := s.hook("PreToolUse", call.Tool); hook.Exists() {
		if r.hold == always {
			return r.dependsOn("a `PreToolUse` hook", hook, policy.Ask, policy.Deny)
		}
		return r.dependsOn("a `PreToolUse` hook", hook, anyOutcome...)
	}
	if hook := s.hook("PermissionRequest", call.Tool); hook.Exists() && r.Verdict == policy.Ask {
		return r.dependsOn("a `PermissionRequest` hook", hook, anyOutcome...)
	}
	return r
}

// hook returns the first hook of an event that runs for a tool, or a missing value.
func (s *Simulator) hook(event, tool string) doc.Value {
	for _, groups := range s.Values(config.Scopes, "hooks", event) {
		for group := range groups.Items() {
			matcher, err := regexp.Compile(group.Get("matcher").Str())
			if err != nil || matcher.MatchString(tool) {
				return group.Get("hooks").Index(0)
			}
		}
	}
	return doc.Value{}
}
