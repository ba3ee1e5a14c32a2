package claudecode

import (
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/lint"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// An analysis is the settings, MCP files, records and logs of a case, taken together.
type analysis struct {
	files     model.Files
	simulator func() *simulate.Simulator
	// placed is the simulator for a call that comes with no working directory of its own.
	placed  func() *simulate.Simulator
	servers func() *mcp.Registry
	// joined is nil until it is first asked for.
	joined *calls.Replay
}

func analyze(files model.Files) *analysis {
	a := &analysis{files: files, simulator: sync.OnceValue(func() *simulate.Simulator {
		var sources []config.Source
		for _, d := range files.Documents {
			if d.Kind == doc.KindSettings {
				sources = append(sources, config.Source{File: d.File, Scope: d.Scope, Fault: loadFault(d.File, d.Scope)})
			}
		}
		servers := &config.ServerFiles{
			Configurations: files.Of(doc.KindMCP),
			ToolLists:      files.ToolLists,
			IsUsable:       func(entry doc.Value) bool { return !finding.HasError(checkServer(entry)) },
		}
		return simulate.New(config.LoadWithServers(sources, files.Context, servers), files.Context.Mode)
	})}
	a.placed, a.servers = sync.OnceValue(a.place), sync.OnceValue(a.loadServers)
	return a
}

// hasPolicy reports whether there is a settings file, or a rule in a flag.
func (a *analysis) hasPolicy() bool {
	s := a.simulator()
	return len(s.Sources) > 0 || len(s.Written) > 0
}

func (a *analysis) Evaluate(call policy.Call) policy.Decision { return a.placed().Evaluate(call) }

func (a *analysis) Headline() string {
	log := a.Timeline()
	if !a.hasPolicy() && log != nil {
		return log.Headline
	}
	if !a.hasPolicy() {
		return a.headlineWithoutPolicy()
	}
	if name := a.droppedFile(); name != "" {
		return name + " does not load, so none of its rules count, not even the denies."
	}
	if log != nil {
		return log.Headline
	}
	return rulesInForce(a.simulator())
}

// droppedFile names, as code, the first settings file that does not load, or is "".
func (a *analysis) droppedFile() string {
	for _, source := range a.simulator().Sources {
		if source.Fault != nil && !source.IsUnread() {
			return words.Code(source.Name)
		}
	}
	return ""
}

func rulesInForce(s *simulate.Simulator) string {
	counts, total := []string(nil), 0
	for _, list := range config.Lists {
		if n := len(s.Rules(list).All); n > 0 {
			counts, total = append(counts, words.Count(n, string(list)+" rule")), total+n
		}
	}
	mode := words.Code(string(s.Start.Mode))
	switch total {
	case 0:
		return "No rule is in force, so calls are left to the mode " + mode + "."
	case 1:
		return counts[0] + " is in force, in the mode " + mode + "."
	}
	return words.And(counts) + " are in force, in the mode " + mode + "."
}

func (a *analysis) Findings() []finding.Finding {
	found := append(a.servers().Findings(), a.recordFindings()...)
	return append(found, lint.Findings(a.simulator().Config, found)...)
}
