package review

import (
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

// Folder is the review of two versions of a whole project.
type Folder struct {
	// Summary is over all changes, and Passes says that none which may give more access is left unaccepted.
	Summary Summary `json:"summary"`
	Passes  bool    `json:"passes"`
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Capabilities are those that a setup has gained or lost, the gains first.
	Capabilities []CapabilityChange `json:"capabilities"`
	// Changes has an entry for each setup or file whose access is not the same, the gravest first.
	Changes []SetupChange `json:"changes"`
	// Acceptances are those that only the later version has.
	Acceptances []Acceptance `json:"acceptances"`
	// Findings are the errors and warnings that only the later version has.
	Findings []finding.Finding `json:"findings"`
}

// CapabilityChange is a capability that the audit gives another verdict.
type CapabilityChange struct {
	Setup  string           `json:"setup"`
	ID     audit.Capability `json:"id"`
	Before policy.Verdict   `json:"before"`
	After  policy.Verdict   `json:"after"`
	IsGain bool             `json:"gained"`
	// Summary says it in a sentence or two, with the witness.
	Summary string `json:"summary"`
}

// SetupChange is what some changed files do to one setup.
type SetupChange struct {
	// Setup names it in a sentence, as in "the skill `ship`".
	Setup  string   `json:"setup"`
	Files  []string `json:"files"`
	Access Access   `json:"access"`
	// Fingerprint stands for those files before and after. Accepted is the reason that the project gives for it, or "".
	Fingerprint string `json:"fingerprint"`
	Accepted    string `json:"accepted,omitempty"`
}

// Blocks reports whether the change keeps a gate shut.
func (c SetupChange) Blocks() bool { return c.Access.Summary.MayWiden() && c.Accepted == "" }

// Acceptance is an entry of `.permlens-accepted.json`.
type Acceptance struct {
	Fingerprint string `json:"fingerprint"`
	Reason      string `json:"reason"`
}
