package release

import (
	"cmp"
	"strings"
)

// Approval says whether a tool asks when no rule and no mode allows it.
type Approval int

// The kinds of approval.
const (
	Unknown Approval = iota // The release does not have the tool.
	Needed
	NotNeeded
	Unmeasured // The tool exists only in some sessions, which the recorder cannot start.
)

// Tool is a built-in tool.
type Tool struct {
	Name     string
	Approval Approval
	// PathRules is "Read" or "Edit" for a file tool: the rules of that name apply to its path.
	PathRules string
	// RunsBash says that Bash's command patterns apply to it.
	RunsBash bool
	// IsSearch says that its results leave out the files that a Read rule denies.
	IsSearch bool
	// PatternHasPath says that its input `pattern` can lead to another directory.
	PatternHasPath bool
	// IgnoresReadDeny says that it may edit a file that a Read rule denies, unlike the other tools that edit.
	IgnoresReadDeny bool
	// NeedsPerson says that it asks whatever is allowed.
	NeedsPerson bool
	// IsClassified says that the classifier checks it although it needs no approval.
	IsClassified bool
	// IsClassifiedDespiteRule says that an allow rule does not spare it that check.
	IsClassifiedDespiteRule bool
	// IgnoresRules says that no rule applies to it.
	IgnoresRules bool
	// WritesOutside says that blocking writes outside the workspace removes it.
	WritesOutside bool
	// IsRetired says that only earlier releases had it.
	IsRetired bool

	// DisabledBy is a setting that removes the tool when it is true.
	DisabledBy string
	// EnabledBy is a setting that removes the tool when it is false in any scope.
	EnabledBy string
	// MayBeEnabledBy is a setting that may remove the tool when it is false.
	MayBeEnabledBy string
	// MayAskUnder is a setting under which the tool asks before it reaches another machine.
	MayAskUnder string
}

var tools = []Tool{
	{Name: "Bash", Approval: Needed, RunsBash: true},
	{Name: "Monitor", Approval: Needed, RunsBash: true},
	{Name: "PowerShell", Approval: Needed},
	{Name: "Edit", Approval: Needed, PathRules: "Edit"},
	{Name: "Write", Approval: Needed, PathRules: "Edit"},
	{Name: "NotebookEdit", Approval: Needed, PathRules: "Edit", IgnoresReadDeny: true},
	{Name: "WebFetch", Approval: Needed},
	{Name: "WebSearch", Approval: Needed},
	{Name: "Skill", Approval: Needed},
	{Name: "Artifact", Approval: Needed, DisabledBy: "disableArtifact", EnabledBy: "enableArtifact"},
	{Name: "ExitPlanMode", Approval: Needed, NeedsPerson: true},
	{Name: "ShareOnboardingGuide", Approval: Needed},
	{Name: "Workflow", Approval: Needed, DisabledBy: "disableWorkflows", MayBeEnabledBy: "enableWorkflows"},

	{Name: "Read", Approval: NotNeeded, PathRules: "Read"},
	{Name: "Glob", Approval: NotNeeded, PathRules: "Read", IsSearch: true, PatternHasPath: true},
	{Name: "Grep", Approval: NotNeeded, PathRules: "Read", IsSearch: true},
	{Name: "LSP", Approval: NotNeeded, PathRules: "Read"},
	{Name: "Agent", Approval: NotNeeded, IsClassified: true},
	{Name: "AskUserQuestion", Approval: NotNeeded, NeedsPerson: true},
	{Name: "CronCreate", Approval: NotNeeded, IsClassified: true},
	{Name: "CronDelete", Approval: NotNeeded},
	{Name: "CronList", Approval: NotNeeded},
	{Name: "EndConversation", Approval: NotNeeded, IgnoresRules: true},
	{Name: "EnterPlanMode", Approval: NotNeeded},
	{Name: "EnterWorktree", Approval: NotNeeded, WritesOutside: true},
	{Name: "ExitWorktree", Approval: NotNeeded},
	{Name: "ListAgents", Approval: NotNeeded},
	{Name: "ListMcpResourcesTool", Approval: NotNeeded},
	{Name: "PushNotification", Approval: NotNeeded},
	{Name: "ReadMcpResourceTool", Approval: NotNeeded},
	{Name: "RemoteTrigger", Approval: NotNeeded},
	{Name: "ReportFindings", Approval: NotNeeded},
	{Name: "ScheduleWakeup", Approval: NotNeeded, IsClassified: true},
	{Name: "SendMessage", Approval: NotNeeded, IsClassified: true, IsClassifiedDespiteRule: true, MayAskUnder: "isolatePeerMachines"},
	{Name: "SendUserFile", Approval: NotNeeded},
	{Name: "TaskCreate", Approval: NotNeeded},
	{Name: "TaskGet", Approval: NotNeeded},
	{Name: "TaskList", Approval: NotNeeded},
	{Name: "TaskStop", Approval: NotNeeded},
	{Name: "TaskUpdate", Approval: NotNeeded},
	{Name: "TodoWrite", Approval: NotNeeded},
	{Name: "ToolSearch", Approval: NotNeeded},
	{Name: "WaitForMcpServers", Approval: NotNeeded},

	{Name: "ObserverReport", Approval: Unmeasured},
	{Name: "OfferChromeSetup", Approval: Unmeasured},
	{Name: "Projects", Approval: Unmeasured},
	{Name: "ProposeGoal", Approval: Unmeasured},
	{Name: "ProposeSkills", Approval: Unmeasured},
	{Name: "ReadMcpResourceDirTool", Approval: Unmeasured},
	{Name: "ReadNotifications", Approval: Unmeasured},
	{Name: "RefreshMcpTools", Approval: Unmeasured},
	{Name: "SendFeedback", Approval: Unmeasured},
	{Name: "ShowOnboardingRolePicker", Approval: Unmeasured},
	{Name: "StructuredOutput", Approval: Unmeasured},
	{Name: "SubagentHandback", Approval: Unmeasured},

	{Name: "MultiEdit", IsRetired: true, PathRules: "Edit"},
}

