package codes

// AgentVerdicts is the family of reasons for what a Managed Agent may do with a call.
var AgentVerdicts = family("An agent's verdicts")

// The reasons that come from an agent's configuration.
var (
	WhyToolPolicy = AgentVerdicts.reason("tool-policy", "The tool's own entry sets its policy.",
		builtin(`{"name": "bash", `+alwaysAsk+`}`).calling("bash ls"))
	WhyToolsetPolicy = AgentVerdicts.reason("toolset-policy", "The toolset's `default_config` sets the policy. It loses to the tool's own entry.",
		agent(`[{`+toolset+`, "default_config": {`+alwaysAsk+`}}]`).calling("bash ls"))
	WhyPlatformPolicy = AgentVerdicts.reason("platform-policy", "Nothing sets a policy, so the platform's default for the toolset applies.",
		agent(`[{`+toolset+`}]`).calling("bash ls"))
	WhyUnknownPolicy = AgentVerdicts.reason("unknown-policy", "The tool has a policy that Permlens does not know.",
		builtin(`{"name": "bash", "permission_policy": {"type": "sometimes"}}`).calling("bash ls"))
	WhyToolDisabled = AgentVerdicts.reason("tool-disabled", "The tool is switched off.",
		builtin(`{"name": "bash", "enabled": false}`).calling("bash ls"))
	WhyEnabledUnclear = AgentVerdicts.reason("enabled-unclear", "`enabled` is neither true nor false.",
		builtin(`{"name": "bash", "enabled": "no"}`).calling("bash ls"))
	WhyPolicyOnDisabled = AgentVerdicts.reason("policy-on-disabled", "The tool has a policy, which does not switch it on.",
		builtin(`{"name": "bash", "enabled": false, `+alwaysAsk+`}`).calling("bash ls"))
	WhyToolUnguarded = AgentVerdicts.reason("tool-unguarded", "A custom tool has no policy, so your application decides.",
		agent(`[`+refundTool+`]`).calling("refund"))
	WhyToolRepeated = AgentVerdicts.reason("tool-repeated", "The tool is configured twice, in two ways.",
		builtin(`{"name": "bash"}, {"name": "bash", "enabled": false}`).calling("bash ls"))
	WhyToolMissing = AgentVerdicts.reason("tool-missing", "The agent does not have the tool.",
		agent(`[`+refundTool+`]`).calling("bash ls"))
	WhyToolsUnknown = AgentVerdicts.reason("tools-unknown", "The file does not tell all of the agent's tools.",
		agent(`{"name": "a", "model": "claude-sonnet-4-5", "tools": ["./tools.json"]}`).calling("bash ls"))
	WhyToolMisnamed = AgentVerdicts.reason("tool-misnamed", "An entry's name is close to that of the tool, and so does not apply.",
		builtin(`{"name": "Bash", "enabled": false}`).calling("bash ls"))
	WhyToolUnlisted = AgentVerdicts.reason("tool-unlisted", "The server's `tools/list` has no such tool.",
		serverEntries(``).and("github.json", toolList).calling("mcp__github__merge"))
	WhyDomainAllowed = AgentVerdicts.reason("domain-allowed", "The domain list lets the address through.",
		builtin(`{"name": "web_fetch", "allowed_domains": ["example.com"]}`).calling("https://example.com/"))
	WhyDomainBlocked = AgentVerdicts.reason("domain-blocked", "The domain list keeps the fetch from its address.",
		builtin(`{"name": "web_fetch", "blocked_domains": ["example.com"]}`).calling("https://example.com/"))
	WhyDomainListUnused = AgentVerdicts.reason("domain-list-unused", "A domain list has no part in the verdict: the call is a search or has no address, or the API refuses the list.",
		builtin(`{"name": "web_search", "allowed_domains": ["example.com"]}`).calling("web_search prices"))
	WhyURLSources = AgentVerdicts.reason("url-sources", "`url_sources` may also stop the fetch.",
		builtin(`{"name": "web_fetch", "url_sources": {"user_input": {"type": "none"}}}`).calling("https://example.com/"))
	WhyAgentDelegates = AgentVerdicts.reason("agent-delegates", "The agent is part of a team, whose other agents have policies of their own.",
		agent(`{"name": "a", "model": "claude-sonnet-4-5", "tools": [], "multiagent": {"type": "coordinator", "agents": ["agent_1"]}}`).inView("managed.tools"))
	WhyCallHidesText = AgentVerdicts.reason("call-hides-text", "The call holds a character that does not show as itself.",
		agent(`[{`+toolset+`}]`).calling(`{"tool": "bash", "input": {"command": "ls \u202e"}}`))
)

// InputChecks is the family of reasons for whether a call's input fits its tool's schema.
var InputChecks = family("An input and its schema")

// The reasons that come from a schema, and those for which there is no answer.
var (
	WhyInputFits = InputChecks.reason("input-fits", "The input fits the tool's schema.",
		events(searchUse).and("github.json", toolList).run("explain"))
	WhyInputMisfit = InputChecks.reason("input-misfit", "The input does not fit the tool's schema.",
		agent(`[`+refundTool+`]`).calling(`refund {"cents": "ten"}`))
	WhyInputSchema = InputChecks.reason("input-schema", "This is the schema that the input was checked against.",
		agent(`[`+refundTool+`]`).calling(`refund {"cents": 10}`))
	WhyNoAgent = InputChecks.reason("no-agent", "Not checked: the case lacks the agent that has the custom tool.",
		events(refundUse).run("explain"))
	WhyNoList = InputChecks.reason("no-list", "Not checked: the case lacks the server's `tools/list`.",
		events(searchUse).run("explain"))
	WhyUnknownTool = InputChecks.reason("unknown-tool", "Not checked: the agent has no tool of this name, or several.",
		agent(`[{`+toolset+`}]`).calling(`{"tool": "refund", "input": {}}`))
	WhyListUnassigned = InputChecks.reason("list-unassigned", "Not checked: a list has the tool, but it is not clear whose list it is.",
		events(searchUse+"\n"+`{"type": "agent.mcp_tool_use", "id": "sevt_2", "mcp_server_name": "docs", "name": "search", "input": {}}`).and("list.json", toolList).run("explain"))
	WhyNoSchema = InputChecks.reason("no-schema", "Not checked: the tool has no schema.",
		agentWith(`"tools": [{"type": "custom", "name": "refund"}]`).with("--kind agent").calling(`refund {"cents": 10}`))
	WhyNoInput = InputChecks.reason("no-input", "Not checked: the call has no input.",
		agent(`[`+refundTool+`]`).calling("refund"))
	WhyFaultySchema = InputChecks.reason("faulty-schema", "Not checked: the schema itself has an error.",
		customTool(`{"type": "object", "$ref": "#/$defs/gone"}`).calling(`refund {"cents": 10}`))
	WhyUnsupportedPattern = InputChecks.reason("unsupported-pattern", "The input fits, but for a pattern that cannot be checked here.",
		customTool(`{"type": "object", "properties": {"id": {"pattern": "(?=a)b"}}}`).calling(`refund {"id": "a"}`))
	WhyOverLimit = InputChecks.reason("over-limit", "Not checked: the input or the work is past a limit.",
		customTool(`{"type": "object", "properties": {"cents": {"maximum": 9}}}`).calling(`refund {"cents": 1e9999}`))
)
