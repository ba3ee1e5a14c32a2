package codes

import "github.com/permlens/permlens/core/finding"

// Agent is the family of findings about an agent.
var Agent = family("An agent").about(
	"For [Managed Agents](managed-agents.md). The `schema/` codes apply too, and so do the `managed/` codes of [an event](#an-event).")

// The findings about an agent.
var (
	AgentUnknownValue = Agent.finding("agent/unknown-value", finding.Error, "The API has no such built-in tool, toolset or policy.",
		builtin(`{"name": "shell"}`))
	AgentNoDenyPolicy = Agent.finding("agent/no-deny-policy", finding.Error, "There is no policy such as `always_deny`. Set `enabled` to `false` instead.",
		builtin(`{"name": "bash", "permission_policy": {"type": "always_deny"}}`))
	AgentFlatPolicy = Agent.finding("agent/flat-policy", finding.Error, "`permission_policy` is a string, and not an object.",
		builtin(`{"name": "bash", "permission_policy": "always_ask"}`))
	AgentToolByName = Agent.finding("agent/tool-by-name", finding.Error, "`tools` holds a bare name.",
		agentWith(`"tools": ["bash"]`).with("--kind agent"))
	AgentTypeDiffers = Agent.finding("agent/type-differs", finding.Error, "An entry's `type` is not its `name`.",
		builtin(`{"name": "bash", "type": "read"}`))
	AgentBothDomainLists = Agent.finding("agent/both-domain-lists", finding.Error, "`allowed_domains` stands beside `blocked_domains`.",
		builtin(`{"name": "web_fetch", "allowed_domains": ["a.dev"], "blocked_domains": ["b.dev"]}`))
	AgentNoURLSource = Agent.finding("agent/no-url-source", finding.Error, "All of `url_sources` is `none`.",
		builtin(`{"name": "web_fetch", "url_sources": {"user_input": "none", "client_tool_results": "none", "server_tool_results": "none"}}`))
	AgentLongPrompt = Agent.finding("agent/long-prompt", finding.Error, "The prose of a Markdown agent is too long for a system prompt.",
		file("agent.md", "---\nname: a\nmodel: claude-sonnet-4-5\n---\nBe brief. …").repeating("Be brief. ", 11_000).with("--kind agent"))
	AgentRepeatedToolset = Agent.finding("agent/repeated-toolset", finding.Error, "There are two built-in toolsets, or two toolsets for one server.",
		agent(`[{`+toolset+`}, {`+toolset+`}]`))
	AgentRepeatedName = Agent.finding("agent/repeated-name", finding.Error, "Two custom tools, or two servers, have one name.",
		agentWith(`"mcp_servers": [`+github+`, `+github+`]`))
	AgentRepeatedEntry = Agent.finding("agent/repeated-entry", finding.Error, "A built-in tool has two entries. For an MCP tool it is a warning.",
		builtin(`{"name": "bash"}, {"name": "bash"}`))
	AgentUndeclaredServer = Agent.finding("agent/undeclared-server", finding.Error, "A toolset names a server that `mcp_servers` lacks.",
		agentWith(`"tools": [{"type": "mcp_toolset", "mcp_server_name": "github"}]`))
	AgentUnusedServer = Agent.finding("agent/unused-server", finding.Error, "No toolset names a server.",
		agentWith(`"mcp_servers": [`+github+`], "tools": []`))
	AgentBadDomain = Agent.finding("agent/bad-domain", finding.Error, "The API refuses a domain, or it is listed twice.",
		builtin(`{"name": "web_fetch", "allowed_domains": ["https://a.dev"]}`))
	AgentUnknownReference = Agent.finding("agent/unknown-reference", finding.Error, "`url_sources` names a tool that cannot be a source.",
		builtin(`{"name": "web_fetch", "url_sources": {"server_tool_results": {"type": "only", "tools": [{"type": "tool_reference", "name": "bash"}]}}}`))
	AgentBedrock = Agent.finding("agent/bedrock", finding.Error, "A web tool has an entry, and the agent is for Amazon Bedrock.",
		agent(`[{`+toolset+`, "configs": [{"name": "web_fetch"}]}, {"type": "memory_toolset_20261030"}]`))
	AgentRepeatedMember = Agent.finding("agent/repeated-member", finding.Error, "A roster has the same agent, `self` or an advisor twice.",
		agentWith(`"multiagent": {"type": "coordinator", "agents": ["agent_1", "agent_1"]}`))
	AgentIncompleteTeam = Agent.finding("agent/incomplete-team", finding.Error, "An advisor has no model, or there is no agent to delegate to.",
		agentWith(`"multiagent": {"type": "multiagent_20261001", "advisor": {"type": "enabled"}}`))
	AgentSkillsNeedRead = Agent.finding("agent/skills-need-read", finding.Error, "The agent has skills, and `read` is missing or not enabled. The API refuses to start its sessions.",
		agentWith(`"skills": [{"type": "anthropic", "skill_id": "pdf"}], "tools": []`))
	AgentMisplacedKey = Agent.finding("agent/misplaced-key", finding.Warning, "A policy, `default_config` or `configs` stands where it has no effect.",
		agent(`[{`+toolset+`, `+alwaysAsk+`}]`))
	AgentUnknownKey = Agent.finding("agent/unknown-key", finding.Warning, "A tool has an unknown key. Elsewhere it is a hint.",
		builtin(`{"name": "bash", "timeout": 5}`))
	AgentPolicyOnDisabled = Agent.finding("agent/policy-on-disabled", finding.Warning, "A tool has a policy, and `default_config` leaves it off.",
		agent(`[{`+toolset+`, "default_config": {"enabled": false}, "configs": [{"name": "bash", `+alwaysAsk+`}]}]`))
	AgentPrefixedName = Agent.finding("agent/prefixed-name", finding.Warning, "An MCP entry is named with a prefix, and so matches nothing.",
		serverEntries(`{"name": "mcp__github__search"}`))
	AgentHiddenCharacter = Agent.finding("agent/hidden-character", finding.Warning, "An MCP entry's name holds an invisible or direction-changing character.",
		serverEntries(`{"name": "search\u200b"}`))
	AgentWildcardName = Agent.finding("agent/wildcard-name", finding.Warning, "An MCP entry looks like a pattern.",
		serverEntries(`{"name": "delete_*"}`))
	AgentUnlistedTool = Agent.finding("agent/unlisted-tool", finding.Warning, "An entry names a tool that the server's list lacks.",
		serverEntries(`{"name": "serach"}`).and("github.json", toolList))
	AgentShadowedName = Agent.finding("agent/shadowed-name", finding.Warning, "A custom tool is named like a built-in one.",
		agent(`[{`+toolset+`}, {"type": "custom", "name": "bash", "description": "Runs.", "input_schema": {"type": "object"}}]`))
	AgentIncomplete = Agent.finding("agent/incomplete", finding.Hint, "There is only one of `name` and `model`. This can update an agent, but not create one.",
		agent(`{"name": "a", "tools": [{`+toolset+`}]}`))
	AgentNeedsResolving = Agent.finding("agent/needs-resolving", finding.Hint, "A deploy script has to resolve a path, a variable or an object.",
		agentWith(`"tools": ["./tools.json"]`))
	AgentBashUnasked = Agent.finding("agent/bash-unasked", finding.Hint, "`bash` runs unasked, as nothing sets its policy.",
		agent(`[{`+toolset+`}]`))
	AgentAuto = Agent.finding("agent/auto", finding.Hint, "`auto` is no human check, and relayed end-user text counts as your intent.",
		builtin(`{"name": "bash", "permission_policy": {"type": "auto"}}`))
	AgentMCPAllow = Agent.finding("agent/mcp-allow", finding.Hint, "`always_allow` on a server also admits the tools that it adds later.",
		agent(`[{"type": "mcp_toolset", "mcp_server_name": "github", "default_config": {"permission_policy": {"type": "always_allow"}}}]`))
	AgentMCPDefault = Agent.finding("agent/mcp-default", finding.Hint, "MCP tools ask by default, which stalls an unattended run.",
		serverEntries(``))
	AgentFreeTextInput = Agent.finding("agent/free-text-input", finding.Hint, "A tool's whole input is one unconstrained string.",
		customTool(`{"type": "object", "properties": {"command": {"type": "string"}}}`))
	AgentListUnassigned = Agent.finding("agent/list-unassigned", finding.Hint, "It is not clear whose a `tools/list` result is, or the case has nothing to check against it.",
		agent(`[{`+toolset+`}]`).and("list.json", toolList))
	ToolsNoList = Agent.finding("tools/no-list", finding.Warning, "A `tools/list` result lacks its array.",
		file("list.json", `{"result": {}}`).with("--kind tools"))
	ToolsNoName = Agent.finding("tools/no-name", finding.Warning, "A tool in a `tools/list` result has no name.",
		file("list.json", `{"tools": [{"inputSchema": {}}]}`).with("--kind tools"))
	ToolsNoSchema = Agent.finding("tools/no-schema", finding.Warning, "A tool in a `tools/list` result has no `inputSchema`.",
		file("list.json", `{"tools": [{"name": "search"}]}`).with("--kind tools"))
	ToolsRepeatedName = Agent.finding("tools/repeated-name", finding.Warning, "A `tools/list` result lists a tool twice.",
		file("list.json", `{"tools": [{"name": "search", "inputSchema": {}}, {"name": "search", "inputSchema": {}}]}`))
)
