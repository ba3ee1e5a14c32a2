package session

import (
	"cmp"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// name is how a sentence refers to the call.
func (c *call) name() string {
	switch {
	case c.use == nil || c.Call.Tool == "":
		return words.Code(c.ID)
	case c.Thread != "":
		return words.Code(c.Call.Tool) + " of " + words.Code(c.Thread)
	}
	return words.Code(c.Call.Tool)
}

func (s *Session) detail(row *timeline.Row) timeline.Detail {
	c := s.byID[row.ID]
	detail := timeline.Detail{Summary: oneStop(s.summary(c)), Reasons: s.reasons(c)}
	if c.use != nil && !IsBlank(c.use.Get("evaluation")) {
		detail.Evidence = c.use.Get("evaluation")
	}
	if c.setting != nil {
		simulated := c.setting.agent.Evaluate(c.Call)
		detail.Simulated = &simulated
	} else {
		detail.Reasons = append(detail.Reasons, s.inputReasons(c)...)
	}
	return detail
}

func (s *Session) summary(c *call) string {
	switch c.Outcome {
	case timeline.Waiting:
		return c.name() + " is waiting" + c.waitsFor() + "."
	case timeline.Denied:
		if c.hasRun() {
			return c.name() + " was denied, yet your application sent a result, which the server ignores."
		}
		return c.name() + " was denied" + c.denial() + "."
	case timeline.Interrupted:
		return c.name() + " " + c.closing() + "."
	case timeline.Open:
		return c.name() + " " + s.openEnd(c) + "."
	}
	if c.is(elicitation) {
		return c.name() + " asked for input, which was " + c.Answer + "."
	}
	switch {
	case c.Outcome == timeline.Rejected:
		return c.name() + " was held, and the client denied it" + quoted(": ", c.confirmation.Get("deny_message").Str()) + "."
	case c.Outcome == timeline.Failed && !c.isCleared():
		return c.name() + " was held and ended in an error. The log lacks its answer, so whether it ran is not known."
	case c.Outcome == timeline.Failed && c.Call.Tool == "web_fetch" && isBlockedAddress(c.result.text()):
		return c.name() + " was permitted, but its address is not: `url_not_allowed` comes from the tool's web restrictions, not from a permission policy."
	case c.Outcome == timeline.Failed:
		return c.name() + " " + c.cleared("ended in an error.")
	case c.Recorded == deny || c.isRejected():
		return c.name() + " ran although it was denied."
	case !c.isCleared():
		return c.name() + " was held and ran, and the log has no confirmation of it."
	}
	return c.name() + " " + c.cleared("ran.")
}

// cleared says what let the call go ahead, if anything is known to have, and then what became of it.
func (c *call) cleared(then string) string {
	switch {
	case c.Answer != "":
		return "was held, then allowed by the client, and " + then
	case c.Recorded == allow:
		return "was allowed" + quoted(" by ", c.DecidedBy) + " and " + then
	}
	return then
}

func (c *call) waitsFor() string {
	switch {
	case c.Needs == needsConfirmation:
		return " for a `user.tool_confirmation` that allows or denies it"
	case c.Needs == needsCustomResult:
		return " for your application to run it and send a `user.custom_tool_result`"
	case c.Needs == needsWorkerResult:
		return " for your self-hosted worker to run it and send a `user.tool_result`"
	case c.Needs == needsResponse:
		return " for a `user.mcp_elicitation_response`: its MCP server asks for input"
	case c.use != nil:
		return ": an idle event lists it, but its event does not tell which answer it needs"
	case c.confirmation != nil:
		return " for its result, and its call is not in the log: a custom tool needs a `user.custom_tool_result`, and a self-hosted one a `user.tool_result`"
	}
	return ", and what it needs depends on its call, which is not in the log: a `user.tool_confirmation` if it was held, else a `user.custom_tool_result` for a custom tool or a `user.tool_result` for a self-hosted one"
}

func (c *call) closing() string {
	switch {
	case c.is(elicitation) && c.result != nil:
		return "asked for input, which was " + c.Answer
	case c.interrupt != nil:
		return "was cut short by an interrupt"
	case c.result != nil:
		return "was held, and then closed with an error before any answer"
	case c.closer == nil || !c.closer.isFinal():
		return "asked for input, and the call ended without it"
	case c.closer.kind == terminated:
		return "was still waiting when the session ended"
	}
	return "was still waiting when its thread ended"
}

func (s *Session) openEnd(c *call) string {
	switch {
	case c.isAnonymous && c.isHeld():
		return "was held for a `user.tool_confirmation`, but its event has no `id` of its own to answer it by"
	case s.lacksAnswer(c):
		return "is no longer waited for, and the log does not show how it was answered"
	case c.is(customUse) && c.Recorded == "":
		return "shows no decision, which is not an allow: run it only once an idle event lists its id"
	case c.cleared("") == "":
		return "has no decision and no result in the log"
	case c.Thread != "" && c.use != nil && c.use.run.page.stream.isPrimary:
		return c.cleared("only its thread's own stream shows how it ended")
	}
	return c.cleared("has no result in the log")
}

// reasons follow the call through the log.
func (s *Session) reasons(c *call) []policy.Reason {
	var reasons []policy.Reason
	add := func(role policy.Role, code *codes.Reason, e *event, key, text string) {
		if e != nil {
			reasons = append(reasons, because.New(role, code, e.part(key), oneStop(text)))
		}
	}
	switch {
	case c.is(elicitation):
		add(policy.Decides, codes.WhyInputRequested, c.use, "request", "The MCP server asks for input"+quoted(": ", c.use.Get("request", "message").Str())+".")
	case c.isDeniedByResult():
		add(policy.Supports, codes.WhyDeniedByResult, c.use, "name", "The event shows no decision. Only its result tells that the server denied it.")
	case c.use != nil:
		reasons = append(reasons, because.Decides(c.decision.code, c.verdictAt(), c.decision.Reason))
	}
	if tool, found := c.misrouted(); found {
		reasons = append(reasons, because.Decides(codes.WhyMCPAsCustom, c.use.Get("type"), words.Sentence(c.misrouting(tool))))
	}
	add(policy.Supports, codes.WhyListedAsWaiting, c.firstIdle, "stop_reason", "An idle event lists it as waiting.")
	if c.lastIdle != c.firstIdle && c.Outcome == timeline.Waiting {
		add(policy.Supports, codes.WhyListedAsWaiting, c.lastIdle, "stop_reason", "It is still listed here.")
	}
	if c.Answer != "" && c.confirmation != nil {
		add(policy.Decides, codes.WhyConfirmed, c.confirmation, "result", "It is "+c.Answer+quoted(", as ", sender(c.confirmation))+quoted(": ", c.confirmation.Get("deny_message").Str())+".")
	} else {
		add(policy.Overridden, codes.WhyConfirmationIgnored, c.confirmation, "result", "This confirmation counts for nothing: the call was not held.")
	}
	add(policy.Supports, codes.WhyTurnInterrupted, c.interrupt, "type", "The client interrupts the turn.")
	switch {
	case c.result == nil:
		if c.Outcome == timeline.Interrupted || s.lacksAnswer(c) {
			add(policy.Supports, codes.WhyNoLongerAwaited, c.closer, "type", "From here on, nothing waits for it.")
		}
	case c.is(elicitation):
		add(policy.Decides, codes.WhyInputAnswered, c.result, "response", "The request is "+c.Answer+".")
	case c.result.isError():
		add(policy.Supports, codes.WhyErrorResult, c.result, "content", "Its result is an error"+quoted(": ", c.result.text())+".")
	case c.result.kind.isByClient():
		add(policy.Supports, codes.WhyResult, c.result, "content", "The client sends its result.")
	default:
		add(policy.Supports, codes.WhyResult, c.result, "content", "This is its result.")
	}
	if c.setting != nil {
		add(policy.Supports, codes.WhyAgentUpdated, c.setting.update, "type", "This update put the agent's configuration in force.")
	}
	if c.Disagrees {
		reasons = append(reasons, because.Supports(codes.WhyPolicyDisagrees, c.verdictAt(), s.disagreement(c)))
	}
	return reasons
}

// sender names who sent an event, which only Amazon Bedrock records.
func sender(e *event) string {
	name := e.Get("sent_by", "arn").Str()
	for key, member := range e.Get("sent_by").Members() {
		if key != "type" {
			name = cmp.Or(name, member.Str())
		}
	}
	return name
}

// part returns the member that best stands for an event in a message.
func (e *event) part(keys ...string) doc.Value {
	for _, key := range keys {
		if v := e.Get(key); !IsBlank(v) {
			return v
		}
	}
	return e.Get("type")
}

func (c *call) verdictAt() doc.Value { return c.use.part("evaluation", "evaluated_permission", "name") }
