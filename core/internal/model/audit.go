package model

import (
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/policy"
)

// Action is something that an audit asks of any platform.
type Action struct {
	Kind ActionKind
	// Target is a command line, a path, an address or the name of an MCP tool.
	Target string
	// RunBy names what runs a written file without any call, such as a hook, or is "".
	RunBy string
}

// ActionKind says what an action does with its target.
type ActionKind string

// The kinds of action.
const (
	Run   ActionKind = "run"
	Read  ActionKind = "read"
	Write ActionKind = "write"
	Fetch ActionKind = "fetch"
	MCP   ActionKind = "mcp"
)

// Way is an action by which a capability may be reached.
type Way struct {
	Action
	Capability audit.Capability
	// Touches is the file that a command has to read or write for that, if there is one.
	Touches string
	// Script is a file that has to be written first, as the command runs it.
	Script string
	// NeedsGrant says that the command plainly runs other code, so that no platform takes it for one that only reads.
	NeedsGrant bool
}

// Attempt is what becomes of a way, by the rules. Where a sandbox or an environment keeps a call
// from having its effect, the verdict is that of the effect.
type Attempt struct {
	Call    policy.Call
	Verdict policy.Verdict
	// Why is a clause.
	Why     string
	Reasons []policy.Reason
	// IsContained says that the call itself gets more than its effect.
	IsContained bool
}

// Auditor is a policy as an audit sees it.
type Auditor interface {
	// Try reports false for a way that has no call on the platform.
	Try(Way) (Attempt, bool)
	// MayRun is false only if a way's command cannot run unasked. It spares most of the tries.
	MayRun(Way) bool
	// Granted returns the actions that the policy's own rules name, and the writes of the files that it runs by itself.
	// A command that takes any further arguments ends in " *".
	Granted() []Action
	// Ceiling returns the most access that the rules leave to a capability, whatever the call, and the causes.
	Ceiling(audit.Capability) (policy.Verdict, []policy.Reason)
	// AtStart is what runs as a session starts.
	AtStart() Attempt
	// Untrusted names a way by which text from strangers comes in unasked, or is "".
	Untrusted() string
	// Bare is the same platform without any of the case's files.
	Bare() Auditor
	// Tightened returns the policy without what lets some ways run, or false if no change is known.
	Tightened([]Way) (Auditor, bool)
	// Change describes all that Tightened did to get here.
	Change() audit.Closing
	// Keeps checks that no call which a rule matches gets more than a verdict.
	Keeps(rule string, most policy.Verdict) (audit.Guarantee, error)
	// Undoings returns what a user or a project could put beside managed settings. The first does all of it at once.
	Undoings() []Undoing
}

// Undoing is a policy with one more settings file, and the same with the lock against it.
type Undoing struct {
	audit.Undoing
	Open, Locked Auditor
}
