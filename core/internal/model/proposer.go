package model

import (
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// Proposer knows the rules that would stop a policy's prompts. Its guesses are run before anyone sees them.
type Proposer interface {
	// Grants returns the narrowest rules for calls that a person had to approve.
	Grants([]Prompt) []Grant
	// Counts is false for a call that the platform may well have run unasked, whatever the policy says.
	Counts(policy.Call) bool
	// Granting returns a prompt's policy with more rules. It leaves alone a policy that they are not for.
	Granting(p policy.Policy, rules []string) policy.Policy
	// Allowing reports whether the rules of a policy allow a call, and returns those that do it.
	Allowing(p policy.Policy, call policy.Call) (rules []string, isAllowed bool)
	// Audited returns the setup's own policy with more rules, for an audit.
	Audited(rules []string) Auditor
	// ToolUses sums up the prompts of each tool, where a policy is set by tool.
	ToolUses([]*timeline.Row) []review.ToolUse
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
	// IsFolder says that the rule is for files. A refusal of one edit rarely means that the folder is off limits.
	IsFolder bool
	// TakesAnyOptions says that the rule is for a command with any arguments.
	TakesAnyOptions bool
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
