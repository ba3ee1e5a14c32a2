package claudecode

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/launch"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/layout"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

// A ground is what all the setups of a project share. It is read once, however many skills there are.
type ground struct {
	project  *layout.Project
	sources  []config.Source
	extras   config.Extras
	launches []*launch.Launch
}

func newGround(project *layout.Project, files model.Files) *ground {
	g := &ground{project: project, extras: config.Extras{
		Root:    project.Root,
		Scripts: &shell.Cache{},
		Library: extension.Read(files.Documents),
		ServerFiles: config.ServerFiles{
			Configurations: files.Of(doc.KindMCP),
			ToolLists:      files.ToolLists,
			IsUsable:       func(entry doc.Value) bool { return !finding.HasError(checkServer(entry)) },
		},
	}}
	for _, d := range files.Documents {
		switch {
		case d.Kind == doc.KindSettings:
			g.sources = append(g.sources, config.Source{File: d.File, Scope: d.Scope, Fault: loadFault(d.File, d.Scope)})
		case d.Kind == doc.KindOutsideLink && mayHoldSettings(d.Name):
			unknown := rules.Entry{Text: "what " + words.Code(d.Name) + " links to, outside the folder", At: d.Root()}
			g.extras.Unknown = append(g.extras.Unknown, unknown)
		default:
			g.launches = append(g.launches, launch.Read(d.File, d.Kind)...)
		}
	}
	return g
}

func mayHoldSettings(name string) bool {
	return detectByName(name) == doc.KindSettings || strings.HasSuffix(name, ".claude")
}

// mainLaunch returns the first command line or SDK options, which say how the main session starts, or nil.
func (g *ground) mainLaunch() *launch.Launch {
	if at := slices.IndexFunc(g.launches, func(l *launch.Launch) bool { return l.Job == "" }); at >= 0 {
		return g.launches[at]
	}
	return nil
}

// load returns the configuration of one caller.
func (g *ground) load(caller config.Caller, context doc.Context) *config.Config {
	sources := slices.Clone(g.sources)
	extras := g.extras
	extras.Caller = caller
	if caller.Launch == nil {
		return config.LoadWith(sources, context, extras)
	}
	extras.Unknown = slices.Concat(extras.Unknown, caller.Launch.Unknown)
	if caller.Launch.Job != "" {
		// The runner has neither the user's own files nor those that are not checked in.
		sources = slices.DeleteFunc(sources, func(s config.Source) bool { return s.Scope == doc.ScopeUser || s.Scope == doc.ScopeLocal })
	}
	for _, given := range caller.Launch.Settings {
		at := slices.IndexFunc(sources, func(s config.Source) bool { return given.Path != "" && isAt(s.Name, given.Path) })
		switch {
		case given.File != nil:
			sources = append(sources, config.Source{File: given.File, Scope: given.Scope, Fault: loadFault(given.File, given.Scope), IsInline: true})
		case at >= 0 && detectByName(sources[at].Name) == "":
			sources[at].Scope = given.Scope
		case at >= 0:
			sources = append(sources, config.Source{File: sources[at].File, Scope: given.Scope, Fault: sources[at].Fault})
		default:
			extras.Unknown = append(extras.Unknown, rules.Entry{Text: "the settings in " + words.Code(given.Path) + ", which are not in the case", At: given.At})
		}
	}
	return config.LoadWith(sources, context, extras)
}

// isAt reports whether a document is the file at a path. Either may lack the folders above it.
func isAt(name, path string) bool {
	name = "/" + strings.TrimPrefix(extension.Slashed(name), "/")
	path = "/" + strings.TrimPrefix(extension.Slashed(path), "/")
	return strings.HasSuffix(name, path) || strings.HasSuffix(path, name)
}
