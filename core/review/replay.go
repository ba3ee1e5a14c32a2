package review

import "github.com/permlens/permlens/core/policy"

// Replay is what a change to a policy would have done to the calls of a log.
type Replay struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Calls counts those that were replayed, and Changed those with another verdict.
	Calls   int `json:"calls"`
	Changed int `json:"changed"`
	// PromptsSaved counts the calls that asked and now run, and PromptsAdded those that newly ask.
	PromptsSaved int `json:"promptsSaved"`
	PromptsAdded int `json:"promptsAdded"`
	// Unknown counts the calls with a side that cannot be known offline. They are in none of the three counts above it.
	Unknown int `json:"unknown"`
	// Groups have the calls that were refused and may now run first, and then the most frequent.
	Groups []Group `json:"groups"`
	// Omitted counts the groups past the limit of that list.
	Omitted int      `json:"omitted,omitempty"`
	Notes   []string `json:"notes,omitempty"`
}

// Group is the calls of one tool that move the same way, by the same rules.
type Group struct {
	Tool   string         `json:"tool"`
	Before policy.Verdict `json:"before"`
	After  policy.Verdict `json:"after"`
	Count  int            `json:"count"`
	// Refused counts those that were refused in the log, and may now run unasked.
	Refused int `json:"refused,omitempty"`
	// The reasons are those of its first call.
	BeforeReason policy.Reason `json:"beforeReason"`
	AfterReason  policy.Reason `json:"afterReason"`
	// Examples are its most frequent inputs.
	Examples []Example `json:"examples"`
}

// Example is an input in a few words, and how many calls have it.
type Example struct {
	Input string `json:"input"`
	Count int    `json:"count"`
}
