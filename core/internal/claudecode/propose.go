package claudecode

import (
	"github.com/permlens/permlens/core/internal/claudecode/advise"
	"github.com/permlens/permlens/core/internal/reviewable"
)

func (a *analysis) Proposer() reviewable.Proposer { return advise.Proposer{Settings: a.simulator()} }

// ReplayLimits are the timeline's notes, which say what mode and folder the calls are judged in.
func (a *analysis) ReplayLimits() []string { return a.Timeline().Notes }
