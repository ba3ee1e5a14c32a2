// Package layout tells from the names of files which projects they belong to.
package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/extension"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
)

// Project is a folder that a session can start in, and the files that such a session reads.
type Project struct {
	// Root is the folder as the files' names give it, or "" if none does.
	Root string
	// Cwd is the working directory of its sessions, or "" if the context does not tell.
	Cwd string
	// Parent is the nearest project whose folder holds this one, or nil.
	Parent *Project

	own      []model.Document
	reads    map[*doc.File]bool
	holdsCwd bool
}

// Reads reports whether a session in the project reads a file.
func (p *Project) Reads(f *doc.File) bool { return p.reads[f] }

// Add gives the project a file that is no other project's.
func (p *Project) Add(d model.Document) {
	p.own = append(p.own, d)
	p.reads[d.File] = true
}

// OwnDocument names a file that is no other project's, or is "".
func (p *Project) OwnDocument() string {
	if len(p.own) == 0 {
		return ""
	}
	return p.own[0].Name
}

// Projects returns at least one project, each before those within it. Logs and records are in none yet.
func Projects(documents []model.Document, context doc.Context) []*Project {
	roots := rootsOf(documents, context)
	byRoot := map[string]*Project{}
	var projects []*Project
	var shared []*doc.File
	if context.Folder != "" {
		byRoot[context.Folder] = &Project{Root: context.Folder, reads: map[*doc.File]bool{}}
		projects = append(projects, byRoot[context.Folder])
	}
	for _, d := range documents {
		root, isPlaced := roots[d.File]
		switch {
		case d.Kind == doc.KindCalls, d.Kind == doc.KindWorkflow:
		case !isPlaced:
			shared = append(shared, d.File)
		default:
			if byRoot[root] == nil {
				byRoot[root] = &Project{Root: root, reads: map[*doc.File]bool{}}
				projects = append(projects, byRoot[root])
			}
			byRoot[root].Add(d)
		}
	}
	if projects == nil {
		projects = []*Project{{reads: map[*doc.File]bool{}}}
	}
	for _, project := range projects {
		for _, f := range shared {
			project.reads[f] = true
		}
	}
	projects = nest(projects)
	for _, project := range projects {
		project.inherit()
	}
	place(projects, context.Cwd)
	return projects
}

// inherit gives a project the skills and subagents of those around it. Settings are not handed down.
func (p *Project) inherit() {
	for outer := p.Parent; outer != nil; outer = outer.Parent {
		for _, d := range outer.own {
			if d.Kind == doc.KindSkill || d.Kind == doc.KindSubagent {
				p.reads[d.File] = true
			}
		}
	}
}

// Borrows reports whether a file is there only because a project around this one has it.
func (p *Project) Borrows(f *doc.File) bool { return p.Parent != nil && p.Parent.reads[f] }

// rootsOf returns the project folder of each file that has one.
func rootsOf(documents []model.Document, context doc.Context) map[*doc.File]string {
	roots := map[*doc.File]string{}
	isRoot := map[string]bool{}
	library := extension.Read(documents)
	for _, d := range documents {
		// A plugin can be turned on in any project.
		if root, isPlaced := rootOf(d, context); isPlaced && library.PluginOf(d.Name) == nil {
			roots[d.File] = root
			isRoot[root] = true
		}
	}
	// Copies under any name stay with the project settings that they are kept beside.
	for _, d := range documents {
		_, isPlaced := roots[d.File]
		canBeProjects := (d.Scope == doc.ScopeLocal || d.Kind == doc.KindMCP) && library.PluginOf(d.Name) == nil
		folder := path.Dir(slashed(d.Name))
		if !isPlaced && canBeProjects && folder != "." && isRoot[folder] && !isUsersOwn(d, context) {
			roots[d.File] = folder
		}
	}
	if context.Folder == "" {
		joinUnplaced(roots, documents)
	}
	return roots
}

func rootOf(d model.Document, context doc.Context) (root string, isPlaced bool) {
	name := slashed(d.Name)
	switch d.Kind {
	case doc.KindSkill, doc.KindSubagent, doc.KindOutsideLink:
		root, isPlaced = folderAbove(name, ".claude")
		return root, isPlaced && (d.Scope == doc.ScopeProject || d.Scope == "")
	case doc.KindCI:
		return folderAbove(name, ".github")
	}
	folder := path.Dir(name)
	isInClaudeFolder := path.Base(folder) == ".claude"
	isProjects := d.Scope == doc.ScopeProject || d.Scope == doc.ScopeLocal || path.Base(name) == ".mcp.json"
	switch {
	case !isProjects, isUsersOwn(d, context):
		return "", false
	case isInClaudeFolder:
		return path.Dir(folder), true
	}
	// A session reads one file of project settings, so those of two folders are two projects'.
	return folder, d.Scope != doc.ScopeLocal
}

// folderAbove returns the folder that holds the last step of a path with some name.
func folderAbove(name, step string) (folder string, found bool) {
	at := strings.LastIndex("/"+name+"/", "/"+step+"/")
	return path.Clean(name[:max(0, at)]), at >= 0
}

// isUsersOwn tells a file in the home folder that is not the settings of a project there.
func isUsersOwn(d model.Document, context doc.Context) bool {
	folder := strings.TrimSuffix(path.Dir(paths.Posix(slashed(d.Name))), "/.claude")
	isHome := folder == "~" || folder == config.HomeOf(folder) || folder == paths.Posix(context.Home)
	isOfEveryProject := path.Base(slashed(d.Name)) == ".claude.json" || path.Base(slashed(d.Name)) == "managed-mcp.json"
	return isOfEveryProject || (isHome && d.Scope != doc.ScopeProject)
}

// joinUnplaced takes files whose names tell no folder, as pasted ones, for those of the other projects.
// They stay a project of their own if they have settings of a scope that another has too.
func joinUnplaced(roots map[*doc.File]string, documents []model.Document) {
	var unplaced []model.Document
	isTaken := map[doc.Scope]bool{}
	otherRoots := map[string]bool{}
	for _, d := range documents {
		switch root, isPlaced := roots[d.File]; {
		case root == ".":
			unplaced = append(unplaced, d)
		case isPlaced:
			isTaken[d.Scope] = isTaken[d.Scope] || d.Kind == doc.KindSettings || d.Kind == doc.KindMCP
			otherRoots[root] = true
		}
	}
	isOwnProject := slices.ContainsFunc(unplaced, func(d model.Document) bool {
		isInClaudeFolder := strings.HasPrefix(slashed(d.Name), ".claude/")
		return isInClaudeFolder && (isTaken[d.Scope] || hasRelativeRoot(otherRoots))
	})
	if isOwnProject || len(otherRoots) == 0 {
		return
	}
	for _, d := range unplaced {
		delete(roots, d.File)
	}
}

func hasRelativeRoot(roots map[string]bool) bool {
	for root := range roots {
		if !isAbsolute(root) {
			return true
		}
	}
	return false
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func isAbsolute(folder string) bool {
	return path.IsAbs(paths.Posix(folder)) || strings.HasPrefix(folder, "~")
}
