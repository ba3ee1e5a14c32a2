package claudecode

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/layout"
)

// discover makes a setup of each project. The user's and the managed files hold in all of them.
func discover(files model.Files) []*model.Setup {
	if files.AreOneSetup {
		return []*model.Setup{newProject(&layout.Project{}, files, true)}
	}
	projects := layout.Projects(files.Documents, files.Context)
	chosen := cmp.Or(layout.Owning(projects, files.Context.Setup), layout.Default(projects))
	handOutLogs(projects, chosen, files)

	setupOf := map[*layout.Project]*model.Setup{}
	var outermost []*model.Setup
	for _, project := range projects {
		setup := projectSetup(project, files, project == chosen)
		setupOf[project] = setup
		if project.Parent == nil {
			outermost = append(outermost, setup)
		} else {
			parent := setupOf[project.Parent]
			parent.Children = append(parent.Children, setup)
		}
	}
	// The default setup has to come first, so a nested project that the session starts in leaves its parent.
	first := setupOf[layout.Default(projects)]
	isFirst := func(setup *model.Setup) bool { return setup == first }
	for _, setup := range setupOf {
		setup.Children = slices.DeleteFunc(setup.Children, isFirst)
	}
	return append([]*model.Setup{first}, slices.DeleteFunc(outermost, isFirst)...)
}

func projectSetup(project *layout.Project, all model.Files, isChosen bool) *model.Setup {
	files := all
	files.Context.Cwd = project.Cwd
	files.Documents = slices.DeleteFunc(slices.Clone(all.Documents), func(d model.Document) bool { return !project.Reads(d.File) })
	setup := newProject(project, files, isChosen)
	setup.Document = project.OwnDocument()
	return setup
}

// handOutLogs gives each log or record to the project that it was made in, or else to the chosen one.
func handOutLogs(projects []*layout.Project, chosen *layout.Project, files model.Files) {
	for _, d := range files.Documents {
		var cwd string
		switch d.Kind {
		case doc.KindCalls:
			cwd = calls.StartOf([]*doc.File{d.File}).Cwd
		case doc.KindWorkflow:
			cwd = d.Root().Get("cwd").Str()
		default:
			continue
		}
		cwd = path.Clean(strings.ReplaceAll(cwd, `\`, "/"))
		cmp.Or(layout.StartedIn(projects, cwd), chosen).Add(d)
	}
}
