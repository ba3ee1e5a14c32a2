package claudecode

import (
	"fmt"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/words"
)

// newSetup makes the main session of one project.
func newSetup(root string, files model.Files) *model.Setup {
	a := analyze(files)
	settings := a.placed().Config
	setup := &model.Setup{
		Platform:     id,
		Kind:         model.Project,
		Name:         root,
		Root:         root,
		Sources:      sourcesOf(files, settings),
		Hooks:        settings.Hooks(),
		Sandbox:      settings.Sandbox(),
		Servers:      a.servers().List(),
		Context:      a.namedContext(),
		LoggedFolder: a.loggedFolder(),
		ContextError: checkMode(files.Context.Mode),
		Analysis:     a,
	}
	if a.hasPolicy() {
		setup.Policy = a
	}
	return setup
}

func sourcesOf(files model.Files, settings *config.Config) []model.Source {
	sources := make([]model.Source, len(files.Documents))
	for i, d := range files.Documents {
		sources[i].Document = d
		for _, loaded := range settings.Sources {
			if loaded.File != d.File {
				continue
			}
			sources[i].Fault = loaded.Fault
			if loaded.IsUnread() {
				sources[i].Unread = loaded.Omission.Why
			}
		}
	}
	return sources
}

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
