package model

import "github.com/permlens/permlens/core/doc"

// Hook is a program, a request or a prompt that the platform runs on an event.
type Hook struct {
	// Event is the platform's name for it, such as "PreToolUse".
	Event string
	// Matcher and Condition limit the calls that it fires for. Either may be "".
	Matcher, Condition string
	// Command is what it runs: a command line, an address or a tool. For a question to a model, it is the hook's type.
	Command string
	// IsWaitedFor is false for a hook that runs in the background, and so can decide nothing.
	IsWaitedFor bool
	Scope       doc.Scope
	// Owner names the skill, subagent or plugin that brings it, and is "" for settings.
	Owner string
	// Off says in a clause why it never runs, or is "". OffAt is the setting that does that.
	Off                  string
	At, MatcherAt, OffAt doc.Value
}

// Sandbox confines the commands of a setup.
type Sandbox struct {
	// At is the setting that turns it on.
	At doc.Value
}

// Server is an MCP server that a setup names.
type Server struct {
	Name string
	// IsOff says that the setup gets none of its tools.
	IsOff bool
	// NeedsApproval says that a person is asked before it starts.
	NeedsApproval bool
	At            doc.Value
}
