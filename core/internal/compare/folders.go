package compare

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/accepted"
	"github.com/permlens/permlens/core/internal/workspace"
)

// folders are two versions of a project, each as a case of its own in which a file has the same name.
type folders struct {
	before, after *workspace.Workspace
	// changed has the names of the files that differ. isNew and isGone tell those that only one version has.
	changed       []string
	isNew, isGone map[string]bool
}

// ErrNoFolders says that there is no project to review.
var ErrNoFolders = errors.New("the case does not have two versions of a folder")

// splitFolders takes a case with a baseline folder apart. A file outside both folders holds for both.
func splitFolders(w *workspace.Workspace, context doc.Context) (*folders, error) {
	if context.BaselineFolder == "" || context.Folder == "" {
		return nil, ErrNoFolders
	}
	var earlier, later []doc.Document
	for i, d := range w.Case().Documents {
		d.Kind = w.Documents()[i].Kind.ID
		inner, isEarlier := strings.CutPrefix(d.Name, context.BaselineFolder+"/")
		isOutside := !isInFolder(d.Name, context.Folder)
		switch {
		case isEarlier:
			d.Name = path.Join(context.Folder, inner)
			earlier = append(earlier, d)
		case w.Documents()[i].Kind.IsLog:
		case isOutside:
			earlier = append(earlier, d)
			later = append(later, d)
		default:
			later = append(later, d)
		}
	}
	f := &folders{isNew: map[string]bool{}, isGone: map[string]bool{}}
	earlier, later = f.pair(earlier, later)
	context = doc.Context{
		Mode: context.Mode, Cwd: context.Cwd, Home: context.Home, Folder: context.Folder, Sandbox: context.Sandbox,
		AllowedTools: context.AllowedTools, DisallowedTools: context.DisallowedTools,
	}
	var beforeErr, afterErr error
	f.before, beforeErr = workspace.Open(doc.Case{Documents: earlier, Context: context})
	f.after, afterErr = workspace.Open(doc.Case{Documents: later, Context: context})
	return f, errors.Join(beforeErr, afterErr)
}

func isInFolder(name, folder string) bool {
	if folder == "." {
		return !path.IsAbs(name) && !strings.HasPrefix(name, "~") && !strings.HasPrefix(name, "../")
	}
	return strings.HasPrefix(name, folder+"/")
}

// pair notes what differs, and gives a file that only one version has a blank twin in the other, where that means the same as none.
func (f *folders) pair(earlier, later []doc.Document) (withEarlierTwins, withLaterTwins []doc.Document) {
	earlierByName := map[string]doc.Document{}
	for _, d := range earlier {
		earlierByName[d.Name] = d
	}
	laterByName := map[string]doc.Document{}
	for _, d := range later {
		laterByName[d.Name] = d
		twin, exists := earlierByName[d.Name]
		if exists && twin.Kind == d.Kind && sameText(twin.Text, d.Text) {
			continue
		}
		f.changed = append(f.changed, d.Name)
		f.isNew[d.Name] = !exists
		if blank, hasBlank := blankTwin(d); !exists && hasBlank {
			earlier = append(earlier, blank)
		}
	}
	for _, d := range earlier {
		if _, exists := laterByName[d.Name]; exists {
			continue
		}
		f.changed = append(f.changed, d.Name)
		f.isGone[d.Name] = true
		if workspace.KindByID(d.Kind).OneJSONValue {
			d.Text = "{}"
			later = append(later, d)
		}
	}
	return earlier, later
}

func sameText(a, b string) bool {
	return strings.ReplaceAll(a, "\r\n", "\n") == strings.ReplaceAll(b, "\r\n", "\n")
}

func blankTwin(d doc.Document) (twin doc.Document, exists bool) {
	kind := workspace.KindByID(d.Kind)
	switch {
	case kind.Blank != nil:
		d.Text = kind.Blank(doc.Read(d))
	case kind.OneJSONValue:
		d.Text = "{}"
	default:
		return d, false
	}
	return d, true
}

// fingerprint stands for some files before and after. The layout of JSON does not count.
func (f *folders) fingerprint(names []string) string {
	var parts []string
	for _, name := range slices.Sorted(slices.Values(names)) {
		parts = append(parts, f.inner(name), contentOf(f.before.Find(name)), contentOf(f.after.Find(name)))
	}
	return accepted.Fingerprint(parts...)
}

// inner returns a file's path within the folder.
func (f *folders) inner(name string) string {
	return strings.TrimPrefix(name, cmp.Or(f.after.Case().Context.Folder, ".")+"/")
}

func contentOf(d *workspace.Document) string {
	switch {
	case d == nil:
		return ""
	case d.Syntax == doc.SyntaxJSON && d.IsSound():
		return d.Root().JSON()
	}
	return d.Text
}
