package learn

import (
	"slices"

	"github.com/permlens/permlens/core/internal/model"
)

// choose takes, again and again, the rules that stop the most prompts for each rule taken.
// It weighs whole sets, as a command line stops asking only once all its parts are allowed.
func (t *trial) choose() []*candidate {
	var chosen []*candidate
	for {
		best := t.bestSet(chosen)
		if best == nil {
			return chosen
		}
		chosen = append(chosen, best...)
	}
}

// bestSet returns what some line still needs, or nil if no more rules are worth taking.
func (t *trial) bestSet(chosen []*candidate) []*candidate {
	var best []*candidate
	var weighed [][]*candidate
	bestGain := 0
	for _, l := range t.lines {
		set := slices.DeleteFunc(slices.Clone(l.needs), func(c *candidate) bool { return slices.Contains(chosen, c) })
		if len(set) == 0 || slices.ContainsFunc(weighed, func(other []*candidate) bool { return slices.Equal(other, set) }) {
			continue
		}
		weighed = append(weighed, set)
		gain := gainOf(set, chosen)
		switch {
		case gain < fewestPrompts:
		case len(chosen)+len(set) > MaxRules:
			t.isCut = true
		case best == nil || gain*len(best) > bestGain*len(set):
			best = set
			bestGain = gain
		}
	}
	return best
}

// gainOf counts the prompts that a set of rules stops and the chosen ones do not.
func gainOf(set, chosen []*candidate) int {
	together := slices.Concat(chosen, set)
	gain := 0
	for i, c := range set {
		for _, l := range c.lines {
			isCounted := slices.ContainsFunc(set[:i], func(earlier *candidate) bool { return slices.Contains(l.needs, earlier) })
			if !isCounted && l.isStoppedBy(together) {
				gain += l.Count
			}
		}
	}
	return gain
}

func (l *line) isStoppedBy(chosen []*candidate) bool {
	return !slices.ContainsFunc(l.needs, func(c *candidate) bool { return !slices.Contains(chosen, c) })
}

func (t *trial) stoppedBy(chosen []*candidate) int { return gainOf(chosen, nil) }

// promptsStopped returns those of a rule's prompts that the chosen rules stop.
func promptsStopped(c *candidate, chosen []*candidate) []*model.Prompt {
	var prompts []*model.Prompt
	for _, l := range c.lines {
		if l.isStoppedBy(chosen) {
			prompts = append(prompts, l.Prompt)
		}
	}
	return prompts
}
