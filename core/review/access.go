// Package review holds the reports on a change to a policy: what it lets through, and what it would have done to a log.
package review

import "github.com/permlens/permlens/core/policy"

// Summary says which way a change goes, by what may run without a person.
type Summary string

// The summaries. Same and Narrower are shown from the rules; Wider and Mixed by a witness.
const (
	Same     Summary = "same"
	Wider    Summary = "wider"
	Narrower Summary = "narrower"
	Mixed    Summary = "mixed"
	Unknown  Summary = "unknown"
)

// MayWiden reports whether some call gets more access, or that cannot be ruled out.
func (s Summary) MayWiden() bool { return s != Same && s != Narrower }

// Access is the difference between two policies.
type Access struct {
	Summary Summary `json:"summary"`
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Changes hold as the case stands, and Conditional ones only under their condition.
	// Each list has the most dangerous first.
	Changes     []Change `json:"changes"`
	Conditional []Change `json:"conditional"`
	// Omitted counts the changes past the limit of those lists.
	Omitted int `json:"omitted,omitempty"`
	// Unseen are the changes that have no witness and may give more access, such as a hook.
	Unseen []policy.Reason `json:"unseen"`
	// Tightened are the changes that have no witness and cannot give more access, such as a server that is gone.
	Tightened []policy.Reason `json:"tightened,omitempty"`
	// Doubts say why the summary is [Unknown].
	Doubts []policy.Reason `json:"doubts"`
}

// Change is a witness: a call that both policies were asked about, and that they decide differently.
type Change struct {
	Call   policy.Call    `json:"call"`
	Before policy.Verdict `json:"before"`
	After  policy.Verdict `json:"after"`
	// Summary says it in a sentence.
	Summary      string        `json:"summary"`
	Widens       bool          `json:"widens"`
	BeforeReason policy.Reason `json:"beforeReason"`
	AfterReason  policy.Reason `json:"afterReason"`
	// When names the condition of a conditional change.
	When string `json:"when,omitempty"`
}
