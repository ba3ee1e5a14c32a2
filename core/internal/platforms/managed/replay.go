package managed

import (
	"slices"

	"github.com/permlens/permlens/core/internal/model"
)

func (a *analysis) Proposer() model.Proposer { return a.chosen.Policy }

func (a *analysis) ReplayLimits() []string {
	if !slices.ContainsFunc(a.agents, func(each namedAgent) bool { return each.isLogged }) {
		return nil
	}
	return []string{"The log replaces the agent with `session.updated`. From there on, its calls are judged by that agent on both sides."}
}
