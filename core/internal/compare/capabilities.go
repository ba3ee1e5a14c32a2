package compare

import (
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// capabilityChanges audits two versions of a setup, and returns what it gains or loses, the gravest first.
func capabilityChanges(label string, before, after model.Auditor) []review.CapabilityChange {
	var changes []review.CapabilityChange
	earlier := auditor.Reaches(before)
	for i, reach := range auditor.Reaches(after) {
		was := earlier[i]
		if was.Verdict == reach.Verdict || (!was.IsOpen() && !reach.IsOpen()) {
			continue
		}
		change := review.CapabilityChange{Setup: label, ID: reach.ID, Before: was.Verdict, After: reach.Verdict, IsGain: reach.Verdict.Access() > was.Verdict.Access()}
		change.Summary = describeCapability(change) + " " + reach.Summary
		changes = append(changes, change)
	}
	return changes
}

// gravestGains returns what only the later version of a setup can do, less what goes without saying for whoever can run any code.
func gravestGains(label string, before, after *model.Setup) []review.CapabilityChange {
	if before.Policy == nil || after.Policy == nil {
		return nil
	}
	var gains []review.CapabilityChange
	for _, change := range capabilityChanges(label, before.Policy.Auditor(), after.Policy.Auditor()) {
		if change.IsGain {
			gains = append(gains, change)
		}
	}
	if len(gains) > 0 && gains[0].ID == audit.RunAnyCode && gains[0].After == policy.Allow {
		return gains[:1]
	}
	return gains
}

func describeCapability(c review.CapabilityChange) string {
	how := " unasked"
	if c.ID == audit.RunsAtStart {
		how = ""
	}
	switch {
	case c.After == policy.Allow:
		return words.Sentence(c.Setup + " can now " + c.ID.Phrase() + how)
	case c.After == policy.Depends && c.IsGain:
		return words.Sentence(c.Setup + " may now " + c.ID.Phrase() + how)
	}
	return words.Sentence(c.Setup + " is no longer found to " + c.ID.Phrase() + how)
}
