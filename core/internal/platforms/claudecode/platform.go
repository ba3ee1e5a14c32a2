// Package claudecode knows Claude Code: its settings, its MCP configuration, and records of sessions to resume.
package claudecode

import (
	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

const version = release.Version

const id = "claude-code"

// Platform plugs Claude Code into the core.
type Platform struct{}

// About implements [model.Platform].
func (Platform) About() *model.About { return &about }

// Claims implements [model.Platform].
func (Platform) Claims(path string) doc.Kind { return detectByName(path) }

// Finds implements [model.Platform].
func (Platform) Finds(folder string, names []string) map[string]doc.Kind { return find(folder, names) }

// Recognizes implements [model.Platform].
func (Platform) Recognizes(f *doc.File) doc.Kind { return detect(f) }

// Discover implements [model.Platform].
func (Platform) Discover(files model.Files) []*model.Setup { return discover(files) }

// DescribeCall implements [model.Platform].
func (Platform) DescribeCall(record doc.Value) (diff.Call, bool) { return calls.Describe(record) }

var about = model.About{
	ID:   id,
	Name: "Claude Code",
	Kinds: []model.Kind{
		{ID: doc.KindSettings, Label: "Claude Code settings", FileName: "settings.json", IsPolicy: true, OneJSONValue: true, ScopeOf: scopeOf, Schema: settingsSchema, Validate: validateSettings, IfMalformed: ifMalformed, Omit: omitOfSettings},
		{ID: doc.KindMCP, Label: "MCP configuration", FileName: ".mcp.json", NameOf: mcpFileName, BearsOnAccess: true, OneJSONValue: true, Schema: mcpSchema, Validate: validateMCP, Omit: omitOfMCP},
		{ID: doc.KindWorkflow, Label: "Workflow record", FileName: "workflow.json", OneJSONValue: true, Schema: workflowSchema, Validate: validateWorkflow, Omit: omitOfWorkflow},
		{ID: doc.KindCalls, Label: "Claude Code log", FileName: "calls.jsonl", IsLog: true, Omit: omitOfLog},
		{ID: doc.KindSkill, Label: "Skill or command", FileName: "SKILL.md", IsPolicy: true, ComesInNumbers: true, HasOwnReading: true, ScopeOf: scopeOfExtension, Schema: skillSchema, Validate: validateSkill, IfMalformed: ifSkillMalformed, Omit: omitOfSkill, Blank: blankExtension},
		{ID: doc.KindSubagent, Label: "Subagent", FileName: "subagent.md", IsPolicy: true, ComesInNumbers: true, HasOwnReading: true, ScopeOf: scopeOfExtension, Schema: subagentSchema, Validate: validateSubagent, IfMalformed: ifSubagentMalformed, Omit: omitOfSubagent, Blank: blankExtension},
		{ID: doc.KindPlugin, Label: "Plugin manifest", FileName: "plugin.json", BearsOnAccess: true, OneJSONValue: true, Validate: validatePlugin, Omit: omitOfPlugin},
		{ID: doc.KindPluginHooks, Label: "Plugin hooks", FileName: "hooks.json", BearsOnAccess: true, OneJSONValue: true, Validate: validatePluginHooks, Omit: omitOfSettings},
		{ID: doc.KindCI, Label: "GitHub workflow", FileName: "claude.yml", IsPolicy: true, ComesInNumbers: true, Omit: omitOfCI, Blank: func(*doc.File) string { return "jobs: {}" }},
		{ID: doc.KindCommandLine, Label: "Command line", FileName: "command.sh", IsPolicy: true, Omit: omitOfCommandLine},
		{ID: doc.KindSDKOptions, Label: "Agent SDK options", FileName: "options.json", IsPolicy: true, Schema: optionsSchema, Validate: validateOptions, Omit: omitOfOptions},
		{ID: doc.KindOutsideLink, Label: "Link that leaves the folder", FileName: "link.json", BearsOnAccess: true, Validate: reportOutsideLink},
	},
	IncidentalKeys: calls.IncidentalKeys,
	StandsAlone:    func(c doc.Context) bool { return c.AllowedTools != "" || c.DisallowedTools != "" || c.Folder != "" },
	Views: map[string]model.View{
		"mcp":     model.NewView((*analysis).serverTable),
		"resume":  model.NewView((*analysis).resumePlan),
		"session": model.NewView((*analysis).session),
		"samples": model.NewView((*analysis).samples),
		"hooks":   model.NewView((*analysis).hookTable),
		"sandbox": model.NewView((*analysis).sandboxView),
		"rules":   model.NewView((*analysis).ruleTable),
	},
}
