package advise

import (
	"slices"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// Modes returns a call's verdict under every mode. `auto` stands beside `default`, as a session
// that chooses no mode starts in one of the two.
func Modes(s *simulate.Simulator, call policy.Call) []policy.ModeVerdict {
	others := slices.DeleteFunc(slices.Clone(config.Modes), func(m config.Mode) bool { return m == config.Auto })
	var verdicts []policy.ModeVerdict
	for _, mode := range slices.Insert(others, slices.Index(others, config.Default)+1, config.Auto) {
		v := policy.ModeVerdict{Mode: string(mode), Current: mode == s.Start.Mode}
		if ban := s.Disables(mode); ban.Exists() {
			v.Summary = words.Code(ban.Key()) + " in " + words.Code(ban.File().Name) + " takes this mode away."
		} else {
			decision := simulate.New(s.Config, string(mode)).Evaluate(call)
			v.Verdict, v.Summary = decision.Verdict, decision.Summary
			if !s.Start.IsSet {
				v.Remark = map[config.Mode]string{config.Default: "assumed", config.Auto: "in a terminal"}[mode]
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}
