package simulate

import (
	"net/url"
	"slices"

	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// bySpecifier rules by the strongest of a tool's rules whose specifier matches.
func (s *Simulator) bySpecifier(tool, what string, matches func(*rules.Rule) bool) (Ruling, bool) {
	var matching []*rules.Rule
	for _, list := range config.Lists {
		for r := range s.Rules(list).For(tool) {
			if !r.IsWholeTool() && r.Tool == tool && matches(r) {
				matching = append(matching, r)
			}
		}
	}
	return strongest(what, matching...)
}

func (s *Simulator) checkFetch(address string) Ruling {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return unknown("how Claude Code reads this address, which is no plain URL")
	}
	host := rules.NormalHost(parsed.Hostname())
	if ruling, found := s.bySpecifier(rules.WebFetch, words.Code(host), func(r *rules.Rule) bool { return r.MatchesHost(host) }); found {
		return ruling
	}
	return noRule("fetching from " + words.Code(host))
}

func (s *Simulator) checkOther(call policy.Call) Ruling {
	name := words.Code(call.Tool)
	switch {
	case slices.Contains(rules.FreeTools, call.Tool):
		return byDefault(policy.Allow, "needs no approval", name+" needs no approval")
	case rules.IsMCP(call.Tool), rules.IsKnown(call.Tool):
		return noRule(name)
	}
	return unknown("whether " + name + " needs approval, as Claude Code " + config.Version + " is not known to have this tool")
}
