package calls

import (
	"cmp"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func (c *call) summary() string {
	isHeld := c.Recorded == policy.Ask
	switch {
	case c.ending == rejected:
		return "The user rejected it."
	case c.Outcome == timeline.Waiting:
		return "It waits for the host to answer its prompt."
	case c.Outcome == timeline.Rejected, c.ending == deniedByUser:
		return "It was held, and then " + c.Answer + "."
	case c.Outcome == timeline.Cancelled:
		return "It was cancelled, as another call of its batch failed."
	case c.Outcome == timeline.Deferred:
		return "A hook deferred it, so the run ended without it. Resume the session to decide it."
	case c.Recorded == policy.Deny && c.unchecked() != "":
		return "It was denied because " + c.unchecked() + ". Nothing judged it unsafe."
	case c.ending == unanswered:
		return "It needed approval, and was denied as there was nobody to ask."
	case c.Recorded == policy.Deny && c.isBlockedByHook():
		return "A hook blocked it."
	case c.Recorded == policy.Deny && c.hasNamedDenier():
		return "It was denied by a " + c.deniedBy() + "."
	case c.Recorded == policy.Deny:
		return "It was denied."
	case c.ending == hidden:
		return "The session had no such tool. A deny rule on a whole tool hides it."
	case c.Outcome == timeline.Interrupted:
		return "It was interrupted."
	case isHeld && c.Answer != "":
		return "It was held, and then " + c.Answer + "."
	case isHeld:
		return "It was held, and the log does not tell the answer."
	case c.didRun():
		return "It ran. The log does not tell whether a person was asked first."
	case c.ending == erred:
		return "It gave an error. The log does not tell whether it was permitted."
	}
	return "The log has no verdict and no result for it."
}

// steps follow the call through the log.
func (c *call) steps() []policy.Reason {
	var steps []policy.Reason
	add := func(role policy.Role, code *codes.Reason, at doc.Value, phrase, quoted string) {
		if quoted != "" {
			phrase += ": " + words.Code(quoted)
		}
		if at.Exists() {
			steps = append(steps, because.New(role, code, at, phrase+"."))
		}
	}
	add(policy.Supports, codes.WhyUserPrompt, c.Prompt, "The prompt before it", c.PromptText)
	add(policy.Supports, codes.WhyCallMade, c.Call.Input, "The agent calls "+words.Code(c.Call.Tool), "")
	request := c.asked.Get("request")
	add(policy.Decides, codes.WhyPermissionRequested, c.asked, "Claude Code asks for permission", cmp.Or(request.Get("decision_reason").Str(), request.Get("blocked_path").Str()))
	if behavior := c.behavior(); behavior != "" {
		add(policy.Supports, codes.WhyHostAnswered, c.answer, "The host answers "+words.Code(behavior), c.answer.Get("response", "response", "message").Str())
	} else {
		add(policy.Supports, codes.WhyPromptClosed, c.answer, "The prompt is closed without an answer", "")
	}
	add(policy.Decides, codes.WhyDenialLogged, c.denial, "Claude Code denies it", cmp.Or(c.denial.Get("decision_reason").Str(), c.denial.Get("reason").Str(), c.denial.Get("message").Str()))
	switch {
	case c.ending == succeeded:
		add(policy.Supports, codes.WhyResult, c.result, "It gives a result", "")
	case c.denial.Exists():
		add(policy.Supports, codes.WhyErrorResult, c.result, "The agent is told so", "")
	default:
		add(policy.Supports, codes.WhyErrorResult, c.result, "It gives an error", cmp.Or(resultText(c.result), c.result.Get("error").Str()))
	}
	add(policy.Supports, codes.WhyDenialListed, c.listed, "The run's result lists it among the denials", "")
	add(policy.Decides, codes.WhyCallDeferred, c.deferral, "A hook defers it, which ends the run", "")
	return steps
}

func (c *call) evidence() doc.Value { return cmp.Or(c.denial, c.asked.Get("request")) }

// IncidentalKeys differ between any two records, so a comparison folds them away.
var IncidentalKeys = []string{"id", "uuid", "parentUuid", "timestamp", "tool_use_id", "request_id", "requestId", "usage"}

// Describe reads a record with one call for a comparison. It reports false for any other value.
func Describe(record doc.Value) (diff.Call, bool) {
	if !isRecord(record) {
		return diff.Call{}, false
	}
	logged := join([]doc.Value{record}).calls
	if len(logged) != 1 {
		return diff.Call{}, false
	}
	c := logged[0]
	origin := "main agent"
	if c.Thread != "" {
		origin = "thread " + words.Code(c.Thread)
	}
	return diff.Call{Tool: c.Call.Tool, Origin: origin, Verdict: string(c.Recorded), Reason: c.summary(), Input: c.Call.Input}, true
}
