package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/accepted"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
)

// The limits of an opened folder.
const (
	// MaxFolderFiles bounds the files whose names are looked at, and MaxFoundFiles those that are read.
	MaxFolderFiles = 500_000
	MaxFoundFiles  = 5_000
)

// SkippedFolders are never entered. They hold other people's code, or copies of the project.
var SkippedFolders = strings.Fields(".git .hg .svn node_modules .venv venv site-packages __pycache__ .tox .terraform")

// skippedPaths are skipped too: Claude Code keeps a copy of the project for each worktree there.
var skippedPaths = []string{"/.claude/worktrees/"}

// IsSkipped reports whether a path within an opened folder lies in a folder that is never entered.
func IsSkipped(inner string) bool {
	enclosed := "/" + inner
	isIn := func(folder string) bool { return strings.Contains(enclosed, "/"+folder+"/") }
	isAt := func(skipped string) bool { return strings.Contains(enclosed, skipped) }
	return slices.ContainsFunc(SkippedFolders, isIn) || slices.ContainsFunc(skippedPaths, isAt)
}

// Find picks the files of a folder that may be read, from the names of all. Those start with the folder's own, unless that is ".".
// The documents have no text yet, and a kind only where their names alone would not tell it later.
func Find(folder string, names []string) ([]doc.Document, error) {
	if len(names) > MaxFolderFiles {
		return nil, fmt.Errorf("%s has over %s: open a folder within it", words.Code(folder), words.Count(MaxFolderFiles, "file"))
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return IsSkipped(strings.TrimPrefix(name, folder+"/")) })
	kinds := map[string]doc.Kind{}
	for _, p := range Platforms {
		for name, kind := range p.Finds(folder, names) {
			if p.Claims(name) == kind {
				kind = ""
			}
			kinds[name] = max(kinds[name], kind)
		}
	}
	if list := path.Join(folder, accepted.FileName); slices.Contains(names, list) {
		kinds[list] = doc.KindAccepted
	}
	if len(kinds) > MaxFoundFiles {
		return nil, fmt.Errorf("%s has %s to read, and the limit is %s: open a folder within it", words.Code(folder), words.Count(len(kinds), "file"), words.Number(MaxFoundFiles))
	}
	var found []doc.Document
	for _, name := range slices.SortedFunc(maps.Keys(kinds), outerFirst) {
		found = append(found, doc.Document{Name: name, Kind: kinds[name]})
	}
	return found, nil
}

// outerFirst puts settings before all else, and those of a project before those of the projects within it.
func outerFirst(a, b string) int {
	rank := func(name string) int {
		if strings.Contains(name, ".claude/settings") {
			return strings.Count(name, "/")
		}
		return math.MaxInt
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), strings.Compare(a, b))
}

// IsWorthKeeping reports whether a file that [Find] picked is a platform's, unlike a workflow that only runs tests.
// The start of a long log is enough to tell.
func IsWorthKeeping(d doc.Document) bool {
	const enough = 1 << 20
	if end := strings.LastIndexByte(d.Text[:min(len(d.Text), enough)], '\n'); len(d.Text) > enough && strings.HasSuffix(d.Name, ".jsonl") && end > 0 {
		d.Text = d.Text[:end]
	}
	return d.Kind != "" || KindByID(DetectKind(doc.Read(d))).Platform != nil
}

// NotLookedAt says in a sentence what bears on a setup of an opened folder and lies outside it, or returns "".
func NotLookedAt(setup *model.Setup) string {
	if setup.Context.Folder == "" || setup.NotLookedAt == nil {
		return ""
	}
	return "Not looked at: " + strings.Join(setup.NotLookedAt, "; ") + "."
}

// Unread says, by a document's name, why no setup loads it. The others have no entry.
func (w *Workspace) Unread() map[string]string {
	causes := map[string]string{}
	loads := map[string]bool{}
	for _, setup := range w.Setups() {
		if setup.Caller != nil {
			continue
		}
		for _, source := range setup.Sources {
			loads[source.Name] = loads[source.Name] || source.Loads()
			causes[source.Name] = cmp.Or(source.Unread, "it has an error")
		}
	}
	maps.DeleteFunc(causes, func(name, _ string) bool { return loads[name] })
	return causes
}

// Scripts says, by the name of each file that a hook's command may name, which hook that is.
func (w *Workspace) Scripts() map[string]string {
	callers := map[string]string{}
	for _, setup := range w.Setups() {
		for _, script := range setup.Scripts() {
			callers[script.Name] = cmp.Or(callers[script.Name], script.Caller)
		}
	}
	return callers
}
