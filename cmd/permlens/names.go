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
	shortenNames(&subject)
	return subject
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
		length := 1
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
