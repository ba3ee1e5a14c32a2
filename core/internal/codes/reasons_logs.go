package codes

// SessionStories is the family of reasons that follow a call through a Managed Agents log.
var SessionStories = family("A call in a session")

// The decisions that a tool-use event records.
var (
	WhyEventPolicy = SessionStories.reason("event-policy", "The event names `always_allow` or `always_ask` as the policy that decided.",
		evaluated(`{"type": "always_ask"}`))
	WhyEventWithoutEvaluation = SessionStories.reason("event-without-evaluation", "The event has a verdict and no `evaluation`, as older events do.",
		story(heldUse))
	WhyRefusedBeforePolicy = SessionStories.reason("refused-before-policy", "The call was denied before any policy applied, as when its tool is not enabled.",
		story(deniedUse))
	WhyEventUndecided = SessionStories.reason("event-undecided", "The event shows no decision, which is not an allow.",
		story(refundUse))
	WhyEventUnknownVerdict = SessionStories.reason("event-unknown-verdict", "The event has a verdict that Permlens does not know.",
		story(`{`+bashUse+`, "evaluated_permission": "later"}`))
	WhyEventUnknownPolicy = SessionStories.reason("event-unknown-policy", "The `evaluation` names no policy, or one that Permlens does not know.",
		evaluated(`{"type": "sometimes"}`))
	WhyEventContradicts = SessionStories.reason("event-contradicts", "`evaluated_permission` and `evaluation` disagree.",
		story(`{`+bashUse+`, "evaluated_permission": "allow", "evaluation": {"type": "always_ask"}}`))
	WhyAutoSafe = SessionStories.reason("auto-safe", "`auto` judged the call safe.",
		evaluated(`{"type": "auto", "evaluated_permission": {"type": "allow"}}`))
	WhyAutoHighRisk = SessionStories.reason("auto-high-risk", "`auto` judged the call dangerous.",
		evaluated(`{"type": "auto", "evaluated_permission": {"type": "deny", "reason_code": "high_risk"}}`))
	WhyAutoIndeterminate = SessionStories.reason("auto-indeterminate", "`auto` reached no judgement.",
		evaluated(`{"type": "auto", "evaluated_permission": {"type": "ask", "reason_code": "indeterminate"}}`))
	WhyAutoUnexplained = SessionStories.reason("auto-unexplained", "`auto` decided, and the event lacks its verdict or a reason code that Permlens knows.",
		evaluated(`{"type": "auto", "evaluated_permission": {"type": "deny"}}`))
)

// The later steps of a call in a session.
var (
	WhyInputRequested = SessionStories.reason("input-requested", "An MCP server asks for input.",
		story(elicitation))
	WhyInputAnswered = SessionStories.reason("input-answered", "The client answers an MCP server's request for input.",
		story(elicitation+"\n"+`{"type": "user.mcp_elicitation_response", "id": "sevt_2", "mcp_elicitation_id": "sevt_1", "response": {"type": "decline"}}`))
	WhyDeniedByResult = SessionStories.reason("denied-by-result", "The event shows no decision, and only the result tells of a denial.",
		story(refundUse+"\n"+`{"type": "agent.tool_result", "id": "sevt_2", "tool_use_id": "sevt_1", "is_error": true, "content": [{"type": "text", "text": "Permission to use refund has been denied."}]}`))
	WhyMCPAsCustom = SessionStories.reason("mcp-as-custom", "An MCP tool arrived as a custom tool call, so its policy did not apply.",
		serverEntries(``).and("session.jsonl", misroutedUse).run("explain"))
	WhyListedAsWaiting = SessionStories.reason("listed-as-waiting", "An idle event lists the call as waiting.",
		story(heldUse+"\n"+idle))
	WhyConfirmed = SessionStories.reason("confirmed", "A `user.tool_confirmation` allows or denies the call.",
		story(heldUse+"\n"+confirmation))
	WhyConfirmationIgnored = SessionStories.reason("confirmation-ignored", "A confirmation counts for nothing, as the call was not held.",
		story(deniedUse+"\n"+confirmation))
	WhyTurnInterrupted = SessionStories.reason("turn-interrupted", "The client interrupts the turn.",
		story(heldUse+"\n"+idle+"\n"+interrupt+"\n"+turnEnd))
	WhyNoLongerAwaited = SessionStories.reason("no-longer-awaited", "From this event on, nothing waits for the call.",
		story(heldUse+"\n"+idle+"\n"+interrupt+"\n"+turnEnd))
	WhyAgentUpdated = SessionStories.reason("agent-updated", "An update of the session put the agent's configuration in force.",
		story(`{"type": "session.updated", "id": "sevt_0", "agent": {"type": "agent", "id": "agent_1", "name": "a", "tools": [{`+toolset+`}]}}`+"\n"+heldUse))
	WhyPolicyDisagrees = SessionStories.reason("policy-disagrees", "The agent's policy could not have given the logged verdict.",
		agent(`[{`+toolset+`}]`).and("session.jsonl", heldUse).run("explain"))
)

