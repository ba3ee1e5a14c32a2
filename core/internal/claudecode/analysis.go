package claudecode

import (
	"fmt"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/claudecode/calls"
	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/lint"
	"github.com/permlens/permlens/core/internal/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/platform"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// An analysis is the settings, MCP files, records and logs of a case, taken together.
type analysis struct {
	input     platform.Input
	simulator func() *simulate.Simulator
	servers   func() *mcp.Setup
	// joined is nil until it is first asked for.
	joined *calls.Replay
}

func analyze(input platform.Input) platform.Analysis {
	a := &analysis{input: input, simulator: sync.OnceValue(func() *simulate.Simulator {
		var sources []config.Source
		for _, d := range input.Documents {
			if d.Kind == doc.KindSettings {
				sources = append(sources, config.Source{File: d.File, Scope: d.Scope, Fault: loadFault(d.File, d.Scope)})
			}
		}
		return simulate.New(config.Load(sources, input.Context), input.Context.Mode)
	})}
	a.servers = sync.OnceValue(a.loadServers)
	return a
}

func (a *analysis) Policy() policy.Policy {
	if s := a.simulator(); len(s.Sources) > 0 || len(s.Written) > 0 {
		return s
	}
	return nil
}

func (a *analysis) CheckContext() error {
	if _, isKnown := config.ParseMode(a.input.Context.Mode); isKnown || a.input.Context.Mode == "" {
		return nil
	}
	var modes []string
	for _, mode := range config.Modes {
		modes = append(modes, words.Code(string(mode)))
	}
	return fmt.Errorf("%s is not a mode: use %s", words.Code(a.input.Context.Mode), words.Or(modes))
}

func (a *analysis) Headline() string {
	log := a.Timeline()
	if a.Policy() == nil && log != nil {
		return log.Headline
	}
	if a.Policy() == nil {
		return a.headlineWithoutPolicy()
	}
	s := a.simulator()
	for _, source := range s.Sources {
		if source.Fault != nil {
			return words.Code(source.Name) + " does not load, so none of its rules count, not even the denies."
		}
	}
	if log != nil {
		return log.Headline
	}
	count := func(list policy.Verdict) string { return words.Count(len(s.Rules(list).All), string(list)+" rule") }
	return fmt.Sprintf("%s, %s and %s are in force, in the mode %s.", count(policy.Deny), count(policy.Ask), count(policy.Allow), words.Code(string(s.Start.Mode)))
}

func (a *analysis) Findings() []finding.Finding {
	found := append(a.servers().Findings(), a.recordFindings()...)
	return append(found, lint.Findings(a.simulator().Config, found)...)
}
