package core

import (
	"cmp"
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// maxOpenScopes bounds the documents without a known scope beside the two versions, as every combination is tried.
const maxOpenScopes = 2

// withoutAssumptions lets `same` and `narrower` stand only if they hold in each scope and folder that the case leaves open.
func (w *Workspace) withoutAssumptions(access review.Access, v *versions, assumed *revision) review.Access {
	if access.Summary.MayWiden() {
		return access
	}
	base := v.withoutLogs(assumed)
	var open []int
	for i, other := range base.rest.Documents {
		if d, _ := w.document(other.File.Name); v.isScopeOpen(d) {
			open = append(open, i)
		}
	}
	if len(open) > maxOpenScopes {
		return reviewer.Undecided(access, "the case does not tell the scope of "+words.Count(len(open), "other document")+
			", and no more than "+words.Number(maxOpenScopes)+" are tried in every scope")
	}

	folders := assumed.after.OtherFolders(assumed.before)
	for n, scoped := range base.inEachScope(open) {
		if n == 0 && folders == nil {
			continue // That is the case as it stands.
		}
		for _, reading := range scoped.readings(folders) {
			access = reviewer.Recheck(access, reading)
			if access.Summary.MayWiden() {
				return access
			}
		}
	}
	return access
}

// withoutLogs returns the versions among only the documents that a comparison reads, in the folder that the others tell.
func (v *versions) withoutLogs(assumed *revision) versions {
	lean := *v
	lean.rest.Documents = slices.DeleteFunc(slices.Clone(v.rest.Documents), func(d model.Document) bool {
		kind := kindByID(d.Kind)
		return !kind.IsPolicy && !kind.BearsOnAccess
	})
	if settler, can := assumed.analyses[1].(model.Settler); can {
		lean.rest.Context = settler.Settled()
		lean.rest.Context.Cwd = cmp.Or(lean.rest.Context.Cwd, settler.ToldFolder())
	}
	return lean
}

// isScopeOpen reports whether neither the case nor a document's name tells its scope.
func (v *versions) isScopeOpen(d *document) bool {
	if d.kind.ScopeOf == nil {
		return false
	}
	return !d.isScopeGiven && d.scope == d.kind.ScopeOf("") && v.platform.DetectByName(d.Name) != d.kind.ID
}

// haveOpenScope reports whether neither version tells the scope of both. One without a kind of its own tells nothing.
func (v *versions) haveOpenScope() bool {
	isOpen := func(d *document) bool { return d.kind.ScopeOf == nil || v.isScopeOpen(d) }
	return v.kind.ScopeOf != nil && isOpen(v.old) && isOpen(v.changed)
}

// scopedVersions are versions with a choice for each scope that is open.
type scopedVersions struct {
	versions
	// choices names those that differ from what was assumed, as in "as user settings".
	choices []string
}

var everyScope = []doc.Scope{doc.ScopeUser, doc.ScopeManaged, doc.ScopeLocal, doc.ScopeProject, doc.ScopeFlag}

// inEachScope returns every combination of the open scopes, the assumed one first. open has the positions of other documents.
func (v *versions) inEachScope(open []int) []scopedVersions {
	all := []scopedVersions{{versions: *v}}
	if v.haveOpenScope() {
		// In the flag scope a path starts at the file's own folder, so a rule would differ from its copy in another.
		isOneFolder := path.Dir(v.old.Name) == path.Dir(v.changed.Name)
		for _, scope := range everyScope {
			if scope != v.scopes[1] && (scope != doc.ScopeFlag || isOneFolder) {
				scoped := scopedVersions{*v, []string{"as " + string(scope) + " settings"}}
				scoped.scopes = [2]doc.Scope{scope, scope}
				all = append(all, scoped)
			}
		}
	}
	for _, i := range open {
		for _, earlier := range slices.Clone(all) {
			for _, scope := range everyScope {
				if scope != earlier.rest.Documents[i].Scope {
					all = append(all, earlier.withScope(i, scope))
				}
			}
		}
	}
	return all
}

func (s scopedVersions) withScope(position int, scope doc.Scope) scopedVersions {
	s.rest.Documents = slices.Clone(s.rest.Documents)
	s.rest.Documents[position].Scope = scope
	choice := "with " + words.Code(s.rest.Documents[position].File.Name) + " as " + string(scope) + " settings"
	s.choices = append(slices.Clip(s.choices), choice)
	return s
}

// readings returns the two policies in each of some folders, or in the case's own if there are none.
func (s scopedVersions) readings(folders []model.Folders) (readings []reviewer.Reading) {
	if folders == nil {
		folders = []model.Folders{{}}
	}
	for _, chosen := range folders {
		placed := s.versions
		placed.rest.Context.Cwd = cmp.Or(chosen.Cwd, placed.rest.Context.Cwd)
		placed.rest.Context.Home = cmp.Or(chosen.Home, placed.rest.Context.Home)
		r, _ := placed.analyze() // The same documents and mode were analysed before.
		reading := reviewer.Reading{Before: r.before, After: r.after}
		switch {
		case s.choices != nil:
			reading.Open = "the scope"
			reading.When = words.And(s.choices)
		case chosen.Cwd != "" && chosen.Home != "":
			reading.Open = "the working directory or the home folder"
			reading.When = "in " + words.Code(chosen.Cwd)
		case chosen.Cwd != "":
			reading.Open = "the working directory"
			reading.When = "in " + words.Code(chosen.Cwd)
		default:
			reading.Open = "the home folder"
			reading.When = "with the home folder " + words.Code(chosen.Home)
		}
		readings = append(readings, reading)
	}
	return readings
}
