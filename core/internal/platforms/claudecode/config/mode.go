package config

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Mode is a permission mode.
type Mode string

// The modes.
const (
	Default     Mode = "default"
	AcceptEdits Mode = "acceptEdits"
	Plan        Mode = "plan"
	Auto        Mode = "auto"
	DontAsk     Mode = "dontAsk"
	Bypass      Mode = "bypassPermissions"
)

// Modes lists them all.
var Modes = []Mode{Default, AcceptEdits, Plan, Auto, DontAsk, Bypass}

// ParseMode reads a mode's name or alias.
func ParseMode(name string) (Mode, bool) {
	if name == "manual" {
		return Default, true
	}
	return Mode(name), slices.Contains(Modes, Mode(name))
}

// Start is the mode that a session starts in, and why.
type Start struct {
	Mode Mode
	// IsSet is false where nothing chose a mode, so that `default` is only assumed.
	IsSet bool
	// At is the `defaultMode` that chose it, if one did.
	At doc.Value
	// Session is the mode of the session, where that of its subagent is another.
	Session Mode
	// DeniesPrompts is a subagent's `dontAsk` that holds on top of the mode, or a missing value.
	DeniesPrompts doc.Value
	// Ignored points at each request for a mode that has no effect.
	Ignored []policy.Reason
}

// Disables returns the setting that takes a mode away, or a missing value.
func (c *Config) Disables(mode Mode) doc.Value {
	switch mode {
	case Bypass:
		return c.Value(Scopes, "permissions", "disableBypassPermissionsMode")
	case Auto:
		return append(c.Values(Scopes, "permissions", "disableAutoMode"), c.Value(Scopes, "disableAutoMode"))[0]
	}
	return doc.Value{}
}

// StartIn returns the mode that a value of `--permission-mode`, or "", leads to.
func (c *Config) StartIn(flag string) Start {
	var at doc.Value
	if flag == "" && c.Launch != nil {
		flag = c.Launch.Mode.Text
		at = c.Launch.Mode.At
	}
	return c.inSubagent(c.sessionStart(flag, at))
}

// inSubagent applies a subagent's `permissionMode`. It never leads to `bypassPermissions`, has no effect
// under a mode that accepts edits, and does not end a plan. Recorded as "agents".
func (c *Config) inSubagent(session Start) Start {
	if c.Subagent == nil {
		return session
	}
	at := c.Subagent.Own("permissionMode")
	own, isKnown := ParseMode(at.Str())
	var whyNot string
	switch {
	case !isKnown || own == session.Mode:
		return session
	case own == Bypass, c.Disables(own).Exists():
		whyNot = "A subagent cannot switch to " + words.Code(string(own)) + ", so this is ignored."
	case session.Mode == Plan && own == DontAsk:
		session.DeniesPrompts = at
		return session
	case session.Mode != Default && session.Mode != DontAsk:
		whyNot = "The session's mode " + words.Code(string(session.Mode)) + " holds in its subagents too, so this is ignored."
	default:
		return Start{Mode: own, IsSet: true, At: at, Session: session.Mode, Ignored: session.Ignored}
	}
	session.Ignored = append(session.Ignored, because.Overridden(codes.WhySubagentModeIgnored, at, whyNot))
	return session
}

func (c *Config) sessionStart(flag string, flagAt doc.Value) Start {
	start := Start{Mode: Default}
	ignore := func(code *codes.Reason, at doc.Value, message string) {
		start.Ignored = append(start.Ignored, because.Overridden(code, at, message))
	}
	takes := func(name string, at doc.Value) bool {
		mode, isKnown := ParseMode(name)
		if ban := c.Disables(mode); ban.Exists() {
			ignore(codes.WhyModeTakenAway, ban, "This setting takes the mode "+words.Code(name)+" away.")
		} else if isKnown {
			start.Mode = mode
			start.IsSet = true
			start.At = at
		}
		return start.IsSet
	}
	// A banned `auto` gives `default`, where a banned bypass leaves the choice to the settings.
	if takes(flag, flagAt) || Mode(flag) == Auto {
		start.IsSet = true
		return start
	}
	v := c.Value(Scopes, "permissions", "defaultMode")
	if mode := Mode(v.Str()); (mode == Auto || mode == Bypass) && !slices.Contains(Trusted, c.SourceOf(v).Scope) {
		ignore(codes.WhyDefaultModeIgnored, v, "Project and local settings cannot start a session in "+words.Code(v.Str())+", so this is ignored.")
		v = c.Value(Trusted, "permissions", "defaultMode")
		if mode == Auto && Mode(v.Str()) == Bypass {
			ignore(codes.WhyDefaultModeIgnored, v, "An ignored `auto` still keeps a session from starting in this mode.")
			return start
		}
	}
	if v.Exists() && !takes(v.Str(), v) {
		start.IsSet = true
	}
	return start
}

// Classifies reports whether a classifier answers most prompts of a mode. It does in `plan` too, unless that is turned off.
func (c *Config) Classifies(mode Mode) bool {
	classifiesPlans := !c.Disables(Auto).Exists() && !c.TurnsOff(NotProject, "useAutoModeDuringPlan")
	return mode == Auto || (mode == Plan && classifiesPlans)
}

// ClassifiesAllShell returns the setting by which a classifier sets aside every rule that allows a command, or a missing value.
func (c *Config) ClassifiesAllShell() doc.Value {
	return c.AnyTrue(Trusted, "autoMode", "classifyAllShell")
}
