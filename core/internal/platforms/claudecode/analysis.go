package claudecode

import (
	"slices"
	"strings"
	"sync"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/lint"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// An analysis is the settings, MCP files, records and logs of a project, taken together for one caller.
type analysis struct {
	*ground
	files  model.Files
	caller config.Caller
	// own is nil for the main session.
	own         *model.Caller
	ignoresLogs bool

	simulator func() *simulate.Simulator
	// placed is the simulator for a call that comes with no working directory of its own.
	placed  func() *simulate.Simulator
	servers func() *mcp.Registry
	// joined is nil until it is first asked for.
	joined *calls.Replay
}

func analyze(shared *ground, files model.Files, caller config.Caller) *analysis {
	a := &analysis{ground: shared, files: files, caller: caller}
	a.simulator = sync.OnceValue(func() *simulate.Simulator {
		return simulate.New(shared.load(caller, files.Context), files.Context.Mode)
	})
	a.placed = sync.OnceValue(a.place)
	a.servers = sync.OnceValue(a.loadServers)
	return a
}

// hasPolicy reports whether the case says anything of what the session may do. An opened folder does, even if it is empty.
func (a *analysis) hasPolicy() bool {
	s := a.simulator()
	hasExtensions := len(s.Library.Skills)+len(s.Library.Subagents)+len(s.Library.Plugins) > 0
	isProject := a.files.Context.Folder != "" && (a.logs() == nil || a.launches != nil)
	return len(s.Sources) > 0 || len(s.Written) > 0 || s.Launch != nil || s.Unknown != nil || hasExtensions || isProject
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
	if a.own != nil {
		return "In " + a.own.Label + ": " + rulesInForce(a.simulator()) + " " + a.own.Remark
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
			counts = append(counts, words.Count(n, string(list)+" rule"))
			total += n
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
	if a.own != nil {
		return a.callersFindings()
	}
	found := append(a.servers().Findings(), a.recordFindings()...)
	found = append(found, lint.Findings(a.simulator().Config, found)...)
	return slices.Concat(found, lint.Hooks(a.simulator().Config), lint.Exclusions(a.simulator().Config), a.launchFindings())
}

// callersFindings are those in the caller's own file. A project leaves the files that it borrows to the one that has them.
func (a *analysis) callersFindings() []finding.Finding {
	isSkill := a.caller.Skill != nil && a.caller.Skill.File.File == a.own.File
	if a.project.Borrows(a.own.File) || (a.own.IsPlain && (!isSkill || extension.InlineCommands(a.own.File) == nil)) {
		return nil
	}
	settings := a.simulator().Config
	found := slices.Concat(lint.FindingsIn(settings, a.own.File.Name), lint.Hooks(settings), lint.Exclusions(settings), a.launchFindings())
	if isSkill {
		found = append(found, lint.InlineCommands(a.placed())...)
	}
	return slices.DeleteFunc(found, func(f finding.Finding) bool { return !strings.HasPrefix(f.File, a.own.File.Name) })
}

func (a *analysis) launchFindings() []finding.Finding {
	l := a.caller.Launch
	if l == nil {
		return nil
	}
	found := slices.Clone(l.Findings)
	for _, settings := range l.Settings {
		if settings.File != nil {
			found = slices.Concat(found, settings.File.Findings, validateSettings(settings.File, settings.Scope))
		}
	}
	return found
}
