package policy

import "github.com/permlens/permlens/core/finding"

// Advice says how else a call could end.
type Advice struct {
	// Modes has the verdict under each of the platform's modes, if it has any.
	Modes   []ModeVerdict `json:"modes,omitempty"`
	Changes []Change      `json:"changes,omitempty"`
}

// ModeVerdict is what becomes of a call in one mode.
type ModeVerdict struct {
	Mode string `json:"mode"`
	// Verdict is empty for a mode that the policy disables.
	Verdict Verdict `json:"verdict" ts:"nullable"`
	Summary string  `json:"summary"`
	// Current marks the mode that the call's decision is for.
	Current bool `json:"current,omitempty"`
	// Remark is a few words, such as "assumed".
	Remark string `json:"remark,omitempty"`
}

// Change is the narrowest change to a policy that gives a call another verdict.
type Change struct {
	// Goal is the verdict that was aimed at. Verdict is the one that the changed policy was
	// seen to give, and is empty where no change is offered.
	Goal    Verdict `json:"goal"`
	Verdict Verdict `json:"verdict" ts:"nullable"`
	// Message says what to change, or why no rule will do.
	Message string `json:"message"`
	// Add and Remove are the rules, as they are written.
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
	// Fix is nil where the change does not lie in exactly one document of the case.
	Fix *finding.Fix `json:"fix,omitempty"`
}
