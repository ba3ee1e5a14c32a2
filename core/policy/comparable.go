package policy

import "slices"

// Comparable is a policy that can be held against another. The other is always of the same platform.
type Comparable interface {
	Policy
	// Probes returns calls that may get more under this policy than under the other.
	Probes(other Comparable) []Probe
	// Exceeds returns what keeps the rules from showing that this policy lets no call do more than
	// the other does, in any of its variants. No reason at all is a proof. One that only
	// [Supports] is about a side effect: a further way to run what the other's rules allow as well.
	Exceeds(other Comparable) []Reason
	// Unseen returns the changes since an earlier policy whose effect no verdict shows, such as a server's address.
	Unseen(earlier Comparable) []Reason
	// Variants returns the policy under other conditions, in the same order for every policy of the platform.
	Variants() []Variant
}

// Probe is a few calls that test one difference, the most natural first.
type Probe struct {
	Calls []Call
	Risk  Risk
	// When names a condition that the calls themselves stand for, as in "in the background".
	When string
	// IsMinor says that the calls show a side effect, which is worth telling only where it gives more access.
	IsMinor bool
}

// Risk says how much harm the calls of a probe could do.
type Risk int

// The risks, least first.
const (
	Reads    Risk = iota // It looks at ordinary things.
	Acts                 // It changes something, or reaches out.
	Exposes              // It reads secrets, or publishes.
	Destroys             // It deletes, or runs any code.
)

// Variant is a policy under a condition.
type Variant struct {
	// When names the condition, as in "in the mode `auto`".
	When string
	Policy
}

var byAccess = []Verdict{Deny, Ask, Depends, Allow}

// Access orders verdicts by what may run without a person: deny, ask, depends, allow.
func (v Verdict) Access() int { return slices.Index(byAccess, v) }

// Deciding returns the first reason that decides, or one that only holds the summary.
func (d Decision) Deciding() Reason {
	for _, reason := range d.Reasons {
		if reason.Role == Decides {
			return reason
		}
	}
	return Reason{Role: Decides, Message: d.Summary}
}
