package reviewer

import (
	"slices"

	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Reading is the two policies with something other than what was assumed for them.
type Reading struct {
	Before, After model.Reviewable
	// Open names what the case does not tell, as in "the scope".
	Open string
	// When names what stands in its place, as in "as user settings".
	When string
}

// Recheck returns a `same` or `narrower` review as it stands once another reading counts too.
func Recheck(access review.Access, reading Reading) review.Access {
	isProved := len(reading.After.Exceeds(reading.Before)) == 0 && len(reading.After.Unseen(reading.Before).Open) == 0
	if isProved && access.Summary == review.Narrower {
		return access
	}
	other := Compare(reading.Before, reading.After)
	witnesses := slices.Concat(other.Changes, other.Conditional)
	switch other.Summary {
	case review.Same:
	case review.Narrower:
		access.Summary = review.Narrower
		access.Headline = "Narrower: nothing gets more access, and " + reading.When + " something may get less."
		access.Tightened = reading.qualify(witnesses, other.Tightened)
	default:
		witnesses = slices.DeleteFunc(witnesses, func(c review.Change) bool { return !c.Widens })
		gain := "something may get more access"
		if len(witnesses) > 0 {
			gain = clause(witnesses[0])
		}
		access.Summary = review.Unknown
		access.Headline = "Unknown: the case does not tell " + reading.Open + ". " + words.Sentence(reading.When+", "+gain)
		access.Doubts = reading.qualify(witnesses, slices.Concat(other.Unseen, other.Doubts))
	}
	return access
}

// qualify returns witnesses and reasons as reasons that name the reading in which they hold.
func (r Reading) qualify(witnesses []review.Change, others []policy.Reason) []policy.Reason {
	var reasons []policy.Reason
	for _, change := range witnesses {
		place := change.AfterReason.Place
		if place == nil {
			place = change.BeforeReason.Place
		}
		reasons = append(reasons, because.At(policy.Decides, codes.WhyVerdictDiffers, place, change.Summary))
	}
	reasons = append(reasons, others...)
	reasons = reasons[:min(len(reasons), maxDoubts)]
	for i := range reasons {
		reasons[i].Message = words.Sentence(r.When + ": " + reasons[i].Message)
	}
	return reasons
}

// Undecided turns a review into `unknown`, for a reason that continues the headline.
func Undecided(access review.Access, reason string) review.Access {
	access.Summary = review.Unknown
	access.Headline = "Unknown: " + reason + "."
	access.Doubts = []policy.Reason{because.At(policy.Decides, codes.WhyNotCompared, nil, words.Sentence(reason))}
	return access
}
