// Package review says what a change to a policy lets through. It knows no platform.
package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/policy"
)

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
	// Unseen are the changes that have no witness, such as a hook.
	Unseen []policy.Reason `json:"unseen"`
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

	risk policy.Risk
}

const (
	maxChanges = 200
	maxDoubts  = 20
)

// Compare finds what the change from one policy to another does.
func Compare(before, after policy.Comparable) Access {
	widening, narrowing := after.Exceeds(before), before.Exceeds(after)
	search := newSearch(before, after)
	for _, probe := range after.Probes(before) {
		search.try(probe, true)
	}
	isWider := len(search.found) > 0
	for _, probe := range before.Probes(after) {
		if !probe.IsMinor || !isWider {
			search.try(probe, false)
		}
	}
	slices.SortStableFunc(search.found, byDanger)

	access := Access{Changes: []Change{}, Conditional: []Change{}, Unseen: append([]policy.Reason{}, after.Unseen(before)...), Doubts: []policy.Reason{}}
	has := map[bool]bool{}
	for _, change := range search.found {
		list := &access.Changes
		if has[change.Widens] = true; change.When != "" {
			list = &access.Conditional
		}
		if len(*list) < maxChanges {
			*list = append(*list, change)
		} else {
			access.Omitted++
		}
	}
	// A broad rule that gives way to narrow ones is narrower, whatever the side effects of that.
	onlySideEffects := len(access.Unseen) == 0 && !slices.ContainsFunc(widening, func(r policy.Reason) bool { return r.Role != policy.Supports }) &&
		!slices.ContainsFunc(access.Changes, func(c Change) bool { return c.Widens })
	switch {
	case has[false] && onlySideEffects:
		access.Summary = Narrower
	case has[true] && has[false]:
		access.Summary = Mixed
	case has[true]:
		access.Summary = Wider
	case len(widening) > 0 || len(access.Unseen) > 0:
		access.Summary, access.Doubts = Unknown, append(access.Doubts, widening...)
	case len(narrowing) > 0:
		access.Summary, access.Doubts = Unknown, narrowing
	default:
		access.Summary = Same
	}
	access.Doubts = access.Doubts[:min(len(access.Doubts), maxDoubts)]
	access.Headline = headline(access, search.found, len(widening) > 0)
	return access
}

func byDanger(a, b Change) int {
	danger := func(c Change) []int {
		if !c.Widens {
			return []int{0, 0, int(c.risk)}
		}
		// What now runs unasked comes before what a person still sees.
		return []int{1, min(c.After.Access(), policy.Depends.Access()), int(c.risk), c.After.Access() - c.Before.Access()}
	}
	return slices.Compare(danger(b), danger(a))
}

// A search runs probes through both policies, and keeps each witness once.
type search struct {
	before, after []policy.Variant
	found         []Change
	seen          map[string]bool
}

func newSearch(before, after policy.Comparable) *search {
	withVariants := func(p policy.Comparable) []policy.Variant {
		return append([]policy.Variant{{Policy: p}}, p.Variants()...)
	}
	return &search{before: withVariants(before), after: withVariants(after), seen: map[string]bool{}}
}

// try keeps the call of a probe whose verdict moves furthest one way, under the first condition in which any does.
func (s *search) try(probe policy.Probe, widens bool) {
	for i := range s.before {
		var best Change
		reach := 0
		for _, call := range probe.Calls {
			before, after := s.before[i].Evaluate(call), s.after[i].Evaluate(call)
			low, high := before.Verdict, after.Verdict
			if !widens {
				low, high = high, low
			}
			if high.Access() > max(low.Access(), reach) {
				reach, best = high.Access(), Change{
					Call: call, Before: before.Verdict, After: after.Verdict, Widens: widens, risk: probe.Risk,
					BeforeReason: before.Deciding(), AfterReason: after.Deciding(), When: strings.TrimSpace(probe.When + " " + s.before[i].When),
				}
			}
			if reach == policy.Allow.Access() {
				break
			}
		}
		if reach > 0 {
			s.keep(best)
			return
		}
	}
}

func (s *search) keep(change Change) {
	key := fmt.Sprint(change.Widens, change.Call.Tool, change.Call.Input.JSON())
	if !s.seen[key] {
		change.Summary = describe(change)
		s.seen[key], s.found = true, append(s.found, change)
	}
}
