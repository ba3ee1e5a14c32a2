// Package claudecode knows Claude Code: its settings, its MCP configuration, and records of sessions to resume.
package claudecode

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
)

const version = config.Version

// Platform plugs Claude Code into the core.
var Platform = model.Platform{
	ID:   "claude-code",
	Name: "Claude Code",
	Kinds: []model.Kind{
		{ID: doc.KindSettings, Label: "Claude Code settings", FileName: "settings.json", IsPolicy: true, OneJSONValue: true, ScopeOf: scopeOf, Schema: settingsSchema, Validate: validateSettings, IfMalformed: ifMalformed, Omit: omitOfSettings},
		{ID: doc.KindMCP, Label: "MCP configuration", FileName: ".mcp.json", NameOf: mcpFileName, BearsOnAccess: true, OneJSONValue: true, Schema: mcpSchema, Validate: validateMCP, Omit: omitOfMCP},
		{ID: doc.KindWorkflow, Label: "Workflow record", FileName: "workflow.json", OneJSONValue: true, Schema: workflowSchema, Validate: validateWorkflow, Omit: omitOfWorkflow},
		{ID: doc.KindCalls, Label: "Claude Code log", FileName: "calls.jsonl", IsLog: true, Omit: omitOfLog},
	},
	Detect:         detect,
	DetectByName:   detectByName,
	Analyze:        analyze,
	DescribeCall:   calls.Describe,
	IncidentalKeys: calls.IncidentalKeys,
	Views: map[string]model.View{
		"mcp":     model.NewView((*analysis).serverTable),
		"resume":  model.NewView((*analysis).resumePlan),
		"session": model.NewView((*analysis).session),
		"samples": model.NewView((*analysis).samples),
		"rules":   model.NewView((*analysis).ruleTable),
	},
}
