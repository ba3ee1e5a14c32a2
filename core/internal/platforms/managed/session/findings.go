package session

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// Check reports what is wrong in the history, and what is wrong with sending the requests now.
func (s *Session) Check(report func(finding.Finding)) {
	reported := 0
	k := checker{s, func(f finding.Finding) { reported++; report(f) }}
	for _, c := range s.calls {
		if reported > doc.MaxFindings {
			break // No more would be listed.
		}
		if c.confirmation != nil {
			k.checkHeld(c.confirmation, c)
		}
		k.checkRun(c)
	}
	for _, e := range s.secondAnswers[:min(len(s.secondAnswers), doc.MaxFindings+1)] {
		if c := s.find(e.ref()); c.isHeld() {
			k.reportSecondAnswer(e, c, c.confirmation)
		}
	}
	k.checkMessages()
	k.checkPolicy()
	k.checkMisrouted()
	s.inputs.misfits.report(k.report)
	s.inputs.skips.report(k.report)
	k.checkRequests()
}

type checker struct {
	*Session
	report func(finding.Finding)
}

// errorIf is the severity of a fault that a missing part of the log could explain, unless it is certain.
func errorIf(isCertain bool) finding.Severity {
	if isCertain {
		return finding.Error
	}
	return finding.Warning
}

func (e *event) refAt() doc.Value {
	return e.part("tool_use_id", "custom_tool_use_id", "mcp_tool_use_id", "mcp_elicitation_id")
}

// checkHeld reports a confirmation of a call that takes none, and returns whether it did.
func (k checker) checkHeld(e *event, c *call) bool {
	var why string
	switch {
	case c.Recorded == deny:
		why = "was denied by the server, and a denial has no appeal"
	case c.is(customUse) && (c.Recorded == allow || c.decision.code == codes.WhyEventUndecided):
		why = "was not held: this custom tool needs a `user.custom_tool_result`"
	case c.Recorded == allow:
		why = "was allowed, not held"
	case c.is(elicitation):
		why = "asks for input, which takes a `user.mcp_elicitation_response`"
	default:
		return false
	}
	f := codes.SessionNotHeld.At(e.refAt().Place(), "%s %s. The API answers a confirmation of any call that is not `ask` with a 400.", c.name(), why)
	k.report(f.WithNote(c.verdictAt().Place(), "This is the call."))
	return true
}

func (k checker) reportSecondAnswer(e *event, c *call, first *event) {
	f := codes.SessionAlreadyAnswered.At(e.refAt().Place(), "%s has been answered already. The SDK's runner goes by the first answer; what the API does with a second is not documented.", c.name())
	k.report(f.WithNote(first.part("result").Place(), "This is the first answer."))
}

// checkRun reports a call that ran when it should not have.
func (k checker) checkRun(c *call) {
	isEarly := c.Recorded == ask && c.confirmation.isAfter(c.result) && c.result.kind.isByClient() && c.confirmation.at > c.result.at && c.result.at != 0
	if c.use == nil || c.Recorded == "" || !c.hasRun() {
		return
	}
	if (c.isCleared() && !isEarly) || (c.isDisputed && c.Recorded != deny) {
		return
	}
	by, at := "was denied by the server", c.verdictAt()
	switch {
	case c.isRejected():
		by = "was denied by the client"
		at = c.confirmation.part("result")
	case c.Recorded == ask && !k.isUnbroken(c.use, c.result):
		return
	case c.Recorded == ask:
		by = "was held and had no confirmation"
	}
	consequence := "Unless the log was filtered or edited, it ran without permission."
	switch {
	case c.result.kind == customResult && c.Recorded == deny:
		consequence = "The server ignores it, but your application seems to have run the tool."
	case c.result.kind == customResult:
		consequence = "Your application must run a held tool only after an allowing confirmation."
	case c.result.kind == workerResult:
		consequence = "A worker must run only what is allowed, and the API answers an early `user.tool_result` with a 400."
	}
	f := codes.SessionRanUnconfirmed.At(c.result.refAt().Place(), "%s %s, yet this is a result of it. %s", c.name(), by, consequence)
	k.report(f.WithNote(at.Place(), "This should have stopped it."))
}
