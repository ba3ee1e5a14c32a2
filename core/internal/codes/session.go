package codes

import "github.com/permlens/permlens/core/finding"

// Session is the family of findings about a session.
var Session = family("A session").about(
	"For a [log](verdicts.md#session-logs), and a request that is yet to be sent.")

// The findings about a session.
var (
	SessionNotHeld = Session.finding("session/not-held", finding.Error, "A confirmation names a call that was not `ask`.",
		events(deniedUse+"\n"+confirmation))
	SessionRanUnconfirmed = Session.finding("session/ran-unconfirmed", finding.Error, "A held or denied call has a result. An error result is no proof that it ran.",
		events(heldUse+"\n"+`{"type": "agent.tool_result", "id": "sevt_2", "tool_use_id": "sevt_1"}`))
	SessionMessageWhileWaiting = Session.finding("session/message-while-waiting", finding.Error, "A `user.message` is sent while calls wait. It is a hint if no idle event lists them, as the session may have `async_tools`.",
		request(`{"type": "user.message", "content": [{"type": "text", "text": "Go on."}]}`))
	SessionWrongAnswer = Session.finding("session/wrong-answer", finding.Error, "A request sends the wrong kind of result, or one before the confirmation.",
		request(`{"type": "user.custom_tool_result", "custom_tool_use_id": "sevt_1"}`))
	SessionUnknownCall = Session.finding("session/unknown-call", finding.Error, "A request names no call of the log. It is a warning unless the log ends with the session idle.",
		request(`{"type": "user.tool_confirmation", "tool_use_id": "sevt_9", "result": "allow"}`))
	SessionMisplacedSystemMessage = Session.finding("session/misplaced-system-message", finding.Error, "A system message is not last in its request, right after a message or a result.",
		file("request.json", `{"events": [{"type": "system.message", "content": [{"type": "text", "text": "Be brief."}]}]}`))
	SessionArchived = Session.finding("session/archived", finding.Error, "There is a request, and the case's session object is archived.",
		file("session.json", `{"type": "session", "id": "sesn_1", "archived_at": "2026-10-06T09:30:00Z", "agent": `+agentA+`}`).and("request.json", `{"events": [{"type": "user.interrupt"}]}`))
	SessionEnded = Session.finding("session/ended", finding.Warning, "There is a request, and the log shows the session terminated.",
		events(`{"type": "session.status_terminated", "id": "sevt_1"}`).and("request.json", `{"events": [{"type": "user.interrupt"}]}`))
	SessionAlreadyAnswered = Session.finding("session/already-answered", finding.Warning, "The call has its answer or result, or is no longer waited for.",
		events(heldUse+"\n"+confirmation).and("request.json", `{"events": [`+allowFirst+`]}`))
	SessionPolicyDisagrees = Session.finding("session/policy-disagrees", finding.Warning, "The agent's policy could not have given a logged verdict. It is told once for each tool. A session keeps the configuration that it was created with.",
		agent(`[{`+toolset+`}]`).and("session.jsonl", heldUse))
	SessionMCPAsCustom = Session.finding("session/mcp-as-custom", finding.Warning, "An MCP tool of the agent arrived as a custom tool call and was denied, so its policy did not apply.",
		serverEntries(``).and("session.jsonl", misroutedUse))
	SessionInputMisfit = Session.finding("session/input-misfit", finding.Warning, "An input does not fit its custom tool's schema, or that of a pasted MCP `tools/list`.",
		agent(`[`+refundTool+`]`).and("session.jsonl", refundUse))
	SessionInputUnchecked = Session.finding("session/input-unchecked", finding.Hint, "An input was not checked against a schema. The message says why.",
		customTool(`{"type": "object", "properties": {"cents": {"pattern": "(?!0)"}}}`).and("session.jsonl", refundUse))
	SessionLeftWaiting = Session.finding("session/left-waiting", finding.Hint, "A request answers only some of the waiting calls.",
		events(heldUse+"\n"+`{"type": "session.status_idle", "id": "sevt_3", "stop_reason": {"type": "requires_action", "event_ids": ["sevt_1", "sevt_2"]}}`).and("request.json", `{"events": [`+allowFirst+`]}`))
)
