// Package doc holds the case that every result is a function of, and the one reader that turns
// a document's text into values with positions.
package doc

import (
	"encoding/json"
	"reflect"
	"slices"
)

// Version is the format of a case that needs nothing newer, which pages of every release open.
const Version = 1

// newestVersion adds to the context what chooses and describes a setup.
const newestVersion = 2

// Case is named documents and the context to judge them in.
// Links, case files and embeds all hold one.
type Case struct {
	Version   int           `json:"version"`
	Documents []Document    `json:"documents"`
	Context   Context       `json:"context,omitzero"`
	Expect    []Expectation `json:"expect,omitempty"`
	View      View          `json:"view,omitzero"`
}

var kindsOfVersion1 = []Kind{KindJSON, KindJSONL, KindYAML, KindSchema, KindAgent, KindEvents, KindEvaluation, KindTools, KindSettings, KindMCP, KindWorkflow, KindCalls}

// NeededVersion returns the oldest format that can hold the case.
func (c *Case) NeededVersion() int {
	context := c.Context
	asInVersion1 := Context{
		Mode: context.Mode, Cwd: context.Cwd, Home: context.Home, Baseline: context.Baseline, Agent: context.Agent,
		AllowedTools: context.AllowedTools, DisallowedTools: context.DisallowedTools,
	}
	hasNewKind := slices.ContainsFunc(c.Documents, func(d Document) bool { return d.Kind != "" && !slices.Contains(kindsOfVersion1, d.Kind) })
	if hasNewKind || !context.Equal(asInVersion1) || slices.ContainsFunc(c.Expect, Expectation.IsGuarantee) {
		return newestVersion
	}
	return Version
}

// References returns the fields that name one of the case's documents.
func (c *Case) References() []*string {
	return []*string{
		&c.Context.Baseline, &c.Context.Setup, &c.Context.AgentFile, &c.Context.Workflow,
		&c.View.Document, &c.View.Schema, &c.View.Left.Document, &c.View.Right.Document,
	}
}

// Rename gives a document another name, and makes what names it follow.
func (c *Case) Rename(from, to string) {
	names := c.References()
	for i := range c.Documents {
		names = append(names, &c.Documents[i].Name)
	}
	for _, name := range names {
		if *name == from {
			*name = to
		}
	}
}

// Document is one text of a case. Its name is unique within the case.
type Document struct {
	Name string `json:"name"`
	// Kind and Scope are detected from the text and the name where they are empty.
	Kind  Kind   `json:"kind,omitempty"`
	Scope Scope  `json:"scope,omitempty"`
	Text  string `json:"text,omitempty"`
	// Path stands for Text in a case file, relative to that file. Only the command line resolves it.
	Path string `json:"path,omitempty"`
}

// Context is the setting in which calls are judged.
type Context struct {
	Mode string `json:"mode,omitempty"`
	Cwd  string `json:"cwd,omitempty"`
	Home string `json:"home,omitempty"`
	// AllowedTools and DisallowedTools are the values of Claude Code's flags of those names.
	AllowedTools    string `json:"allowedTools,omitempty"`
	DisallowedTools string `json:"disallowedTools,omitempty"`
	// Baseline names a document that is the earlier version of a policy. It is compared, and is not in force.
	Baseline string `json:"baseline,omitempty"`
	// Agent chooses among the agents that the documents define. The first is the default.
	Agent string `json:"agent,omitempty"`
	// Setup chooses among several projects or sessions, by naming one of its documents. The first is the default.
	Setup string `json:"setup,omitempty"`
	// AgentFile names the document whose first agent is the default one.
	AgentFile string `json:"agentFile,omitempty"`

	// Skill, Subagent and Workflow say who makes the calls, where it is not the main session. Skill and Subagent
	// are names. Workflow names a document, and Job one of its jobs; the first is the default.
	Skill    string `json:"skill,omitempty"`
	Subagent string `json:"subagent,omitempty"`
	Workflow string `json:"workflow,omitempty"`
	Job      string `json:"job,omitempty"`
	// HookAnswers has, by a hook's command, what it answers when it fires.
	HookAnswers map[string]HookAnswer `json:"hookAnswers,omitempty"`
	// Hooks is [NoAnswer] to say that of all other hooks, or else "".
	Hooks HookAnswer `json:"hooks,omitempty"`
	// Sandbox says whether the sandbox starts, where the settings turn it on.
	Sandbox SandboxState `json:"sandbox,omitempty"`
	// Folder is the start of the names of the documents that were found by opening a folder, or "." for none.
	Folder string `json:"folder,omitempty"`
	// BaselineFolder is the same for the earlier version of that folder. Its documents are compared, and are not in force.
	BaselineFolder string `json:"baselineFolder,omitempty"`
}

// Equal reports whether two contexts say the same.
func (c Context) Equal(other Context) bool {
	if len(c.HookAnswers) == 0 && len(other.HookAnswers) == 0 {
		c.HookAnswers = other.HookAnswers
	}
	return reflect.DeepEqual(c, other)
}

// HookAnswer is what a hook says about a call.
type HookAnswer string

