package session

import (
	"cmp"
	"time"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

const (
	allow = policy.Allow
	ask   = policy.Ask
	deny  = policy.Deny
)

// A call is a row, and the events that bear on it. Each of them may be nil.
type call struct {
	timeline.Row
	decision Decision
	thread   *thread
	// use is nil for a call that only an idle event tells of.
	use                  *event
	firstIdle, lastIdle  *event
	confirmation, result *event
	interrupt            *event
	// resumed shows that the session ran again while the call had no answer.
	resumed *event
	// closer shows that the session waits for the call no longer.
	closer *event
	// parent is the MCP call during which an elicitation was made.
	parent *call
	// setting is what the agent in force has for the tool.
	setting *setting
	// isAnonymous says that it has no id of its own, so that nothing can be tied to it.
	isAnonymous bool
	// isDisputed says that it was both allowed and denied.
	isDisputed bool
}

func (c *call) is(k kind) bool { return c.use != nil && c.use.kind == k }

// isHeld reports whether the call needed a confirmation. Like the SDK's runner, it takes an unknown verdict for `ask`.
func (c *call) isHeld() bool {
	return c.decision.Verdict == ask || (c.decision.Verdict == "" && c.decision.code == codes.WhyEventUnknownVerdict)
}

// isRejected reports whether a confirmation turned the call down.
func (c *call) isRejected() bool {
	isRefused := c.confirmation != nil && !c.confirmation.allows()
	isUndecided := c.decision.Verdict != allow && c.decision.Verdict != deny
	return isRefused && isUndecided && (c.isHeld() || !c.is(customUse))
}

// isCleared reports whether nothing in the log keeps the call from running.
func (c *call) isCleared() bool {
	return c.decision.Verdict != deny && !c.isRejected() && (!c.isHeld() || c.confirmation != nil)
}

func (e *event) isError() bool { return e.Get("is_error").IsTrue() }

// hasRun reports whether a result proves that the call ran. An error does not, as a refusal is one
// too. The wording of a refusal is not documented, nor that it is always marked as an error.
func (c *call) hasRun() bool {
	if c.result == nil || c.result.isError() {
		return false
	}
	switch {
	case c.isCleared():
		return true
	case c.decision.Verdict != deny && !c.isRejected():
		return c.interrupt == nil || c.result.kind.isByClient()
	}
	return refusalSign(c.result.text()) == ""
}

// isDeniedByResult reports whether only the result tells that the server denied the call.
func (c *call) isDeniedByResult() bool {
	if c.decision.code != codes.WhyEventUndecided || c.result == nil || c.confirmation != nil {
		return false
	}
	return c.result.kind == serverResult && c.result.isError() && isServerDenial(c.result.text())
}

// need returns the type of event that a call without a result waits for. It may wait for one that the log does not tell.
func (s *Session) need(c *call) (needs string, waits bool) {
	isListed := s.isStillListed(c)
	switch {
	case c.isAnonymous, c.decision.Verdict == deny, c.isRejected():
		return "", false
	case c.is(elicitation):
		return needsResponse, c.parent == nil || c.parent.result == nil
	case !c.isCleared():
		return needsConfirmation, true
	case c.is(customUse):
		return needsCustomResult, isListed || c.decision.Verdict == allow || c.isHeld()
	case c.is(builtinUse) && (c.decision.Verdict == allow || c.isHeld()):
		return needsWorkerResult, isListed
	}
	return "", isListed
}

func (s *Session) outcome(c *call) timeline.Outcome {
	hasRun := c.hasRun()
	switch {
	case c.is(elicitation) && c.result != nil:
		return cmp.Or(responseOutcomes[c.result.Get("response", "type").Str()], timeline.Interrupted)
	case c.decision.Verdict == deny && (!hasRun || c.is(customUse)): // The server ignores the client's result.
		return timeline.Denied
	case c.isDeniedByResult():
		return timeline.Denied
	case hasRun:
		return timeline.Ran
	case c.isRejected():
		return timeline.Rejected
	case c.result != nil && c.isCleared() && c.interrupt == nil:
		return timeline.Failed
	case c.result != nil && (c.interrupt != nil || s.isUnbroken(c.use, c.result)):
		return timeline.Interrupted
	case c.result != nil:
		return timeline.Failed
	}
	_, waits := s.need(c)
	switch {
	case waits && c.closer == nil:
		return timeline.Waiting
	case c.closer != nil && c.interrupt != nil, waits && c.closer.isFinal(), c.is(elicitation) && !waits && !c.isAnonymous:
		return timeline.Interrupted
	}
	return timeline.Open
}

var responseOutcomes = map[string]timeline.Outcome{"accept": timeline.Ran, "decline": timeline.Rejected}

// isFinal reports whether the event ends a session, a thread or a workflow for good.
func (e *event) isFinal() bool {
	return e.kind == terminated || e.kind == threadTerminated || e.kind == workflowEnded
}

// conclude fills in the row, once all events have been followed.
func (s *Session) conclude(c *call) {
	c.Recorded = c.decision.Verdict
	c.DecidedBy = c.decision.Policy
	c.Why = c.decision.Why
	if c.decision.code != nil {
		c.Code = c.decision.code.ID
	}
	c.IsIndeterminate = c.decision.code == codes.WhyAutoIndeterminate
	switch {
	case c.use == nil:
		c.Why = "call not in the log"
	case c.is(elicitation):
		c.Why = "the MCP server asks for input"
	case c.isDeniedByResult():
		c.Why = "its result is a denial"
	}
	if c.thread != &s.main {
		c.Thread = c.thread.label()
	}
	c.Outcome = s.outcome(c)
	if c.Outcome == timeline.Waiting {
		c.Needs, _ = s.need(c)
	}
	if c.setting != nil && c.setting.agent.Blocks(c.setting.tool, c.Call) {
		c.Simulated, c.Disagrees = deny, c.Disagrees || c.Outcome == timeline.Ran
	}
	c.Answer, c.IsApproved = c.answer()
	if c.use != nil && c.use.at != 0 {
		c.Started = time.UnixMicro(c.use.at).UTC()
		c.Waited = time.Duration(max(0, s.endOfWait(c)-c.use.at)) * time.Microsecond
	}
}

var responseAnswers = map[string]string{"accept": "accepted by the client", "decline": "declined by the client"}

func (c *call) answer() (phrase string, isApproval bool) {
	switch {
	case c.is(elicitation) && c.result != nil:
		return cmp.Or(responseAnswers[c.result.Get("response", "type").Str()], "cancelled by the client"), false
	case c.isRejected():
		return "denied by the client", false
	case c.confirmation != nil && (c.isHeld() || c.use == nil):
		return "allowed by the client", true
	}
	return "", false
}

// endOfWait returns the time up to which the client kept the call waiting, or 0.
func (s *Session) endOfWait(c *call) int64 {
	switch {
	case c.Outcome == timeline.Waiting:
		return s.end
	case c.isHeld() && c.confirmation != nil:
		return c.confirmation.at
	case c.Outcome == timeline.Interrupted && (c.isHeld() || c.firstIdle != nil):
		if closing := cmp.Or(c.interrupt, c.result, c.closer); closing != nil {
			return closing.at
		}
	case c.result != nil && c.result.kind.isByClient() && c.decision.Verdict != deny:
		return c.result.at
	}
	return 0
}

// isStillListed reports whether an idle status names a call as waiting, and no confirmation has answered that.
func (s *Session) isStillListed(c *call) bool {
	if c.lastIdle == nil {
		return false
	}
	needsOtherAnswer := !c.isHeld() && c.use != nil
	if c.confirmation == nil || needsOtherAnswer {
		return true
	}
	return c.lastIdle.isAfter(c.confirmation) && !s.isQueued(c.confirmation)
}
