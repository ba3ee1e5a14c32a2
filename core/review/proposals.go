package review

import "github.com/permlens/permlens/core/finding"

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
