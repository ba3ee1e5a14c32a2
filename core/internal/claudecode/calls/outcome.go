package calls

import (
	"cmp"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// An ending is what a call's result tells.
type ending int

const (
	noResult ending = iota
	succeeded
	failed  // It ran, and gave an error.
	erred   // An error that does not tell whether it ran.
	refused // By a rule or the mode.
	blockedByHook
	unanswered // It needed approval, and there was nobody to ask.
	hidden     // The tool does not exist, or a deny rule hides it.
	rejected
	interrupted
)

const interruption = "[Request interrupted by user"

// signs tell an error by how it starts and what it holds. The first that fits counts, so that
// a failed command's output is never taken for a refusal.
var signs = []struct {
	start, holds string
	ending       ending
}{
	{"Exit code ", "", failed},
	{"The user doesn't want to proceed", "", rejected},
	{interruption, "", interrupted},
	{"Permission to use ", "denied", refused},
	{"Permission for this ", "denied", refused},
	{"File is ", "denied by your permission settings", refused},
	{"File is ", "deny rule", refused},
	{"Permission to ", "has been denied", refused},
	{"PreToolUse:", "hook", blockedByHook},
	{"Claude requested permissions to ", "", unanswered},
	{"This command requires approval", "", unanswered},
	{"This Bash command contains multiple operations", "approval", unanswered},
	{"No such tool available", "", hidden},
}

func resultText(result doc.Value) string {
	text := strings.TrimSuffix(strings.TrimPrefix(textOf(result.Get("content")), "<tool_use_error>"), "</tool_use_error>")
	return strings.TrimPrefix(text, "Error: ")
}

func endingOf(result doc.Value) ending {
	if !result.Get("is_error").IsTrue() {
		return succeeded
	}
	text := resultText(result)
	for _, sign := range signs {
		if strings.HasPrefix(text, sign.start) && strings.Contains(text, sign.holds) {
			return sign.ending
		}
	}
	return erred
}

func (c *call) didRun() bool { return c.ending == succeeded || c.ending == failed }

func (c *call) wasStopped() bool { return c.Recorded != "" }

// behavior is the host's answer to its prompt, or "".
func (c *call) behavior() string { return c.answer.Get("response", "response", "behavior").Str() }

// settle fills in what the log shows. It never records `allow`, as no record tells a call that
// ran unasked from one that a person let through.
func (c *call) settle() {
	c.Outcome = timeline.Open
	switch {
	case c.ending == succeeded:
		c.Outcome = timeline.Ran
	case c.ending == interrupted:
		c.Outcome = timeline.Interrupted
	case c.ending == hidden:
		c.Outcome, c.Why = timeline.Denied, "no such tool"
	case c.ending != noResult:
		c.Outcome = timeline.Failed
	}
	isRefused := c.denial.Exists() || c.listed.Exists() || c.ending == refused || c.ending == blockedByHook || c.ending == unanswered
	switch {
	case c.ending == rejected:
		c.Recorded, c.Outcome, c.Answer = policy.Ask, timeline.Rejected, "rejected by the user"
	case c.asked.Exists():
		c.settlePrompt(isRefused)
	case isRefused:
		c.Recorded, c.Outcome, c.Why = policy.Deny, timeline.Denied, c.cause()
	}
}

func (c *call) settlePrompt(isRefused bool) {
	request := c.asked.Get("request")
	by := ""
	if request.Exists() {
		by = " by the host"
	}
	c.Recorded, c.Why = policy.Ask, request.Get("decision_reason").Str()
	switch {
	case isRefused, c.behavior() == "deny":
		c.Outcome, c.Answer = timeline.Rejected, "denied"+by
	case c.didRun(), c.behavior() == "allow":
		c.Answer = "allowed" + by
	case c.answer.Exists():
		c.Outcome = timeline.Interrupted
	case request.Exists() && c.ending == noResult:
		c.Outcome, c.Needs = timeline.Waiting, "control_response"
	}
}

// cause is the recorded reason for a denial, in a few words.
func (c *call) cause() string {
	switch kind := c.denial.Get("decision_reason_type").Str(); {
	case kind == "hook", c.ending == blockedByHook:
		return byHook
	case c.ending == unanswered:
		return "nobody could be asked"
	case kind == "rule", kind == "mode", kind == "classifier":
		return "denied by a " + kind
	default:
		return cmp.Or(c.denial.Get("decision_reason").Str(), c.denial.Get("reason").Str(), kind)
	}
}

const byHook = "blocked by a hook"

// disagrees reports whether the simulated verdict could not have led to what the log shows.
func (c *call) disagrees() bool {
	switch c.Simulated {
	case policy.Deny:
		return c.didRun() || c.asked.Exists()
	case policy.Allow:
		// A user can also reject a call by interrupting it, and a hook may be in a file that is not at hand.
		return c.asked.Exists() || c.Recorded == policy.Deny && c.Why != byHook
	case policy.Ask:
		// With nobody to answer, a prompt ends as a denial.
		return c.denial.Get("decision_reason_type").Str() == "rule" && c.ending == refused
	}
	return false
}