// The names of the tools that need approval, and of those that do not.
var (
	AskingTools = toolsWith(Needed)
	FreeTools   = toolsWith(NotNeeded)
)

func toolsWith(approval Approval) []string {
	var names []string
	for _, tool := range tools {
		if tool.Approval == approval {
			names = append(names, tool.Name)
		}
	}
	return names
}

var toolsByName = func() map[string]*Tool {
	byName := map[string]*Tool{}
	for i, tool := range tools {
		byName[tool.Name] = &tools[i]
	}
	return byName
}()

var noTool Tool

// ToolNamed returns a built-in tool. For any other name it returns a tool with no properties.
func ToolNamed(name string) *Tool { return cmp.Or(toolsByName[name], &noTool) }

// ToolAliases has the current name for each earlier name that rules may still use.
var ToolAliases = map[string]string{"Task": "Agent", "KillShell": "TaskStop", "KillBash": "TaskStop"}

// Other names that people write in rules.
var (
	// RetiredTools were in earlier releases.
	RetiredTools = strings.Fields("LS View MultiEdit NotebookRead TodoRead SlashCommand")
	// RenamedTools are earlier names of current tools. How rules treat them was not measured.
	RenamedTools = strings.Fields("KillShell KillBash BashOutput TaskOutput AgentOutputTool BashOutputTool")
	// ToolsByLabel has the tool for each label that a terminal shows in place of its name.
	ToolsByLabel = map[string]string{"Update": "Edit", "Fetch": "WebFetch", "Web Search": "WebSearch"}
)

// Parameters are the inputs that people name in rules. No command, agent or path has such a name.
var Parameters = map[string][]string{
	"Bash":  {"run_in_background", "dangerouslyDisableSandbox"},
	"Agent": {"model", "isolation", "subagent_type", "run_in_background"},
}

// DefaultAgent starts when a call names no subagent.
const DefaultAgent = "general-purpose"

// BuiltInAgents are the subagents that come with Claude Code.
var BuiltInAgents = []string{DefaultAgent, "Explore", "Plan", "statusline-setup", "claude-code-guide"}

// BundledSkills are the skills that come with Claude Code.
var BundledSkills = map[string]Approval{
	"code-review":        NotNeeded,
	"dataviz":            NotNeeded,
	"init":               NotNeeded,
	"plugin-authoring":   NotNeeded,
	"review":             NotNeeded,
	"run":                NotNeeded,
	"simplify":           NotNeeded,
	"workflow-authoring": NotNeeded,

	"claude-api":               Needed,
	"fewer-permission-prompts": Needed,
	"keybindings-help":         Needed,
	"loop":                     Needed,
	"security-review":          Needed,
	"update-config":            Needed,
}

// ServerPrefixes are what Claude Code puts before the name of an MCP server that is not configured by hand.
var ServerPrefixes = []struct{ Prefix, Origin string }{
	{"plugin_", "a plugin's server"},
	{"claude_ai_", "a connector of claude.ai"},
}
