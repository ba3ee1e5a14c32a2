package claudecode

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/advise"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

// A sample is a call worth trying.
type sample struct {
	Call    string         `json:"call"`
	Verdict policy.Verdict `json:"verdict"`
}

func (a *analysis) samples(struct{}) ([]sample, error) {
	s, samples := a.placed(), []sample{}
	for _, text := range advise.Samples(s.Config) {
		if typed, err := calls.Read(text); err == nil {
			samples = append(samples, sample{text, s.Rule(typed.Call).Verdict})
		}
	}
	return samples, nil
}

// A ruleGroup is one list of one file, or one flag.
type ruleGroup struct {
	List   policy.Verdict `json:"list"`
	Source string         `json:"source"`
	Scope  doc.Scope      `json:"scope,omitempty"`
	Rules  []ruleRow      `json:"rules"`
}

type ruleRow struct {
	Text    string         `json:"text"`
	Place   *finding.Place `json:"place,omitempty"`
	InForce bool           `json:"inForce"`
	// Hits is nil where the case has no log.
	Hits *int `json:"hits,omitempty"`
}

var ruleFlags = map[policy.Verdict]string{policy.Allow: "--allowedTools", policy.Deny: "--disallowedTools"}

// ruleTable lists every rule that is written, the strongest list first.
func (a *analysis) ruleTable(struct{}) ([]ruleGroup, error) {
	s, replay, groups := a.simulator(), a.replay(), []ruleGroup{}
	for _, list := range config.Lists {
		inForce := map[*rules.Rule]bool{}
		for _, r := range s.Rules(list).All {
			inForce[r] = true
		}
		for _, r := range s.Written {
			if r.List != list {
				continue
			}
			row, source := ruleRow{Text: r.Text, InForce: inForce[r]}, ruleFlags[list]
			if r.At.Exists() {
				row.Place = new(r.At.Place())
				source = r.At.File().Name
			}
			if replay != nil {
				row.Hits = new(replay.Hits(r))
			}
			if n := len(groups); n == 0 || groups[n-1].List != list || groups[n-1].Source != source {
				groups = append(groups, ruleGroup{List: list, Source: source, Scope: r.Scope})
			}
			last := &groups[len(groups)-1]
			last.Rules = append(last.Rules, row)
		}
	}
	return groups, nil
}
