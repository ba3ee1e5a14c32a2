package model

import (
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

// Proposer knows the rules that would stop a policy's prompts. Its guesses are run before anyone sees them.
type Proposer interface {
	// Grants returns the narrowest rules for calls that a person had to approve.
	Grants([]Prompt) []Grant
	// Granting returns a prompt's policy, or one that Granting returned, with one rule more.
	Granting(p policy.Policy, rule string) (policy.Policy, error)
	// Edit returns the change to one document that adds the rules.
	Edit(rules []string) (finding.Fix, error)
}

// Prompt is a call that a policy holds, and how often a person let it through.
type Prompt struct {
	Call   policy.Call
	Policy policy.Policy
	Count  int
}

// Grant is a rule and the prompts that need it. One prompt may need several.
type Grant struct {
	Rule    string
	Prompts []*Prompt
	// Withheld says why the rule must not be proposed, or is "".
	Withheld string
	// Narrower are the rules to try if this one will not do.
	Narrower []Grant
}

// Count says how often the grant's prompts were approved.
func (g Grant) Count() int {
	n := 0
	for _, prompt := range g.Prompts {
		n += prompt.Count
	}
	return n
}
