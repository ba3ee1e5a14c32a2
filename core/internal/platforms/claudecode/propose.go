package claudecode

import (
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/advise"
)

func (a *analysis) Proposer() model.Proposer { return advise.Proposer{Settings: a.simulator()} }

// ReplayLimits are the timeline's notes, which say what mode and folder the calls are judged in.
func (a *analysis) ReplayLimits() []string { return a.Timeline().Notes }