// The answers of a hook.
const (
	HookAllows HookAnswer = "allow"
	HookAsks   HookAnswer = "ask"
	HookDenies HookAnswer = "deny"
	NoAnswer   HookAnswer = "none" // It leaves the call to the rules.
)

// SandboxState says whether a machine can start Claude Code's sandbox.
type SandboxState string

// The states of the sandbox.
const (
	SandboxAvailable SandboxState = "available"
	SandboxMissing   SandboxState = "missing"
)

// Extent says where a guarantee has to hold, if not in the chosen setup alone.
type Extent string

// The extents.
const (
	AllSetups  Extent = "all-setups"
	AnyProject Extent = "any-project" // Under the managed settings, beside any user and project files.
)

// IsGuarantee reports whether the expectation is about a class of calls.
func (e Expectation) IsGuarantee() bool { return e.Never != "" }

// Expectation is a call and, if it is pinned, the verdict that it should get. Or it is a guarantee.
type Expectation struct {
	// Never is a rule or the id of a capability. Nothing of that class runs unasked or, with the Verdict "deny", at all.
	Never string `json:"never,omitempty"`
	In    Extent `json:"in,omitempty"`

	Tool    string          `json:"tool,omitempty"`
	Input   json.RawMessage `json:"input,omitempty"`
	Verdict string          `json:"verdict,omitempty"`
}

// View is what the page shows of a case.
type View struct {
	// Tool is the selected tab, such as "diff".
	Tool string `json:"tool,omitempty"`
	// Panel is the selected part of the Explain tool, such as "managed/policy".
	Panel string `json:"panel,omitempty"`
	// Cell is the selected cell of the audit: its row, counted from 0, and its capability, as in "2/publish".
	Cell string `json:"cell,omitempty"`
	// Document names the document in the editor.
	Document string `json:"document,omitempty"`
	// Schema names a document to validate the others against, in place of the built-in schemas.
	Schema string `json:"schema,omitempty"`
	// Left and Right are the two sides of the diff.
	Left  Selection `json:"left,omitzero"`
	Right Selection `json:"right,omitzero"`
	// Call is the call to explain, as it was typed or pasted.
	Call string `json:"call,omitempty"`
	// Row is the id of the selected call of the timeline, and Against that of the call it is compared with.
	Row     string `json:"row,omitempty"`
	Against string `json:"against,omitempty"`
}

// Selection is a whole document, or one record of it.
type Selection struct {
	Document string `json:"document"`
	// Record counts from 1 in [File.Records]; 0 selects the whole document.
	Record int `json:"record,omitempty"`
}

// Kind says what a document is for.
type Kind string

// The plain kinds. They belong to no platform, and each fixes the syntax.
const (
	KindJSON   Kind = "json"  // Exactly one JSON value.
	KindJSONL  Kind = "jsonl" // Any number of JSON values.
	KindYAML   Kind = "yaml"
	KindSchema Kind = "schema" // A JSON Schema.
	// KindMarkdown is prose, with or without front matter.
	KindMarkdown Kind = "markdown"
	// KindScript is a file that a hook runs. It is compared, and not read.
	KindScript Kind = "script"
	// KindAccepted lists the reviewed changes and findings that a gate lets pass.
	KindAccepted Kind = "accepted"
	// KindOtherAgent is a file of an agent that Permlens does not model, such as Cursor. It is not judged.
	KindOtherAgent Kind = "other-agent"
)

// The kinds of Claude Managed Agents.
const (
	KindAgent      Kind = "agent"      // An agent configuration, in any of its forms.
	KindEvents     Kind = "events"     // One session event, a log, or a request that sends events.
	KindEvaluation Kind = "evaluation" // A tool-use event's `evaluation` alone.
	KindTools      Kind = "tools"      // An MCP server's answer to `tools/list`.
	// KindEnvironment is where a session runs, and what it can reach from there.
	KindEnvironment Kind = "environment"
)

// The kinds of Claude Code.
const (
	KindSettings Kind = "settings"
	KindMCP      Kind = "mcp"      // .mcp.json, wrapped or flat.
	KindWorkflow Kind = "workflow" // A record of a session to resume.
	KindCalls    Kind = "calls"    // A stream-json log, a transcript, hook inputs or `tool_use` blocks.

	KindSkill       Kind = "skill" // A SKILL.md or a command file.
	KindSubagent    Kind = "subagent"
	KindPlugin      Kind = "plugin"       // A plugin's manifest.
	KindPluginHooks Kind = "plugin-hooks" // A plugin's hooks/hooks.json.
	KindCI          Kind = "ci"           // A GitHub workflow that runs Claude Code.
	KindCommandLine Kind = "command-line" // A shell command that starts `claude`.
	KindSDKOptions  Kind = "sdk-options"  // The options of the Agent SDK's `query`, as JSON.
	// KindOutsideLink stands for a symbolic link that leaves an opened folder, and was not followed.
	KindOutsideLink Kind = "outside-link"
)

// Scope is where a Claude Code settings file lives.
type Scope string

// The scopes, strongest first.
const (
	ScopeManaged Scope = "managed"
	ScopeFlag    Scope = "flag"
	ScopeLocal   Scope = "local"
	ScopeProject Scope = "project"
	ScopeUser    Scope = "user"
)
