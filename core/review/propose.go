package review

import (
	"slices"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Proposals are the rules that would stop the prompts of a log that came again and were always approved.
type Proposals struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Rules are proposed, and Withheld are not. Each list has the most prompts first.
	Rules    []Proposal `json:"rules"`
	Withheld []Proposal `json:"withheld"`
	// PromptsSaved counts those that Fix stops. Fix is nil where there is no rule to add.
	PromptsSaved int          `json:"promptsSaved"`
	Fix          *finding.Fix `json:"fix,omitempty"`
	Notes        []string     `json:"notes,omitempty"`
}

// Proposal is one rule.
type Proposal struct {
	Rule string `json:"rule"`
	// Prompts counts those that it stops, or for a withheld rule those that it was meant for.
	Prompts  int       `json:"prompts"`
	Examples []Example `json:"examples"`
	// Why says why it is withheld.
	Why string `json:"why,omitempty"`
}

const (
	// A prompt that came once is no habit.
	fewestPrompts = 2
	// Each rule that is tried is run on every refused call, so their number is bounded.
	maxProposals, maxTries = 20, 100
)

// Propose finds rules for a log's prompts, and runs each before it offers it. The rules
// in declined are listed, but are not in the fix. It returns nil if no approved prompt repeats.
func Propose(log []Logged, proposer policy.Proposer, declined []string) *Proposals {
	prompts, refused, isInferred := sift(log)
	t := &trial{proposer: proposer, refused: refused, withheld: []Proposal{}}
	t.consider(proposer.Grants(prompts))
	p := &Proposals{Rules: t.confirm()}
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
	t.accepted = slices.DeleteFunc(t.accepted, func(g policy.Grant) bool { return slices.Contains(declined, g.Rule) })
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
func sift(log []Logged) (prompts []policy.Prompt, refused []Logged, isInferred bool) {
	known, index, isListed := answers{}, map[question]int{}, map[question]bool{}
	for _, l := range log {
		switch q := l.question(); {
		case l.Refused && !isListed[q]:
			refused, isListed[q] = append(refused, l), true
		case !l.Approved, l.Policy == nil:
		case known.of(l).verdict == policy.Ask, known.of(l).verdict == policy.Depends && l.Recorded == policy.Ask:
			if _, found := index[q]; !found {
				index[q], prompts = len(prompts), append(prompts, policy.Prompt{Call: l.Call, Policy: l.Policy})
			}
			prompts[index[q]].Count++
			isInferred = isInferred || l.Recorded == ""
		}
	}
	return prompts, refused, isInferred
}

func proposalOf(rule string, prompts []*policy.Prompt, why string) Proposal {
	proposal, inputs := Proposal{Rule: rule, Why: why}, map[string]int{}
	for _, prompt := range prompts {
		proposal.Prompts += prompt.Count
		inputs[timeline.Gist(prompt.Call)] += prompt.Count
	}
	proposal.Examples = mostFrequent(inputs)
	return proposal
}

func byPrompts(proposals []Proposal) []Proposal {
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return b.Prompts - a.Prompts })
	return proposals
}
