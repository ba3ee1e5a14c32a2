package model

import (
	"cmp"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/keydiff"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Reviewable is a policy that can be held against another. The other is always of the same platform.
type Reviewable interface {
	policy.Policy
	// Probes returns calls that may get more under this policy than under the other.
	Probes(other Reviewable) []Probe
	// Exceeds returns what keeps the rules from showing that this policy lets no call do more than
	// the other does, in any of its variants. No reason at all is a proof.
	Exceeds(other Reviewable) []policy.Reason
	// Unseen returns every change since an earlier policy that is not harmless and that no verdict shows.
	Unseen(earlier Reviewable) Unseen
	// Variants returns the policy under other conditions, in the same order for every policy of the platform.
	Variants() []Variant
	// OtherFolders returns folders to use in place of those that are only assumed, if any are.
	// What the rules show in all of them holds wherever the files are used.
	OtherFolders(other Reviewable) []Folders
}

// Folders are a working directory and a home folder. One that the case tells is "".
type Folders struct{ Cwd, Home string }

// Probe is a few calls that test one difference, the most natural first.
type Probe struct {
	Calls []policy.Call
	Risk  risk.Level
	// When names a condition that the calls themselves stand for, as in "in the background".
	When string
	// IsMinor says that the calls show a side effect, which is worth telling only where it gives more access.
	IsMinor bool
	// Own and Other decide the calls in place of the two policies, as for a file's second agent. They may be nil.
	Own, Other policy.Policy
}

// Variant is a policy under a condition.
type Variant struct {
	// When names the condition, as in "in the mode `auto`".
	When string
	// IsTakenAway says that the policy forbids the condition, so that another variant holds in its place.
	IsTakenAway bool
	policy.Policy
}

// CanExceed reports whether more access under a variant than under its counterpart counts as a gain.
// Forbidding a mode is none: what holds in its place was on offer before, and is compared in its own right.
func (v Variant) CanExceed(other Variant) bool { return !v.IsTakenAway || other.IsTakenAway }

// Unseen are changes whose effect no verdict shows, such as a server's address.
type Unseen struct {
	// Open ones may give more access, and Tightened ones cannot.
	Open, Tightened []policy.Reason
}

// Report adds a change that may give more access.
func (u *Unseen) Report(code *codes.Reason, at doc.Value, message string) {
	u.Open = append(u.Open, because.Decides(code, at, message))
}

// Tighten adds a change that cannot give more access.
func (u *Unseen) Tighten(code *codes.Reason, at doc.Value, message string) {
	u.Tightened = append(u.Tightened, because.Decides(code, at, message))
}

// AddKeys adds changed values. owner says whose they are, as in " of the agent `a`", or is "".
// No value is quoted, as it may be a secret.
func (u *Unseen) AddKeys(changes []keydiff.Change, owner string) {
	for _, change := range changes {
		subject := "The document"
		if change.Path != "" {
			subject = words.Code(change.Path)
		}
		what := " changed"
		switch {
		case !change.Was.Exists():
			what = " is new"
		case !change.Is.Exists():
			what = " is gone"
		}
		at := cmp.Or(change.Is, change.Was)
		switch change.Effect {
		case keydiff.Modelled:
		case keydiff.Tightens:
			u.Tighten(codes.WhyKeyTightened, at, subject+owner+what+", which can only take access away.")
		default:
			u.Report(codes.WhyKeyChanged, at, subject+owner+what+". "+cmp.Or(change.Why, "Permlens does not model what that does."))
		}
	}
}
