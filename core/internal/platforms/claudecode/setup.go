package claudecode

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/layout"
	"github.com/permlens/permlens/core/internal/words"
)

// newProject makes the main session of one project, with its skills, subagents and jobs.
// The context says who makes the calls only in the project that it chooses.
func newProject(project *layout.Project, files model.Files, isChosen bool) *model.Setup {
	shared := newGround(project, files)
	a := analyze(shared, files, shared.started(shared.mainLaunch()))
	settings := a.placed().Config
	setup := &model.Setup{
		Platform:     id,
		Kind:         model.Project,
		Name:         project.Root,
		Root:         project.Root,
		Sources:      sourcesOf(files, settings),
		Hooks:        settings.Hooks(),
		Sandbox:      settings.Sandbox(),
		Servers:      a.servers().List(),
		NotLookedAt:  notLookedAt(settings),
		Context:      a.namedContext(),
		LoggedFolder: a.loggedFolder(),
		ContextError: checkContext(files.Context),
		Analysis:     a,
	}
	if a.hasPolicy() {
		setup.Policy = a
	}
	a.addCallers(setup, isChosen)
	return setup
}

func sourcesOf(files model.Files, settings *config.Config) []model.Source {
	unread := map[*doc.File]string{}
	faults := map[*doc.File]*finding.Finding{}
	for _, loaded := range settings.Sources {
		faults[loaded.File] = loaded.Fault
		if loaded.IsUnread() {
			unread[loaded.File] = loaded.Omission.Why
		}
	}
	for _, skill := range settings.Library.Skills {
		unread[skill.File.File] = settings.WhySkillIsOff(skill)
	}
	for _, subagent := range settings.Library.Subagents {
		unread[subagent.File.File] = settings.WhySubagentIsOff(subagent)
	}
	sources := make([]model.Source, len(files.Documents))
	for i, d := range files.Documents {
		sources[i] = model.Source{Document: d, Fault: faults[d.File], Unread: unread[d.File]}
		if plugin := settings.Library.PluginOf(d.Name); plugin != nil && !settings.HasPlugin(plugin) {
			sources[i].Unread = "no `enabledPlugins` here turns " + plugin.Label() + " on"
		}
		if d.Kind == doc.KindOutsideLink {
			sources[i].Unread = "it is a link that leaves the folder, and Permlens did not follow it"
		}
	}
	return sources
}

// notLookedAt names the files that a session may read and that the case does not have.
func notLookedAt(settings *config.Config) []string {
	var missing []string
	lacks := func(scope doc.Scope) bool {
		return !slices.ContainsFunc(settings.Sources, func(source config.Source) bool { return source.Scope == scope })
	}
	if lacks(doc.ScopeUser) {
		missing = append(missing, "your own settings, skills and subagents in `~/.claude`")
	}
	if lacks(doc.ScopeManaged) {
		missing = append(missing, "managed settings")
	}
	for _, switches := range settings.Values(config.Scopes, "enabledPlugins") {
		for key, entry := range switches.Members() {
			isHere := func(plugin *extension.Plugin) bool { return strings.HasPrefix(key+"@", plugin.Name+"@") }
			if entry.IsTrue() && !slices.ContainsFunc(settings.Library.Plugins, isHere) {
				missing = append(missing, "the plugin "+words.Code(key))
			}
		}
	}
	return missing
}

func checkContext(context doc.Context) error {
	failures := []error{
		checkMode(context.Mode),
		words.CheckChoice("answer for all hooks", context.Hooks, []doc.HookAnswer{doc.NoAnswer}),
		words.CheckChoice("state of the sandbox", context.Sandbox, []doc.SandboxState{doc.SandboxAvailable, doc.SandboxMissing}),
	}
	for _, command := range slices.Sorted(maps.Keys(context.HookAnswers)) {
		failures = append(failures, words.CheckChoice("hook's answer", context.HookAnswers[command], hookAnswers))
	}
	return errors.Join(failures...)
}

var hookAnswers = []doc.HookAnswer{doc.HookAllows, doc.HookAsks, doc.HookDenies, doc.NoAnswer}

// namedContext adds the folders that the files' names tell.
func (a *analysis) namedContext() doc.Context {
	context := a.files.Context
	s := a.placed()
	if context.Cwd == "" && !s.IsCwdAssumed && a.loggedFolder() == "" {
		context.Cwd = s.Cwd
	}
	if context.Home == "" && !s.IsHomeAssumed {
		context.Home = s.Home
	}
	return context
}

func checkMode(name string) error {
	if _, isKnown := config.ParseMode(name); isKnown || name == "" {
		return nil
	}
	var modes []string
	for _, mode := range config.Modes {
		modes = append(modes, words.Code(string(mode)))
	}
	return fmt.Errorf("%s is not a mode: use %s", words.Code(name), words.Or(modes))
}
