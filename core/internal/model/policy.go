package model

import (
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

// Policy decides the calls of a setup.
type Policy interface {
	policy.Policy
	// ReadCall reads a call as a person types or pastes it.
	ReadCall(text string) (policy.Call, error)
	// Advise decides such a call, and says how else it could end.
	Advise(text string) (Advised, error)
	// PinTyped and PinLogged write a call so that the policy alone gives it the verdict that it is
	// shown with. A call can come with a working directory and a mode, for which a pin has no place.
	// Where no spelling does that, the error says what the case has to set.
	PinTyped(text string) (policy.Call, error)
	PinLogged(*timeline.Row) (policy.Call, error)
	Proposer() Proposer
	Auditor() Auditor
}

// Advised is a typed call as it was understood, its decision, and how else it could end.
type Advised struct {
	Call policy.Call `json:"call"`
	policy.Decision
	policy.Advice
	// Headline stands in for the summary on top of the answer, where something has to be said first.
	Headline string `json:"headline,omitempty"`
	// Notes say what else was taken from the text, such as a working directory.
	Notes []string `json:"notes,omitempty"`
	// Elsewhere has the other setups of the project in which the call gets more access.
	Elsewhere []Elsewhere `json:"elsewhere,omitempty"`
}

// Elsewhere is the answer to a call in another setup.
type Elsewhere struct {
	// Setup names it in a sentence, as in "the skill `ship`".
	Setup   string         `json:"setup"`
	Choice  Choice         `json:"choice"`
	Verdict policy.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
}
