package codes

import "github.com/permlens/permlens/core/finding"

// Environment is the family of findings and reasons about an environment of Managed Agents.
var Environment = family("An environment")

const fetchingAgent = `{"name": "a", "model": "claude-opus-5-5", "tools": [{"type": "agent_toolset_20260401"}]}`

func limitedTo(members string) string {
	return `{"name": "ci", "config": {"type": "cloud", "networking": {"type": "limited", ` + members + `}}}`
}

func inEnvironment(agent string) *Example {
	return file("agent.json", agent).and("environment.json", limitedTo(`"allowed_hosts": ["api.example.com"]`))
}

// The findings and reasons about an environment.
var (
	EnvironmentBadHost = Environment.finding("environment/bad-host", finding.Error, "An entry of `allowed_hosts` has a scheme, a port or a path.",
		file("environment.json", limitedTo(`"allowed_hosts": ["https://api.example.com"]`)))
	EnvironmentPackages = Environment.finding("environment/packages", finding.Error, "`packages` cannot be installed without `allow_package_managers`.",
		file("environment.json", `{"name": "ci", "config": {"type": "cloud", "packages": {"pip": ["pandas"]}, "networking": {"type": "limited"}}}`))
	EnvironmentUnreachable = Environment.finding("environment/unreachable", finding.Error, "The agent's environment does not reach an MCP server, so no session starts. For an entry of `allowed_domains`, it is a warning.",
		inEnvironment(`{"name": "a", "model": "claude-opus-5-5", "mcp_servers": [{"type": "url", "name": "crm", "url": "https://crm.example.com/mcp"}], "tools": [{"type": "mcp_toolset", "mcp_server_name": "crm"}]}`))
	EnvironmentUntied = Environment.finding("environment/untied", finding.Hint, "The case does not tell which of its environments the agent runs in.",
		file("agent.json", fetchingAgent).and("environments.json", `[{"name": "a", "config": {"type": "cloud"}}, {"name": "b", "config": {"type": "cloud"}}]`))

	WhyEnvironmentBlocks = Environment.reason("environment-blocks", "The environment does not reach the host.",
		inEnvironment(fetchingAgent).calling("https://docs.example.com/"))
	WhyEnvironmentLimits = Environment.reason("environment-limits", "The call runs, and the environment decides what it reaches.",
		inEnvironment(fetchingAgent).calling("curl https://docs.example.com/"))
)
