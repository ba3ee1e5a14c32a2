package reviewer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// name is a call as a person would say it: a command as it is, and else the tool with what it is about.
func name(call policy.Call) string {
	if command := call.Input.Get("command").Str(); command != "" && strings.EqualFold(call.Tool, "bash") {
		return words.Code(command)
	}
	// Claude Code's rules are about a search's path, so that comes before its pattern.
	ruled := call.Input.Get(toolinput.ClaudeCodeKey(call.Tool)).Str()
	subject := cmp.Or(ruled, toolinput.Subject(call.Input), call.Input.Get("subagent_type").Str(), call.Input.Get("skill").Str())
	if subject != "" {
		return words.Code(call.Tool) + " of " + words.Code(subject)
	}
	return words.Code(call.Tool)
}

var (
	isNow = map[policy.Verdict]string{
		policy.Allow: "now runs unasked", policy.Depends: "may now run unasked", policy.Ask: "now waits for a person", policy.Deny: "is now denied",
	}
	wasThen = map[policy.Verdict]string{
		policy.Allow: "ran unasked", policy.Depends: "could go either way", policy.Ask: "waited for a person", policy.Deny: "was denied",
	}
)

func clause(c review.Change) string {
	now := isNow[c.After]
	if c.After == policy.Depends && !c.Widens {
		now = "may now be stopped"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", name(c.Call), now, c.When))
}

func describe(c review.Change) string { return clause(c) + "; it " + wasThen[c.Before] + "." }

func headline(access review.Access, changes []witness) string {
	switch {
	case access.Summary == review.Same:
		return "Same: every call gets the verdict that it had."
	case access.Summary == review.Unknown && len(access.Doubts) > 0:
		return "Unknown: no call was found that gets more access, but the rules do not rule one out."
	case access.Summary == review.Unknown:
		return "Unknown: something changed whose effect no verdict shows."
	case len(changes) == 0:
		return "Narrower: nothing gets more access, and " + words.Count(len(access.Tightened), "change") + " can only take some away."
	}
	// A change that holds as the case stands says more than one under a condition.
	leading := slices.DeleteFunc(slices.Clone(changes), func(c witness) bool { return c.Widens != access.Summary.MayWiden() })
	lead := leading[max(0, slices.IndexFunc(leading, func(c witness) bool { return c.When == "" }))]
	sentence := string(access.Summary) + ": " + clause(lead.Change)
	if others := len(changes) - 1; others > 0 {
		sentence += ", among " + words.Count(others+1, "change")
	}
	return words.Sentence(sentence)
}
