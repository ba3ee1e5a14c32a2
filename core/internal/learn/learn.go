// Package learn finds the few rules that would have saved the most prompts of some logs. It knows no platform.
package learn

import (
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

const (
	// A prompt that came once is no habit.
	fewestPrompts = 2
	// MaxRules is as many as a person will read. More would save little.
	MaxRules = 25
	// maxCandidates bounds the rules that are tried.
	maxCandidates = 100
)

// Propose chooses rules for the prompts of some rows, and runs them before it offers them.
func Propose(rows []*timeline.Row, proposer model.Proposer, options review.Learning) review.Proposals {
	log := sift(rows, proposer)
	t := newTrial(proposer, log)
	chosen := t.choose()

	report := review.Proposals{Prompts: log.total, Rules: []review.Proposal{}, Curve: []int{}, Tools: proposer.ToolUses(rows)}
	admitted := t.admitted(chosen)
	for i, c := range chosen {
		proposal := proposalOf(c.Rule, promptsStopped(c, chosen), "")
		proposal.Admits = examplesOf(admitted[c.Rule])
		proposal.TakesAnyOptions = c.TakesAnyOptions
		report.Rules = append(report.Rules, proposal)
		report.Curve = append(report.Curve, t.stoppedBy(chosen[:i+1]))
	}
	report.Withheld = t.heldBack(chosen)
	taken := takenRules(report.Rules, options.Declined)
	report.PromptsSaved = t.saved(taken)
	report.Headline = headline(report, len(taken))
	if len(rows) == 0 {
		report.Headline = "No call is left to learn from."
	}
	if t.isCut {
		report.Notes = append(report.Notes, "Only the most frequent prompts are listed.")
	}
	if log.simulated > 0 {
		report.Simulated = log.simulated
		report.Notes = append(report.Notes, "The log does not record "+words.Number(log.simulated)+" of these prompts. They are simulated: a call that ran, and that this policy asks about, is taken as approved.")
	}
	if log.uncounted > 0 {
		report.Notes = append(report.Notes, "The policy asks about "+words.Count(log.uncounted, "more call")+". Not counted as prompts are questions to the user, plan files, and calls that the log shows no approval or refusal of.")
	}
	if taken == nil {
		return report
	}
	if fix, err := proposer.Edit(taken); err != nil {
		report.Notes = append(report.Notes, words.Sentence(err.Error()))
	} else {
		report.Fix = &fix
	}
	return report
}

func takenRules(proposals []review.Proposal, declined []string) []string {
	var taken []string
	for _, proposal := range proposals {
		if !slices.Contains(declined, proposal.Rule) {
			taken = append(taken, proposal.Rule)
		}
	}
	return taken
}

func headline(report review.Proposals, taken int) string {
	switch {
	case taken > 0:
		return words.Sentence(words.Count(taken, "rule") + " would have saved " + words.Number(report.PromptsSaved) + " of " + words.Count(report.Prompts, "prompt"))
	case len(report.Rules) > 0:
		return "No rule is chosen."
	case len(report.Withheld) > 0:
		return "Some approved prompts repeat, but no rule for them is safe to propose."
	case report.Prompts > 0:
		return "No approved prompt repeats, so there is no rule to propose."
	}
	return "No call of these logs would have prompted."
}

// AddCapabilities audits the policy with each proposed rule, and with all that are taken.
func AddCapabilities(report *review.Proposals, proposer model.Proposer, declined []string) {
	if len(report.Rules) == 0 {
		return
	}
	before := auditor.Reaches(proposer.Audited(nil))
	gainedBy := func(rules ...string) []audit.Reach {
		var gained []audit.Reach
		for i, after := range auditor.Reaches(proposer.Audited(rules)) {
			if after.IsOpen() && after.Verdict.Access() > before[i].Verdict.Access() {
				gained = append(gained, after)
			}
		}
		// Whoever can run any code can do all the rest, which then goes without saying.
		if len(gained) > 0 && gained[0].ID == audit.RunAnyCode {
			return gained[:1]
		}
		return gained
	}
	for i, proposal := range report.Rules {
		report.Rules[i].Adds = gainedBy(proposal.Rule)
	}
	report.Adds = gainedBy(takenRules(report.Rules, declined)...)
}

func proposalOf(rule string, prompts []*model.Prompt, why string) review.Proposal {
	return review.Proposal{Rule: rule, Why: why, Prompts: model.Grant{Prompts: prompts}.Count(), Examples: examplesOf(prompts)}
}

func examplesOf(prompts []*model.Prompt) []review.Example {
	inputs := map[string]int{}
	for _, prompt := range prompts {
		inputs[timeline.Gist(prompt.Call)] += prompt.Count
	}
	return reviewer.MostFrequent(inputs)
}
