package codes

// Parts that the examples for Managed Agents share.
const (
	toolset    = `"type": "agent_toolset_20260401"`
	alwaysAsk  = `"permission_policy": {"type": "always_ask"}`
	agentA     = `{"name": "a", "model": "claude-sonnet-4-5", "tools": []}`
	github     = `{"type": "url", "name": "github", "url": "https://example.com/mcp"}`
	refundTool = `{"type": "custom", "name": "refund", "description": "Refunds.", "input_schema": {"type": "object", "properties": {"cents": {"type": "integer"}}}}`
	toolList   = `{"tools": [{"name": "search", "inputSchema": {"type": "object"}}]}`

	bashUse      = `"type": "agent.tool_use", "id": "sevt_1", "name": "bash", "input": {"command": "ls"}`
	heldUse      = `{` + bashUse + `, "evaluated_permission": "ask"}`
	deniedUse    = `{` + bashUse + `, "evaluated_permission": "deny"}`
	refundUse    = `{"type": "agent.custom_tool_use", "id": "sevt_1", "name": "refund", "input": {"cents": "ten"}}`
	searchUse    = `{"type": "agent.mcp_tool_use", "id": "sevt_1", "mcp_server_name": "github", "name": "search", "input": {}}`
	misroutedUse = `{"type": "agent.custom_tool_use", "id": "sevt_1", "name": "mcp__github__search", "input": {}, "evaluated_permission": "deny"}`
	elicitation  = `{"type": "agent.mcp_elicitation", "id": "sevt_1", "mcp_server_name": "github", "request": {"type": "form", "message": "Which repository?"}}`
	idle         = `{"type": "session.status_idle", "id": "sevt_2", "stop_reason": {"type": "requires_action", "event_ids": ["sevt_1"]}}`
	confirmation = `{"type": "user.tool_confirmation", "id": "sevt_3", "tool_use_id": "sevt_1", "result": "allow"}`
	allowFirst   = `{"type": "user.tool_confirmation", "tool_use_id": "sevt_1", "result": "allow"}`
	interrupt    = `{"type": "user.interrupt", "id": "sevt_3"}`
	turnEnd      = `{"type": "session.status_idle", "id": "sevt_4", "stop_reason": {"type": "end_turn"}}`
)

// agent is an example of an agent's configuration, or of its list of tools.
func agent(text string) *Example { return file("agent.json", text) }

// builtin is an example of entries for built-in tools.
func builtin(entries string) *Example {
	return agent(`[{` + toolset + `, "configs": [` + entries + `]}]`)
}

// serverEntries is an example of entries for the tools of an MCP server.
func serverEntries(entries string) *Example {
	return agent(`[{"type": "mcp_toolset", "mcp_server_name": "github", "configs": [` + entries + `]}]`)
}

// customTool is an example of a custom tool's schema.
func customTool(schema string) *Example {
	return agent(`[{"type": "custom", "name": "refund", "description": "Refunds.", "input_schema": ` + schema + `}]`)
}

// events is an example of a log.
func events(lines string) *Example { return file("session.jsonl", lines) }

// story is an example of a log to explain.
func story(lines string) *Example { return events(lines).run("explain") }

// evaluated is an example of a call with an `evaluation`.
func evaluated(evaluation string) *Example {
	return story(`{` + bashUse + `, "evaluation": ` + evaluation + `}`)
}

// agentWith is an example of an agent with some members after its name and model.
func agentWith(members string) *Example {
	return agent(`{"name": "a", "model": "claude-sonnet-4-5", ` + members + `}`)
}

// evaluation is an example of a bare `evaluation`.
func evaluation(text string) *Example { return file("evaluation.json", text).with("--kind evaluation") }

// request is an example of an event that is yet to be sent to a session that waits for a confirmation.
func request(event string) *Example {
	return events(heldUse+"\n"+idle).and("request.json", `{"events": [`+event+`]}`)
}
