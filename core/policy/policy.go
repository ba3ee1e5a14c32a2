// Package policy is what the platforms have in common: a call goes in, and a verdict comes
// out with its reasons.
package policy

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// Policy decides calls.
type Policy interface {
	Evaluate(Call) Decision
}

// Call is one use of a tool.
type Call struct {
	// Tool is the tool's name. On both platforms, an MCP tool is named mcp__SERVER__TOOL.
	Tool string `json:"tool"`
	// Input is an object, or missing where only the tool is in question.
	Input doc.Value `json:"input,omitzero"`
}

// NewCall makes a call from its input as JSON.
func NewCall(tool, inputJSON string) Call {
	return Call{Tool: tool, Input: doc.Read(doc.Document{Kind: doc.KindJSON, Text: inputJSON}).Root()}
}

// Verdict is what becomes of a call. The empty Verdict means that none is known, and is null in JSON.
type Verdict string

// The verdicts.
const (
	Allow Verdict = "allow" // It runs unasked.
	Ask   Verdict = "ask"   // It waits for a person.
	Deny  Verdict = "deny"  // It does not run.
	// Depends is for what cannot be known offline. Its decision says on what.
	Depends Verdict = "depends"
)

// MarshalJSON writes the empty verdict as null.
func (v Verdict) MarshalJSON() ([]byte, error) {
	if v == "" {
		return []byte("null"), nil
	}
	return []byte(doc.Quote(string(v))), nil
}

var byAccess = []Verdict{Deny, Ask, Depends, Allow}

// Access orders verdicts by what may run without a person: deny, ask, depends, allow.
func (v Verdict) Access() int { return slices.Index(byAccess, v) }

// Decision is a verdict and the way to it.
type Decision struct {
	Verdict Verdict `json:"verdict"`
	// Summary is the answer in one sentence. Like every message, it may hold Markdown code spans.
	Summary string `json:"summary"`
	// SummaryHasReason says that the summary ends with the words of the deciding reason.
	SummaryHasReason bool     `json:"summaryHasReason,omitempty"`
	Reasons          []Reason `json:"reasons" ts:"nullable"`
	// Parts are the commands of a line that has several, each decided alone.
	Parts []Part `json:"parts,omitempty"`
	// Dependence is there exactly when the verdict is [Depends].
	Dependence *Dependence `json:"dependence,omitempty"`
	// Fit is nil where the input was not checked against a schema. If the tool could have one,
	// a reason with the role [Unchecked] says why.
	Fit *Fit `json:"fit,omitempty"`
}

// Deciding returns the first reason that decides, or one that only holds the summary.
func (d Decision) Deciding() Reason {
	for _, reason := range d.Reasons {
		if reason.Role == Decides {
			return reason
		}
	}
	return Reason{Role: Decides, Code: codes.WhySummaryOnly.ID, Message: d.Summary}
}

// Part is one of the things that a call does.
type Part struct {
	Text    string   `json:"text"`
	Verdict Verdict  `json:"verdict"`
	Reasons []Reason `json:"reasons" ts:"nullable"`
}

// Fit says whether a call's input fits its tool's schema, which is no answer to whether it is permitted.
type Fit struct {
	Fits bool `json:"fits"`
	// Reasons point at the schema, and at each fault of the input.
	Reasons []Reason `json:"reasons" ts:"nullable"`
}

// Dependence says why there is no firm verdict.
type Dependence struct {
	// On names what decides, as in "the server's judgement of this call".
	On       string    `json:"on"`
	Outcomes []Verdict `json:"outcomes"`
	// RulesAlone is what the rules would give without it. It is empty where they give nothing.
	RulesAlone Verdict `json:"rulesAlone" ts:"nullable"`
	// Hooks has the commands of the hooks that it depends on, and WithoutHooks the verdict if they all stay silent.
	Hooks        []string `json:"hooks,omitempty"`
	WithoutHooks Verdict  `json:"withoutHooks,omitempty"`
}

// Settled returns the verdict if no hook answers but those whose answer the case states. Pins and counts go by it.
func (d Decision) Settled() Verdict {
	if d.Dependence != nil && d.Dependence.WithoutHooks != "" {
		return d.Dependence.WithoutHooks
	}
	return d.Verdict
}

// Meets reports whether a decision is what a pin expects. Where only hooks leave it open, that is `depends` or [Decision.Settled].
func (d Decision) Meets(expected Verdict) bool {
	return expected == d.Verdict || expected == d.Settled()
}

// Reason is one step on the way to a verdict.
type Reason struct {
	Role Role `json:"role"`
	// Code names the cause for programs, as in "deny-rule". It is stable across releases.
	Code    string `json:"code"`
	Message string `json:"message"`
	// Place is nil only where no document has any part in it.
	*finding.Place
}

// Role is the part that a reason plays.
type Role string

// The roles.
const (
	Decides    Role = "decides"
	Supports   Role = "supports"   // It is needed for the verdict, or explains it.
	Overridden Role = "overridden" // It applies, and something stronger wins.
	NearMiss   Role = "near-miss"  // It looks as if it should apply, and does not.
	Unchecked  Role = "unchecked"  // It says why the input was not checked against a schema, and has no part in the verdict.
)
