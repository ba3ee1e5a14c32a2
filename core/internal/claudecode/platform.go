// Package claudecode knows Claude Code: its settings, its MCP configuration, and records of sessions to resume.
package claudecode

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platform"
)

// Platform plugs Claude Code into the core.
var Platform = platform.Platform{
	Name: "Claude Code",
	Kinds: []platform.Kind{
		{ID: doc.KindSettings, Label: "Claude Code settings", FileName: "settings.json", OneJSONValue: true, ScopeOf: scopeOf, Schema: "settings.schema.json"},
		{ID: doc.KindMCP, Label: "MCP configuration", FileName: ".mcp.json", OneJSONValue: true, Schema: "mcp.schema.json"},
		{ID: doc.KindWorkflow, Label: "Workflow record", FileName: "workflow.json", OneJSONValue: true, Schema: "workflow.schema.json"},
	},
	Detect:       detect,
	DetectByName: detectByName,
}
