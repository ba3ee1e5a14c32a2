package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
)

// nest gives each project its parent, and puts the outer ones first.
func nest(projects []*Project) []*Project {
	for _, project := range projects {
		for _, outer := range projects {
			_, isInside := relativeTo(outer.Root, project.Root)
			isNearer := project.Parent == nil || depth(outer.Root) > depth(project.Parent.Root)
			if outer != project && isInside && isNearer {
				project.Parent = outer
			}
		}
	}
	slices.SortStableFunc(projects, func(a, b *Project) int { return a.ancestors() - b.ancestors() })
	return projects
}

func (p *Project) ancestors() int {
	if p.Parent == nil {
		return 0
	}
	return 1 + p.Parent.ancestors()
}

func (p *Project) outermost() *Project {
	if p.Parent == nil {
		return p
	}
	return p.Parent.outermost()
}

func depth(root string) int {
	if root == "." {
		return 0
	}
	return 1 + strings.Count(root, "/")
}

// relativeTo returns a folder's path within another, if it lies in it.
func relativeTo(outer, inner string) (relative string, isInside bool) {
	if outer == "." {
		leadsOut := inner == ".." || strings.HasPrefix(inner, "../")
		return inner, !isAbsolute(inner) && !leadsOut
	}
	return paths.Within(paths.Posix(outer), paths.Posix(inner))
}

// place gives each project its working directory. The context tells that of one project, and so those around it.
func place(projects []*Project, cwd string) {
	if cwd == "" {
		return
	}
	started := StartedIn(projects, slashed(cwd))
	for _, project := range projects {
		top := project.outermost()
		inner, _ := relativeTo(top.Root, project.Root)
		switch {
		case project == started:
			project.Cwd = cwd
			project.holdsCwd = true
		case started != nil && isAbsolute(project.Root):
			// Its files' names tell the folder.
		case started != nil && !isAbsolute(started.Root):
			project.Cwd = path.Join(strings.TrimSuffix(slashed(cwd), started.Root), project.Root)
		case project == top:
			project.Cwd = cwd
		default:
			project.Cwd = path.Join(slashed(cwd), inner)
		}
	}
}

// StartedIn returns the innermost project whose folder is a working directory or holds it, or nil.
// A relative folder is known by the end of the working directory's path.
func StartedIn(projects []*Project, cwd string) *Project {
	var found *Project
	for _, project := range projects {
		_, isInside := relativeTo(project.Root, cwd)
		isThere := strings.HasSuffix(cwd, "/"+project.Root) || (isAbsolute(project.Root) && isInside)
		if isThere && project.Root != "" && (found == nil || depth(project.Root) > depth(found.Root)) {
			found = project
		}
	}
	return found
}

// Default returns the project that the context's working directory is in, or else the first.
func Default(projects []*Project) *Project {
	return projects[max(0, slices.IndexFunc(projects, func(p *Project) bool { return p.holdsCwd }))]
}

// Owning returns the project whose own file has a name, or nil.
func Owning(projects []*Project, name string) *Project {
	for _, project := range projects {
		if slices.ContainsFunc(project.own, func(d model.Document) bool { return d.Name == name }) {
			return project
		}
	}
	return nil
}
