package compare

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// Tidy finds the allow rules of a document that can go, and offers their removal only if the access diff shows that nothing widens.
func Tidy(w *workspace.Workspace, name string) (review.Tidied, error) {
	tidied, err := findRemovals(w, name)
	if err != nil || tidied.Fix == nil {
		return tidied, err
	}
	d := w.Find(name)
	if err := checkNothingWidens(d, tidied.Fix.Apply(d.Text), w.Case().Context); err != nil {
		return review.Tidied{}, err
	}
	tidied.Headline += " The access diff shows that nothing widens."
	return tidied, nil
}

// PreviewTidy leaves out the proof, which takes most of the time, and so the fix too.
func PreviewTidy(w *workspace.Workspace, name string) (review.Tidied, error) {
	tidied, err := findRemovals(w, name)
	tidied.Fix = nil
	return tidied, err
}

func findRemovals(w *workspace.Workspace, name string) (review.Tidied, error) {
	d, err := w.Document(name)
	if err != nil {
		return review.Tidied{}, err
	}
	if d.Kind.Platform == nil || w.IsEarlier(name) {
		return review.Tidied{}, model.ErrNothingToTidy
	}
	tidied, err := workspace.SetupWith(name, w.SetupsOf(d.Kind.Platform)).Tidy(d.File)
	if err != nil {
		return review.Tidied{}, err
	}
	if tidied.Fix == nil {
		tidied.Headline = "No allow rule of " + words.Code(name) + " was found to be covered, repeated or dead."
		return tidied, nil
	}
	var counts []string
	for _, cause := range []review.Cause{review.Covered, review.Repeated, review.Dead} {
		others := slices.DeleteFunc(slices.Clone(tidied.Removed), func(r review.Removal) bool { return r.Cause != cause })
		if len(others) > 0 {
			counts = append(counts, words.Number(len(others))+" "+string(cause))
		}
	}
	tidied.Headline = fmt.Sprintf("%s of %s can go: %s.",
		words.Number(len(tidied.Removed)), words.Count(d.Root().Get("permissions", "allow").Len(), "allow rule"), words.And(counts))
	return tidied, nil
}

func checkNothingWidens(d *workspace.Document, text string, context doc.Context) error {
	before := doc.Document{Name: "before/" + d.Name, Kind: d.Kind.ID, Scope: d.Scope, Text: d.Text}
	after := doc.Document{Name: d.Name, Kind: d.Kind.ID, Scope: d.Scope, Text: text}
	if d.Scope == doc.ScopeFlag {
		before.Name = d.Name + ".before" // In that scope, a path starts at the file's own folder.
	}
	both, err := workspace.Open(doc.Case{Documents: []doc.Document{before, after}, Context: doc.Context{Cwd: context.Cwd, Home: context.Home}})
	if err != nil {
		return err
	}
	reviewed, err := Review(both, doc.Selection{Document: before.Name}, doc.Selection{Document: after.Name})
	if err == nil && reviewed.Access.Summary.MayWiden() {
		return fmt.Errorf("nothing was removed, as the access diff cannot show that nothing would widen. %s", reviewed.Access.Headline)
	}
	return err
}