// LogStories is the family of reasons that follow a call through a Claude Code log.
var LogStories = family("A call in a Claude Code log")

const (
	logCall   = `{"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "toolu_1", "name": "Bash", "input": {"command": "make"}}]}}`
	logPrompt = `{"type": "control_request", "request_id": "r1", "request": {"subtype": "can_use_tool", "tool_name": "Bash", "tool_use_id": "toolu_1", "input": {"command": "make"}}}`
	logDenial = `{"type": "system", "subtype": "permission_denied", "tool_name": "Bash", "tool_use_id": "toolu_1", "decision_reason_type": "rule"}`
)

// The steps of a call in a log. A result is told in the same way for a session.
var (
	WhyUserPrompt = LogStories.reason("user-prompt", "This is the user's last message before the call.",
		story(`{"type": "user", "message": {"role": "user", "content": "Build it."}}`+"\n"+logCall))
	WhyCallMade = LogStories.reason("call-made", "The agent makes the call.",
		story(logCall))
	WhyPermissionRequested = LogStories.reason("permission-requested", "Claude Code asks for permission.",
		story(logPrompt))
	WhyHostAnswered = LogStories.reason("host-answered", "The host allows or denies the call.",
		story(logPrompt+"\n"+`{"type": "control_response", "response": {"subtype": "success", "request_id": "r1", "response": {"behavior": "allow"}}}`))
	WhyPromptClosed = LogStories.reason("prompt-closed", "The prompt is closed without an answer.",
		story(logPrompt+"\n"+`{"type": "control_cancel_request", "request_id": "r1"}`))
	WhyDenialLogged = LogStories.reason("denial-logged", "Claude Code denies the call.",
		story(logCall+"\n"+logDenial))
	WhyDenialListed = LogStories.reason("denial-listed", "The run's result lists the call among its denials.",
		story(`{"type": "result", "subtype": "success", "permission_denials": [{"tool_name": "Bash", "tool_use_id": "toolu_1", "tool_input": {"command": "make"}}]}`))
	WhyCallDeferred = LogStories.reason("call-deferred", "A hook defers the call, which ends the run.",
		story(`{"type": "result", "subtype": "success", "deferred_tool_use": {"id": "toolu_1", "name": "Bash", "input": {"command": "make"}}}`))
	WhyResult = LogStories.reason("result", "The call gives a result. Also in a session.",
		story(logCall+"\n"+`{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "toolu_1", "content": "done"}]}}`))
	WhyErrorResult = LogStories.reason("error-result", "The call's result is an error, or tells the agent of the denial. Also in a session.",
		story(logCall+"\n"+`{"type": "user", "message": {"content": [{"type": "tool_result", "tool_use_id": "toolu_1", "is_error": true, "content": "Exit code 2"}]}}`))
)
