package learn

import (
	"cmp"
	"maps"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/auditor"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A candidate is a rule that may be proposed.
type candidate struct {
	model.Grant
	// lines are its prompts that some candidates together would stop.
	lines []*line
}

// A line is a prompt with all the rules that it needs.
type line struct {
	*model.Prompt
	needs []*candidate
}

// A trial runs all the candidates together, as two harmless ones may let a refused command line through.
type trial struct {
	proposer   model.Proposer
	log        sifted
	candidates []*candidate
	lines      []*line
	withheld   []model.Grant
	isCut      bool
}

func newTrial(proposer model.Proposer, log sifted) *trial {
	t := &trial{proposer: proposer, log: log}
	t.consider(proposer.Grants(log.approved))
	// Each rule that is dropped changes what the others let through.
	for isDropped := true; isDropped; {
		isDropped = t.withholdMostRefused()
	}
	t.findLines()
	return t
}

func (t *trial) consider(grants []model.Grant) {
	grants = slices.DeleteFunc(slices.Clone(grants), func(g model.Grant) bool { return g.Count() < fewestPrompts })
	slices.SortStableFunc(grants, func(a, b model.Grant) int { return b.Count() - a.Count() })
	for _, g := range grants {
		switch {
		case g.Withheld != "":
			t.withhold(g, g.Withheld)
		case len(t.candidates) == maxCandidates:
			t.isCut = true
		case secretIn(g.Rule) != "":
			t.withhold(g, "It would write what may be a secret ("+secretIn(g.Rule)+") into the policy.")
		default:
			t.candidates = append(t.candidates, &candidate{Grant: g})
		}
	}
}

func (t *trial) withhold(g model.Grant, why string) {
	g.Withheld = why
	t.withheld = append(t.withheld, g)
	t.consider(g.Narrower)
}

// secretIn names the kind of secret that a rule holds, or is "".
func secretIn(rule string) string {
	for _, r := range mask.Case(doc.Case{Documents: []doc.Document{{Text: rule}}}, mask.Options{}).Replacements {
		if !r.IsHomeName {
			return r.Label
		}
	}
	return ""
}

// approvalsPerRefusal is how many approvals outweigh one refusal. So rare a refusal most likely
// steered the work, and the rule is proposed with that call beside it. For a folder, a majority will do.
const approvalsPerRefusal = 10

// withholdMostRefused drops one candidate whose refusals are not outweighed, and reports whether there was one.
func (t *trial) withholdMostRefused() bool {
	admitted := t.admitted(t.candidates)
	for i, c := range slices.Backward(t.candidates) {
		refusals := model.Grant{Prompts: admitted[c.Rule]}.Count()
		isOutweighed := c.Count() >= approvalsPerRefusal*refusals || (c.IsFolder && c.Count() > refusals)
		if !isOutweighed {
			t.candidates = slices.Delete(t.candidates, i, i+1)
			t.withhold(c.Grant, "It also covers "+auditor.Name(admitted[c.Rule][0].Call)+", which was refused.")
			return true
		}
	}
	return false
}

// admitted returns, for each rule, the refused calls that it would help to let through.
func (t *trial) admitted(candidates []*candidate) map[string][]*model.Prompt {
	admitted := map[string][]*model.Prompt{}
	if len(candidates) == 0 {
		return admitted
	}
	wider := t.with(rulesOf(candidates))
	for i := range t.log.refused {
		refused := &t.log.refused[i]
		// Under an approved prompt's policy too, as the refused call's own mode may hide what a rule covers.
		for _, p := range []policy.Policy{refused.Policy, candidates[0].Prompts[0].Policy} {
			if p == nil {
				continue
			}
			_, wasAllowed := t.proposer.Allowing(p, refused.Call)
			if rules, isAllowed := t.proposer.Allowing(wider(p), refused.Call); isAllowed && !wasAllowed {
				for _, rule := range rules {
					admitted[rule] = append(admitted[rule], refused)
				}
				break
			}
		}
	}
	return admitted
}

// with returns a function that adds rules to any policy of the log, once for each.
func (t *trial) with(rules []string) func(policy.Policy) policy.Policy {
	made := map[policy.Policy]policy.Policy{}
	return func(p policy.Policy) policy.Policy {
		if made[p] == nil {
			made[p] = t.proposer.Granting(p, rules)
		}
		return made[p]
	}
}

// findLines runs the prompts under all the candidates, to learn which rules each really needs.
func (t *trial) findLines() {
	wider := t.with(rulesOf(t.candidates))
	byRule := map[string]*candidate{}
	for _, c := range t.candidates {
		byRule[c.Rule] = c
	}
	isRun := map[*model.Prompt]bool{}
	for _, c := range t.candidates {
		for _, prompt := range c.Prompts {
			if isRun[prompt] {
				continue
			}
			isRun[prompt] = true
			rules, isAllowed := t.proposer.Allowing(wider(prompt.Policy), prompt.Call)
			l := &line{Prompt: prompt}
			for _, rule := range rules {
				if needed := byRule[rule]; needed != nil && isAllowed {
					l.needs = append(l.needs, needed)
					needed.lines = append(needed.lines, l)
				}
			}
			if l.needs != nil {
				t.lines = append(t.lines, l)
			}
		}
	}
	for _, c := range t.candidates {
		if c.lines == nil {
			t.withholdIfUseless(c.Grant, wider(c.Prompts[0].Policy))
		}
	}
}

// withholdIfUseless names the call with its reason, as that may lie in another command of the same line.
func (t *trial) withholdIfUseless(g model.Grant, wider policy.Policy) {
	call := g.Prompts[0].Call
	decision := wider.Evaluate(call)
	if decision.Verdict != policy.Allow {
		g.Withheld = "It would not stop the prompts, such as that for " + auditor.Name(call) + ". " + words.Sentence(decision.Summary)
		t.withheld = append(t.withheld, g)
	}
}

// saved runs the prompts under some rules, and counts those that stop.
func (t *trial) saved(rules []string) int {
	if rules == nil {
		return 0
	}
	wider := t.with(rules)
	isTaken := map[string]bool{}
	for _, rule := range rules {
		isTaken[rule] = true
	}
	saved := 0
	for _, l := range t.lines {
		// A line was already run under all that it needs. Another rule may yet stand in for one that is missing.
		stops := !slices.ContainsFunc(l.needs, func(c *candidate) bool { return !isTaken[c.Rule] })
		if !stops {
			_, stops = t.proposer.Allowing(wider(l.Policy), l.Call)
		}
		if stops {
			saved += l.Count
		}
	}
	return saved
}

// heldBack counts for each withheld rule only the prompts that the chosen ones leave.
func (t *trial) heldBack(chosen []*candidate) []review.Proposal {
	isStopped := map[*model.Prompt]bool{}
	for _, l := range t.lines {
		isStopped[l.Prompt] = l.isStoppedBy(chosen)
	}
	byRule := map[string]review.Proposal{}
	for _, g := range slices.Backward(t.withheld) {
		left := slices.DeleteFunc(slices.Clone(g.Prompts), func(prompt *model.Prompt) bool { return isStopped[prompt] })
		if len(left) > 0 {
			byRule[g.Rule] = proposalOf(g.Rule, left, g.Withheld)
		}
	}
	withheld := slices.SortedFunc(maps.Values(byRule), func(a, b review.Proposal) int { return cmp.Or(b.Prompts-a.Prompts, cmp.Compare(a.Rule, b.Rule)) })
	t.isCut = t.isCut || len(withheld) > MaxRules
	return append([]review.Proposal{}, withheld[:min(len(withheld), MaxRules)]...)
}

func rulesOf(candidates []*candidate) []string {
	rules := make([]string, len(candidates))
	for i, c := range candidates {
		rules[i] = c.Rule
	}
	return rules
}
