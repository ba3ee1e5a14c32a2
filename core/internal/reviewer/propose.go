package reviewer

import (
	"slices"

	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

const (
	// A prompt that came once is no habit.
	fewestPrompts = 2
	// Each rule that is tried is run on every refused call, so their number is bounded.
	maxProposals, maxTries = 20, 100
)

// Propose finds rules for a log's prompts, and runs each before it offers it. The rules
// in declined are listed, but are not in the fix. It returns nil if no approved prompt repeats.
func Propose(log []Logged, proposer model.Proposer, declined []string) *review.Proposals {
	prompts, refused, isInferred := sift(log)
	t := &trial{proposer: proposer, refused: refused, withheld: []review.Proposal{}}
	t.consider(proposer.Grants(prompts))
	p := &review.Proposals{Rules: t.confirm()}
	if p.Withheld = byPrompts(t.withheld); len(p.Rules)+len(p.Withheld) == 0 {
		return nil
	}
	if p.Withheld = p.Withheld[:min(len(p.Withheld), maxProposals)]; t.isCut || len(t.withheld) > maxProposals {
		p.Notes = append(p.Notes, "Only the most frequent prompts are listed.")
	}
	if isInferred {
		p.Notes = append(p.Notes, "The log does not record every prompt: a call that ran, and that this policy asks about, is taken as approved.")
	}
	if len(p.Rules) == 0 {
		p.Headline = "Some approved prompts repeat, but no rule for them is safe to propose."
		return p
	}
	t.accepted = slices.DeleteFunc(t.accepted, func(g model.Grant) bool { return slices.Contains(declined, g.Rule) })
	if len(t.accepted) == 0 {
		p.Headline = "No rule is chosen."
		return p
	}
	p.PromptsSaved = t.saved()
	p.Headline = words.Sentence(words.Count(len(t.accepted), "rule") + " would have saved " + words.Count(p.PromptsSaved, "prompt") + " of this log")
	if fix, err := proposer.Edit(t.rules()); err != nil {
		p.Notes = append(p.Notes, words.Sentence(err.Error()))
	} else {
		p.Fix = &fix
	}
	return p
}

// sift returns a log's distinct approved prompts and refused calls.
func sift(log []Logged) (prompts []model.Prompt, refused []Logged, isInferred bool) {
	known, index, isListed := answers{}, map[question]int{}, map[question]bool{}
	for _, l := range log {
		switch q := l.question(); {
		case l.Refused && !isListed[q]:
			refused, isListed[q] = append(refused, l), true
		case !l.Approved, l.Policy == nil:
		case known.of(l).verdict == policy.Ask, known.of(l).verdict == policy.Depends && l.Recorded == policy.Ask:
			if _, found := index[q]; !found {
				index[q], prompts = len(prompts), append(prompts, model.Prompt{Call: l.Call, Policy: l.Policy})
			}
			prompts[index[q]].Count++
			isInferred = isInferred || l.Recorded == ""
		}
	}
	return prompts, refused, isInferred
}

func proposalOf(rule string, prompts []*model.Prompt, why string) review.Proposal {
	proposal, inputs := review.Proposal{Rule: rule, Why: why}, map[string]int{}
	for _, prompt := range prompts {
		proposal.Prompts += prompt.Count
		inputs[timeline.Gist(prompt.Call)] += prompt.Count
	}
	proposal.Examples = mostFrequent(inputs)
	return proposal
}

func byPrompts(proposals []review.Proposal) []review.Proposal {
	slices.SortStableFunc(proposals, func(a, b review.Proposal) int { return b.Prompts - a.Prompts })
	return proposals
}
