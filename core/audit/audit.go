// Package audit holds the reports on what an agent can do unasked, and on the promises that a policy keeps.
package audit

import (
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

// Capability is a kind of thing that an agent may be able to do.
type Capability string

// The capabilities.
const (
	RunAnyCode      Capability = "run-any-code"
	ReadSecrets     Capability = "read-secrets"
	SendData        Capability = "send-data"
	ChangeOwnPolicy Capability = "change-own-policy"
	Publish         Capability = "publish"
	DestroyWork     Capability = "destroy-work"
	WriteOutside    Capability = "write-outside"
	RunsAtStart     Capability = "runs-at-start"
)

// Capabilities lists them all, the gravest first.
var Capabilities = []Capability{RunAnyCode, ReadSecrets, SendData, ChangeOwnPolicy, Publish, DestroyWork, WriteOutside, RunsAtStart}

var phrases = map[Capability]string{
	RunAnyCode: "run any code", ReadSecrets: "read secrets", SendData: "send data out", ChangeOwnPolicy: "change its own policy",
	Publish: "publish or deploy", DestroyWork: "destroy work", WriteOutside: "write outside the project", RunsAtStart: "run code at start-up",
}

// Phrase fits after "can", as in "read secrets". It is "" for a text that is no capability.
func (c Capability) Phrase() string { return phrases[c] }

// Report is the audit of a case.
type Report struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Setups start with the main session.
	Setups []Setup `json:"setups"`
	// Notes say what limits the answer.
	Notes    []string          `json:"notes,omitempty"`
	Findings []finding.Finding `json:"findings"`
}

// Setup is the audit of a main session, a skill, a subagent, a job or a Managed Agent.
type Setup struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Label names it in a sentence, and Remark says who can start it.
	Label  string `json:"label"`
	Remark string `json:"remark,omitempty"`
	// Capabilities has all of them, the worst first.
	Capabilities []Reach `json:"capabilities"`
	Chains       []Chain `json:"chains,omitempty"`
	// IsLikeMain says that it has the same verdicts as the main session of its project.
	IsLikeMain bool `json:"likeMain,omitempty"`
}

// Reach is the most access to one capability that a setup was found to have.
type Reach struct {
	ID      Capability     `json:"id"`
	Verdict policy.Verdict `json:"verdict"`
	// Proved says that the rules, the sandbox or the environment let nothing get more. Without it, no way to more was found.
	Proved bool `json:"proved"`
	// Call is a witness with that verdict. It is nil where no call is involved.
	Call *policy.Call `json:"call,omitempty"`
	// First is a call that has to come before it, such as the edit of the script that it runs.
	First   *policy.Call    `json:"first,omitempty"`
	Summary string          `json:"summary"`
	Reasons []policy.Reason `json:"reasons"`
	// ByDefault says that the platform gives as much without these files.
	ByDefault bool `json:"byDefault,omitempty"`
	// Closing is there where something runs unasked, if it was asked for.
	Closing *Closing `json:"closing,omitempty"`
}

// IsOpen reports whether the capability can, or may, be used without a person.
func (r Reach) IsOpen() bool { return r.Verdict.Access() > policy.Ask.Access() }

// Word names the result in a table. It is "blocked" only with a proof.
func (r Reach) Word() string {
	switch {
	case r.Verdict == policy.Allow:
		return "unasked"
	case r.Verdict == policy.Depends:
		return "depends"
	case r.Verdict == policy.Ask:
		return "asks"
	case r.ID == RunsAtStart:
		return "none"
	case r.Proved:
		return "blocked"
	}
	return "none found"
}

// Closing is the smallest change after which the audit finds no unasked way to a capability.
type Closing struct {
	Message string `json:"message"`
	// Verdict is what the audit gives after the change. It is empty where no change closes it.
	Verdict policy.Verdict `json:"verdict" ts:"nullable"`
	// NeedsSandbox says that no rule can do it.
	NeedsSandbox bool         `json:"needsSandbox,omitempty"`
	Fix          *finding.Fix `json:"fix,omitempty"`
}

// Chain is several unasked steps that do more harm together than each alone.
type Chain struct {
	Summary string `json:"summary"`
	Steps   []Step `json:"steps"`
	// IsExposed says that text from strangers comes in, and could set it going.
	IsExposed bool `json:"exposed,omitempty"`
}

// Step is one link of a chain. Its ID is "" for the way by which untrusted text comes in.
type Step struct {
	ID    Capability   `json:"id,omitempty"`
	Label string       `json:"label"`
	Call  *policy.Call `json:"call,omitempty"`
}

// Status is what became of a guarantee.
type Status string

// The statuses.
const (
	Proved  Status = "proved"
	Broken  Status = "broken"
	Unknown Status = "unknown"
)

// Guarantee is a promise about a class of calls, checked.
type Guarantee struct {
	// Promise is a sentence.
	Promise string `json:"promise"`
	Status  Status `json:"status"`
	// Summary gives the proof, the witness or the doubt.
	Summary string          `json:"summary"`
	Call    *policy.Call    `json:"call,omitempty"`
	Reasons []policy.Reason `json:"reasons"`
	// Undoings are the files with which a user or a project could break a promise of managed settings.
	Undoings []Undoing `json:"undoings,omitempty"`
}

// Undoing is a small settings file that breaks a promise, and the lock that stops it.
type Undoing struct {
	// Way is a phrase, as in "an allow rule".
	Way  string `json:"way"`
	File string `json:"file"`
	Text string `json:"text"`
	// Lock is JSON to add to the managed settings.
	Lock string `json:"lock"`
}
