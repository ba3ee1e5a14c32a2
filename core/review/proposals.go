package review

import (
	"time"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/finding"
)

// Learning says which calls rules are learned from.
type Learning struct {
	// Since and Until leave out the calls before the one, and from the other on. Either may be zero.
	Since, Until time.Time
	// Project is a working directory. Sessions outside it and its worktrees are left out.
	Project string
	// Directory is where the relative names of the case's documents start, or "". It tells which sessions ran in their project.
	Directory string
	// Declined are rules that stay listed, and are left out of the fix and the count.
	Declined []string
}

// Proposals are the few rules that would have saved the most prompts of some logs.
type Proposals struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Rules are proposed, in the order in which they are worth taking. Withheld are not, and have the most prompts first.
	Rules    []Proposal `json:"rules"`
	Withheld []Proposal `json:"withheld"`
	// Prompts counts all that the policy would show. Simulated are those of them that the logs do not record.
	Prompts   int `json:"prompts"`
	Simulated int `json:"simulated,omitempty"`
	// PromptsSaved counts those that Fix stops. Fix is nil where there is no rule to add.
	PromptsSaved int          `json:"promptsSaved"`
	Fix          *finding.Fix `json:"fix,omitempty"`
	// Curve has the prompts that the first rule saves, those that the first two save, and so on.
	Curve []int `json:"curve"`
	// Adds are the capabilities that the rules of Fix open together.
	Adds []audit.Reach `json:"adds,omitempty"`
	// Tools are those of a Managed Agent that were held, the longest wait first.
	Tools []ToolUse `json:"tools,omitempty"`
	Notes []string  `json:"notes,omitempty"`
	// Setup names the project, and Others are the reports for further projects of the case.
	Setup  string      `json:"setup,omitempty"`
	Others []Proposals `json:"others,omitempty"`
}

// Proposal is one rule.
type Proposal struct {
	Rule string `json:"rule"`
	// Prompts counts those that it helps to stop, or for a withheld rule those that it was meant for and that no proposed rule stops.
	Prompts  int       `json:"prompts"`
	Examples []Example `json:"examples"`
	// Adds are the capabilities that it opens by itself, each with a witness.
	Adds []audit.Reach `json:"adds,omitempty"`
	// TakesAnyOptions says that it ends in a wildcard. The audit knows only some of the options that run code,
	// so such a rule may open more than Adds has.
	TakesAnyOptions bool `json:"takesAnyOptions,omitempty"`
	// Admits are calls that were refused, and that it would let through.
	Admits []Example `json:"admits,omitempty"`
	// Why says why it is withheld.
	Why string `json:"why,omitempty"`
}

// ToolUse is what the prompts for one tool cost, and how they ended.
type ToolUse struct {
	Tool     string `json:"tool"`
	Prompts  int    `json:"prompts"`
	Approved int    `json:"approved"`
	Refused  int    `json:"refused"`
	// Indeterminate counts the calls on which `auto` reached no judgement.
	Indeterminate int `json:"indeterminate"`
	WaitedSeconds int `json:"waitedSeconds"`
	// Advice is a sentence, or "".
	Advice string `json:"advice,omitempty"`
}
