package reviewer

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/mask"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// A trial adds rules one by one, as two harmless ones may together let a refused command line through.
type trial struct {
	proposer model.Proposer
	refused  []Logged
	accepted []model.Grant
	withheld []review.Proposal
	// granted holds policies of the log with the accepted rules added.
	granted map[policy.Policy]policy.Policy
	tries   int
	isCut   bool
}

func (t *trial) consider(grants []model.Grant) {
	grants = slices.DeleteFunc(slices.Clone(grants), func(g model.Grant) bool { return g.Count() < fewestPrompts })
	slices.SortStableFunc(grants, func(a, b model.Grant) int { return b.Count() - a.Count() })
	for _, g := range grants {
		why := g.Withheld
		if why == "" {
			if t.tries++; len(t.accepted) == maxProposals || t.tries > maxTries {
				t.isCut = true
				continue
			}
			why = t.objection(g)
		}
		if why == "" {
			t.accepted, t.granted = append(t.accepted, g), nil
			continue
		}
		t.withheld = append(t.withheld, proposalOf(g.Rule, g.Prompts, why))
		t.consider(g.Narrower)
	}
}

// objection says why a rule cannot join the accepted ones, or is "".
func (t *trial) objection(g model.Grant) string {
	for _, r := range mask.Case(doc.Case{Documents: []doc.Document{{Text: g.Rule}}}, mask.Options{}).Replacements {
		if !r.IsHomeName {
			return "It would write what may be a secret (" + r.Label + ") into the policy."
		}
	}
	own := g.Prompts[0].Policy
	wider, err := t.proposer.Granting(t.with(own), g.Rule)
	if err != nil {
		return words.Sentence(err.Error())
	}
	widened := map[policy.Policy]policy.Policy{own: wider}
	for _, l := range t.refused {
		// Under the prompt's policy too, as the refused call's own mode may hide what the rule covers.
		for _, p := range []policy.Policy{own, cmp.Or(l.Policy, own)} {
			if widened[p] == nil {
				widened[p] = t.adding(t.with(p), g.Rule)
			}
			if rulesAllow(widened[p], l.Call) && !rulesAllow(p, l.Call) {
				return "It also covers " + name(l.Call) + ", which was refused."
			}
		}
	}
	return ""
}

func rulesAllow(p policy.Policy, call policy.Call) bool {
	d := p.Evaluate(call)
	return d.Verdict == policy.Allow || d.Dependence != nil && d.Dependence.RulesAlone == policy.Allow
}

// adding leaves a policy as it is where the rule is not for it, such as another agent's.
func (t *trial) adding(p policy.Policy, rule string) policy.Policy {
	if wider, err := t.proposer.Granting(p, rule); err == nil {
		return wider
	}
	return p
}

func (t *trial) with(p policy.Policy) policy.Policy {
	if t.granted == nil {
		t.granted = map[policy.Policy]policy.Policy{}
	}
	if t.granted[p] == nil {
		t.granted[p] = p
		for _, g := range t.accepted {
			t.granted[p] = t.adding(t.granted[p], g.Rule)
		}
	}
	return t.granted[p]
}

// confirm drops the rules that do not stop their prompts, until all that are left do.
func (t *trial) confirm() []review.Proposal {
	confirmed, kept := []review.Proposal{}, []model.Grant(nil)
	for _, g := range t.accepted {
		stopped, why := model.Grant{}, ""
		for _, prompt := range g.Prompts {
			if d := t.with(prompt.Policy).Evaluate(prompt.Call); d.Verdict == policy.Allow {
				stopped.Prompts = append(stopped.Prompts, prompt)
			} else {
				why = "It would not stop the prompts. " + d.Summary
			}
		}
		if stopped.Count() < fewestPrompts {
			t.withheld = append(t.withheld, proposalOf(g.Rule, g.Prompts, why))
		} else {
			confirmed, kept = append(confirmed, proposalOf(g.Rule, stopped.Prompts, "")), append(kept, g)
		}
	}
	if len(kept) == len(t.accepted) {
		return byPrompts(confirmed)
	}
	t.accepted, t.granted = kept, nil
	return t.confirm()
}

func (t *trial) saved() (n int) {
	t.granted = nil
	isCounted := map[*model.Prompt]bool{}
	for _, g := range t.accepted {
		for _, prompt := range g.Prompts {
			if !isCounted[prompt] && t.with(prompt.Policy).Evaluate(prompt.Call).Verdict == policy.Allow {
				n += prompt.Count
			}
			isCounted[prompt] = true
		}
	}
	return n
}

func (t *trial) rules() (rules []string) {
	for _, g := range t.accepted {
		rules = append(rules, g.Rule)
	}
	return rules
}
