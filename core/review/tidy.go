package review

import "github.com/permlens/permlens/core/finding"

// Tidied is a settings file without the allow rules that do nothing.
type Tidied struct {
	// Headline is the answer in one sentence.
	Headline string    `json:"headline"`
	Removed  []Removal `json:"removed"`
	// Fix makes the removals. It is nil if there are none.
	Fix *finding.Fix `json:"fix,omitempty"`
	// Offers are further changes that a person has to choose, each by itself.
	Offers []Offer  `json:"offers"`
	Notes  []string `json:"notes,omitempty"`
}

// Removal is one rule, and why it can go.
type Removal struct {
	Rule  string        `json:"rule"`
	Cause Cause         `json:"cause"`
	Why   string        `json:"why"`
	Place finding.Place `json:"place"`
}

// Cause is the kind of reason for which a rule can go or should change.
type Cause string

// The causes.
const (
	Repeated Cause = "repeated"
	Covered  Cause = "covered" // A broader allow rule matches all that it does.
	Dead     Cause = "dead"    // It matches nothing, or a deny or ask rule beats it.
	Secret   Cause = "secret"
	Unused   Cause = "unused" // No call of the logs needed it.
	DeadDeny Cause = "dead-deny"
)

// Offer is some rules with one cause, and the fix for them.
type Offer struct {
	Cause   Cause  `json:"cause"`
	Message string `json:"message"`
	// Rules and Places are in the same order.
	Rules  []string        `json:"rules"`
	Places []finding.Place `json:"places"`
	Fix    *finding.Fix    `json:"fix,omitempty"`
}
