package main

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// withoutFolders returns a workspace's case with short names. A kind or scope that a path told outlives the path.
func withoutFolders(subject doc.Case, workspace *core.Workspace) doc.Case {
	subject.Documents = slices.Clone(subject.Documents)
	for i, d := range workspace.Documents() {
		if d.Scope != "" {
			subject.Documents[i].Kind = d.Kind
		}
		if d.Scope != doc.ScopeProject {
			subject.Documents[i].Scope = d.Scope
		}
	}
	if subject.Context.Folder != "" {
		leaveFolder(&subject)
	} else {
		shortenNames(&subject)
	}
	return subject
}

// leaveFolder names the documents of an opened folder by their paths within it, and any other by the end of its path.
func leaveFolder(subject *doc.Case) {
	for _, d := range slices.Clone(subject.Documents) {
		name, isInside := strings.CutPrefix(d.Name, subject.Context.Folder+"/")
		isOutside := (!isInside && subject.Context.Folder != ".") || path.IsAbs(name)
		if isOutside && !strings.HasPrefix(name, "~/") && !strings.HasPrefix(name, earlierFolder+"/") {
			steps := strings.Split(name, "/")
			name = path.Join("../other", path.Join(steps[max(0, len(steps)-max(2, stepsThatTell(steps))):]...))
		}
		subject.Rename(d.Name, name)
	}
	subject.Context.Folder = "."
}

// stepsThatTell counts the last steps of a path that give a skill, a subagent or a workflow its name and its kind.
func stepsThatTell(steps []string) int {
	for i, step := range slices.Backward(steps[:max(0, len(steps)-2)]) {
		if step == ".claude" || step == ".github" {
			return len(steps) - i
		}
	}
	return 1
}

// shortenNames leaves each document as little of its path as tells it from the others,
// so that what is passed on does not show the user's folders.
func shortenNames(subject *doc.Case) {
	var paths [][]string
	for _, d := range subject.Documents {
		steps := strings.Split(path.Clean(d.Name), "/")
		paths = append(paths, slices.DeleteFunc(steps, func(step string) bool { return step == "" || step == ".." }))
	}
	tail := func(steps []string, length int) string { return path.Join(steps[max(0, len(steps)-length):]...) }
	for i, steps := range paths {
		length := stepsThatTell(steps)
		for j, other := range paths {
			for j != i && length < len(steps) && tail(other, length) == tail(steps, length) {
				length++
			}
		}
		long, short := subject.Documents[i].Name, tail(steps, length)
		for slices.ContainsFunc(subject.Documents[:i], func(d doc.Document) bool { return d.Name == short }) {
			short = path.Join("other", short)
		}
		subject.Rename(long, short)
	}
}
