// Package reviewable is what a review needs of a platform's policy, beyond its verdicts.
package reviewable

import (
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/policy"
)

// Comparable is a policy that can be held against another. The other is always of the same platform.
type Comparable interface {
	policy.Policy
	// Probes returns calls that may get more under this policy than under the other.
	Probes(other Comparable) []Probe
	// Exceeds returns what keeps the rules from showing that this policy lets no call do more than
	// the other does, in any of its variants. No reason at all is a proof. One that only
	// [policy.Supports] is about a side effect: a further way to run what the other's rules allow as well.
	Exceeds(other Comparable) []policy.Reason
	// Unseen returns the changes since an earlier policy whose effect no verdict shows, such as a server's address.
	Unseen(earlier Comparable) []policy.Reason
	// Variants returns the policy under other conditions, in the same order for every policy of the platform.
	Variants() []Variant
}

// Probe is a few calls that test one difference, the most natural first.
type Probe struct {
	Calls []policy.Call
	Risk  risk.Level
	// When names a condition that the calls themselves stand for, as in "in the background".
	When string
	// IsMinor says that the calls show a side effect, which is worth telling only where it gives more access.
	IsMinor bool
}

// Variant is a policy under a condition.
type Variant struct {
	// When names the condition, as in "in the mode `auto`".
	When string
	policy.Policy
}
