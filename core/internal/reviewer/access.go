// Package reviewer works out what a change to a policy lets through. It knows no platform.
package reviewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

const (
	maxChanges = 200
	maxDoubts  = 20
)

// Compare finds what the change from one policy to another does.
func Compare(before, after model.Reviewable) review.Access {
	return CompareWith(before, after, after.Unseen(before))
}

// OfUnseen is the review of changes that no policy can be asked about.
func OfUnseen(unseen model.Unseen) review.Access {
	access := review.Access{
		Summary: review.Narrower, Changes: []review.Change{}, Conditional: []review.Change{}, Doubts: []policy.Reason{},
		Unseen: capped(unseen.Open), Tightened: capped(unseen.Tightened),
	}
	if len(unseen.Open) > 0 {
		access.Summary = review.Unknown
	}
	access.Headline = headline(access, nil)
	return access
}

// CompareWith is [Compare] for a caller that has gathered the changes which no verdict shows, from several files.
func CompareWith(before, after model.Reviewable, unseen model.Unseen) review.Access {
	witnesses := findWitnesses(before, after)
	access := review.Access{
		Changes: []review.Change{}, Conditional: []review.Change{}, Doubts: []policy.Reason{},
		Unseen: capped(unseen.Open), Tightened: capped(unseen.Tightened),
	}
	for _, change := range witnesses {
		list := &access.Changes
		if change.When != "" {
			list = &access.Conditional
		}
		if len(*list) < maxChanges {
			*list = append(*list, change.Change)
		} else {
			access.Omitted++
		}
	}

	widens := slices.ContainsFunc(witnesses, func(w witness) bool { return w.Widens })
	narrows := slices.ContainsFunc(witnesses, func(w witness) bool { return !w.Widens })
	doubts := after.Exceeds(before)
	switch {
	case widens && narrows:
		access.Summary = review.Mixed
	case widens:
		access.Summary = review.Wider
	case len(doubts) > 0 || len(unseen.Open) > 0:
		access.Summary = review.Unknown
		access.Doubts = append(access.Doubts, doubts[:min(len(doubts), maxDoubts)]...)
	case narrows:
		access.Summary = review.Narrower
	default:
		// Nothing gets more access. Whatever may get less has no witness.
		access.Tightened = capped(slices.Concat(unseen.Tightened, before.Exceeds(after)))
		access.Summary = review.Same
		if len(access.Tightened) > 0 {
			access.Summary = review.Narrower
		}
	}
	access.Headline = headline(access, witnesses)
	return access
}

// capped returns a list that is never nil, and that says so where it is cut.
func capped(reasons []policy.Reason) []policy.Reason {
	kept := append([]policy.Reason{}, reasons[:min(len(reasons), maxChanges)]...)
	if rest := len(reasons) - len(kept); rest > 0 {
		kept = append(kept, because.At(policy.Decides, codes.WhyNotListed, nil, "Not listed: "+words.Number(rest)+" more."))
	}
	return kept
}

// findWitnesses returns the calls that the two policies are seen to decide differently, the most dangerous first.
func findWitnesses(before, after model.Reviewable) []witness {
	search := &search{seen: map[string]bool{}}
	for _, probe := range after.Probes(before) {
		search.try(probe, after, before, true)
	}
	isWider := len(search.found) > 0
	for _, probe := range before.Probes(after) {
		if !probe.IsMinor || !isWider {
			search.try(probe, before, after, false)
		}
	}
	slices.SortStableFunc(search.found, byDanger)
	return search.found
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
	found []witness
	seen  map[string]bool
}

// conditions returns what decides a probe's calls on one side: the policy as the case stands, and then its variants.
func conditions(p model.Reviewable, substitute policy.Policy) []model.Variant {
	if substitute != nil {
		return []model.Variant{{Policy: substitute}}
	}
	return append([]model.Variant{{Policy: p}}, p.Variants()...)
}

// try keeps the call of a probe that gets the most under wide and less under narrow, in the first
// condition in which any does. widens says that wide is the later version.
func (s *search) try(probe model.Probe, wide, narrow model.Reviewable, widens bool) {
	narrowVariants := conditions(narrow, probe.Other)
	for i, variant := range conditions(wide, probe.Own) {
		if !variant.CanExceed(narrowVariants[i]) {
			continue
		}
		var best review.Change
		reach := 0
		for _, call := range probe.Calls {
			less := narrowVariants[i].Evaluate(call)
			if less.Verdict == policy.Allow {
				continue
			}
			more := variant.Evaluate(call)
			if more.Verdict.Access() > max(less.Verdict.Access(), reach) {
				reach = more.Verdict.Access()
				best = changeOf(call, more, less, widens)
			}
			if reach == policy.Allow.Access() {
				break
			}
		}
		if reach > 0 {
			best.When = strings.TrimSpace(probe.When + " " + variant.When)
			s.keep(witness{best, probe.Risk}, probe.When)
			return
		}
	}
}

func changeOf(call policy.Call, more, less policy.Decision, widens bool) review.Change {
	before, after := more, less
	if widens {
		before, after = less, more
	}
	return review.Change{
		Call: call, Before: before.Verdict, After: after.Verdict, Widens: widens,
		BeforeReason: before.Deciding(), AfterReason: after.Deciding(),
	}
}

func (s *search) keep(change witness, when string) {
	key := fmt.Sprint(change.Widens, when, change.Call.Tool, change.Call.Input.JSON())
	if !s.seen[key] {
		s.seen[key] = true
		change.Summary = describe(change.Change)
		s.found = append(s.found, change)
	}
}
