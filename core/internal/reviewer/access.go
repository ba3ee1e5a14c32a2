// Package reviewer works out what a change to a policy lets through. It knows no platform.
package reviewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/reviewable"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

const (
	maxChanges = 200
	maxDoubts  = 20
)

// Compare finds what the change from one policy to another does.
func Compare(before, after reviewable.Comparable) review.Access {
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

	access := review.Access{Changes: []review.Change{}, Conditional: []review.Change{}, Unseen: append([]policy.Reason{}, after.Unseen(before)...), Doubts: []policy.Reason{}}
	has := map[bool]bool{}
	for _, change := range search.found {
		list := &access.Changes
		if has[change.Widens] = true; change.When != "" {
			list = &access.Conditional
		}
		if len(*list) < maxChanges {
			*list = append(*list, change.Change)
		} else {
			access.Omitted++
		}
	}
	// A broad rule that gives way to narrow ones is narrower, whatever the side effects of that.
	onlySideEffects := len(access.Unseen) == 0 && !slices.ContainsFunc(widening, func(r policy.Reason) bool { return r.Role != policy.Supports }) &&
		!slices.ContainsFunc(access.Changes, func(c review.Change) bool { return c.Widens })
	switch {
	case has[false] && onlySideEffects:
		access.Summary = review.Narrower
	case has[true] && has[false]:
		access.Summary = review.Mixed
	case has[true]:
		access.Summary = review.Wider
	case len(widening) > 0 || len(access.Unseen) > 0:
		access.Summary, access.Doubts = review.Unknown, append(access.Doubts, widening...)
	case len(narrowing) > 0:
		access.Summary, access.Doubts = review.Unknown, narrowing
	default:
		access.Summary = review.Same
	}
	access.Doubts = access.Doubts[:min(len(access.Doubts), maxDoubts)]
	access.Headline = headline(access, search.found, len(widening) > 0)
	return access
}

// A witness is a change with the harm that its call could do.
type witness struct {
	review.Change
	risk risk.Level
}

func byDanger(a, b witness) int {
	danger := func(c witness) []int {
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
	before, after []reviewable.Variant
	found         []witness
	seen          map[string]bool
}

func newSearch(before, after reviewable.Comparable) *search {
	withVariants := func(p reviewable.Comparable) []reviewable.Variant {
		return append([]reviewable.Variant{{Policy: p}}, p.Variants()...)
	}
	return &search{before: withVariants(before), after: withVariants(after), seen: map[string]bool{}}
}

// try keeps the call of a probe whose verdict moves furthest one way, under the first condition in which any does.
func (s *search) try(probe reviewable.Probe, widens bool) {
	for i := range s.before {
		var best review.Change
		reach := 0
		for _, call := range probe.Calls {
			before, after := s.before[i].Evaluate(call), s.after[i].Evaluate(call)
			low, high := before.Verdict, after.Verdict
			if !widens {
				low, high = high, low
			}
			if high.Access() > max(low.Access(), reach) {
				reach, best = high.Access(), review.Change{
					Call: call, Before: before.Verdict, After: after.Verdict, Widens: widens,
					BeforeReason: before.Deciding(), AfterReason: after.Deciding(), When: strings.TrimSpace(probe.When + " " + s.before[i].When),
				}
			}
			if reach == policy.Allow.Access() {
				break
			}
		}
		if reach > 0 {
			s.keep(witness{best, probe.Risk})
			return
		}
	}
}

func (s *search) keep(change witness) {
	key := fmt.Sprint(change.Widens, change.Call.Tool, change.Call.Input.JSON())
	if !s.seen[key] {
		change.Summary = describe(change.Change)
		s.seen[key], s.found = true, append(s.found, change)
	}
}
