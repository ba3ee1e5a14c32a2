package codes

import "github.com/permlens/permlens/core/finding"

// MCP is the family of the `mcp/` codes.
var MCP = family("mcp")

// The findings.
var (
	MCPMissingType        = MCP.finding("mcp/missing-type", finding.Error, "", Example{})
	MCPReservedName       = MCP.finding("mcp/reserved-name", finding.Error, "", Example{})
	MCPWrongWrapper       = MCP.finding("mcp/wrong-wrapper", finding.Warning, "", Example{})
	MCPUndeliverable      = MCP.finding("mcp/undeliverable", finding.Error, "", Example{})
	MCPUnreadFile         = MCP.finding("mcp/unread-file", finding.Warning, "", Example{})
	MCPEmptyURL           = MCP.finding("mcp/empty-url", finding.Warning, "", Example{})
	MCPLiteralSecret      = MCP.finding("mcp/literal-secret", finding.Warning, "", Example{})
	MCPPlainHTTP          = MCP.finding("mcp/plain-http", finding.Warning, "", Example{})
	MCPUnexpandedVariable = MCP.finding("mcp/unexpanded-variable", finding.Warning, "", Example{})
	MCPBlankedVariable    = MCP.finding("mcp/blanked-variable", finding.Warning, "", Example{})
	MCPShadowed           = MCP.finding("mcp/shadowed", finding.Warning, "", Example{})
	MCPMisspeltServer     = MCP.finding("mcp/misspelt-server", finding.Warning, "", Example{})
	MCPUnpinnedPackage    = MCP.finding("mcp/unpinned-package", finding.Hint, "", Example{})
)
