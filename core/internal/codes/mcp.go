package codes

import "github.com/permlens/permlens/core/finding"

// MCP is the family of findings about MCP servers.
var MCP = family("MCP servers").about(
	"For [Claude Code's servers](verdicts.md#whether-an-mcp-server-loads). A wrong type or a missing key has a `schema/` code.")

// The findings about MCP servers.
var (
	MCPMissingType = MCP.finding("mcp/missing-type", finding.Error, "A server has a `url` and no `type`, so it is skipped.",
		server(`"url": "https://example.com/mcp"`))
	MCPReservedName = MCP.finding("mcp/reserved-name", finding.Error, "Claude Code keeps the name for itself.",
		mcpFile(`{"mcpServers": {"workspace": {"command": "serve"}}}`))
	MCPUndeliverable = MCP.finding("mcp/undeliverable", finding.Error, "`managedMcpServers` takes only `http` and `sse` servers.",
		file("managed-settings.json", `{"managedMcpServers": {"db": {"command": "serve"}}}`))
	MCPWrongWrapper = MCP.finding("mcp/wrong-wrapper", finding.Warning, "The servers stand under another key than `mcpServers`.",
		mcpFile(`{"servers": {"db": {"command": "npx", "args": ["db-server"]}}}`))
	MCPUnreadFile = MCP.finding("mcp/unread-file", finding.Warning, "An MCP file stands where Claude Code reads none. It is a hint where `--mcp-config` may pass it.",
		file(".claude/.mcp.json", dbServer))
	MCPEmptyURL = MCP.finding("mcp/empty-url", finding.Warning, "With an empty `url`, the server is listed as not configured.",
		server(`"type": "http", "url": ""`))
	MCPLiteralSecret = MCP.finding("mcp/literal-secret", finding.Warning, "A credential is written out, as masking finds it. It is a hint in `~/.claude.json`, or where it may be a name or an id. There is no fix, as the file may hold the only copy.",
		server(`"command": "serve", "env": {"DB_PASSWORD": "k7…"}`).repeating("k7", 6))
	MCPPlainHTTP = MCP.finding("mcp/plain-http", finding.Warning, "The address has `http://` or `ws://`, and a host other than this machine. There is a fix where it has no port.",
		server(`"type": "http", "url": "http://example.com/mcp"`))
	MCPUnexpandedVariable = MCP.finding("mcp/unexpanded-variable", finding.Warning, "Claude Code does not expand `$VAR` outside a script, or an editor's `${env:VAR}`, `${input:…}` or `${workspaceFolder}`. The first two have a fix.",
		server(`"command": "serve", "args": ["$DB_NAME"]`))
	MCPBlankedVariable = MCP.finding("mcp/blanked-variable", finding.Warning, "A name such as `ANTHROPIC_API_KEY` is always empty in `url` and `headers`. Only five such names are documented.",
		server(`"type": "http", "url": "https://example.com/mcp", "headers": {"X-Key": "${ANTHROPIC_API_KEY}"}`))
	MCPShadowed = MCP.finding("mcp/shadowed", finding.Warning, "A stronger scope has a server of this name. It is a hint if the entries are the same.",
		mcpFile(`{"mcpServers": {"db": {"command": "serve"}}}`).and(".claude.json", dbServer))
	MCPMisspeltServer = MCP.finding("mcp/misspelt-server", finding.Warning, "A rule or an approval misses a configured server by a typo or by case, or says `mcp__my.db` for `mcp__my_db`.",
		deny(`"mcp__DB"`).and(".mcp.json", dbServer))
	MCPUnpinnedPackage = MCP.finding("mcp/unpinned-package", finding.Hint, "The server's code can change at any start: `npx pkg@latest`, `npx -y pkg`, `uvx pkg@latest`, an image's `:latest` and the like.",
		server(`"command": "npx", "args": ["-y", "db-server"]`))
)
