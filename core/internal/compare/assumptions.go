package compare

import (
	"cmp"
	"path"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// maxOpenScopes bounds the documents without a known scope beside the two versions, as every combination is tried.
const maxOpenScopes = 2

// withoutAssumptions lets `same` and `narrower` stand only if they hold in each scope and folder that the case leaves open.
func (c *change) withoutAssumptions(w *workspace.Workspace, access review.Access, before, after version) review.Access {
	if access.Summary.MayWiden() {
		return access
	}
	base := c.withoutLogs(after.PlacedContext())
	var open []int
	for i, other := range base.rest.Documents {
		if isScopeOpen(w.Find(other.Name)) {
			open = append(open, i)
		}
	}
	if len(open) > maxOpenScopes {
		return reviewer.Undecided(access, "the case does not tell the scope of "+words.Count(len(open), "other document")+
			", and no more than "+words.Number(maxOpenScopes)+" are tried in every scope")
	}
	folders := after.policy.OtherFolders(before.policy)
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

// withoutLogs returns the change among only the documents that a review reads, in the context that all of them tell.
func (c *change) withoutLogs(context doc.Context) change {
	lean := *c
	lean.rest.Context = context
	lean.rest.Documents = slices.DeleteFunc(slices.Clone(c.rest.Documents), func(d model.Document) bool {
		kind := workspace.KindByID(d.Kind)
		return !kind.IsPolicy && !kind.BearsOnAccess
	})
	return lean
}

// isScopeOpen reports whether neither the case nor a document's name tells its scope.
func isScopeOpen(d *workspace.Document) bool {
	if d.Kind.ScopeOf == nil || d.IsScopeGiven {
		return false
	}
	return d.Scope == d.Kind.ScopeOf("") && d.Kind.Platform.Claims(d.Name) != d.Kind.ID
}

// hasOpenScope reports whether neither version tells the scope of both. One without a kind of its own tells nothing.
func (c *change) hasOpenScope() bool {
	isOpen := func(d *workspace.Document) bool { return d.Kind.ScopeOf == nil || isScopeOpen(d) }
	return c.kind.ScopeOf != nil && isOpen(c.before) && isOpen(c.after)
}

// A scopedChange has a choice for each scope that is open.
type scopedChange struct {
	change
	// choices names those that differ from what was assumed, as in "as user settings".
	choices []string
}

var everyScope = []doc.Scope{doc.ScopeUser, doc.ScopeManaged, doc.ScopeLocal, doc.ScopeProject, doc.ScopeFlag}

// inEachScope returns every combination of the open scopes, the assumed one first. open has the positions of other documents.
func (c *change) inEachScope(open []int) []scopedChange {
	all := []scopedChange{{change: *c}}
	// In the flag scope a path starts at the file's own folder, so a rule would differ from its copy in another.
	isOneFolder := path.Dir(c.before.Name) == path.Dir(c.after.Name)
	for _, scope := range everyScope {
		isPossible := c.hasOpenScope() && (scope != doc.ScopeFlag || isOneFolder)
		if isPossible && scope != c.scopeAfter {
			scoped := scopedChange{*c, []string{"as " + string(scope) + " settings"}}
			scoped.scopeBefore = scope
			scoped.scopeAfter = scope
			all = append(all, scoped)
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

func (s scopedChange) withScope(position int, scope doc.Scope) scopedChange {
	s.rest.Documents = slices.Clone(s.rest.Documents)
	s.rest.Documents[position].Scope = scope
	choice := "with " + words.Code(s.rest.Documents[position].Name) + " as " + string(scope) + " settings"
	s.choices = append(slices.Clip(s.choices), choice)
	return s
}

// readings returns the two policies in each of some folders, or in the case's own if there are none.
func (s scopedChange) readings(folders []model.Folders) (readings []reviewer.Reading) {
	if folders == nil {
		folders = []model.Folders{{}}
	}
	for _, chosen := range folders {
		placed := s.change
		placed.rest.Context.Cwd = cmp.Or(chosen.Cwd, placed.rest.Context.Cwd)
		placed.rest.Context.Home = cmp.Or(chosen.Home, placed.rest.Context.Home)
		before, after, _, _ := placed.load() // The same documents and mode have loaded before.
		reading := reviewer.Reading{Before: before.policy, After: after.policy}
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
