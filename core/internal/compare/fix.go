package compare

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// TryFix returns the case with a fix applied, unless the access diff finds a call that would then get more.
// So a broken file is left alone if loading it would put allow rules in force.
func TryFix(w *workspace.Workspace, fix finding.Fix) (fixed *workspace.Workspace, isSafe bool) {
	subject := w.Case()
	at := slices.IndexFunc(subject.Documents, func(d doc.Document) bool { return d.Name == fix.Edits[0].File })
	isOfOneFile := !slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return e.File != fix.Edits[0].File })
	if at < 0 || !isOfOneFile {
		return nil, false
	}
	old := w.Documents()[at]
	subject.Documents = slices.Clone(subject.Documents)
	subject.Documents[at].Text = fix.Apply(old.Text)
	fixed, err := w.Reopen(subject)
	if err != nil {
		return nil, false
	}
	before := doc.Document{Name: old.Name + ".before", Kind: old.Kind.ID, Scope: old.Scope, Text: old.Text}
	after := doc.Document{Name: old.Name, Kind: old.Kind.ID, Scope: old.Scope, Text: subject.Documents[at].Text}
	both, err := workspace.Open(doc.Case{Documents: []doc.Document{before, after}, Context: doc.Context{Cwd: subject.Context.Cwd, Home: subject.Context.Home}})
	if err != nil {
		return nil, false
	}
	reviewed, err := Review(both, doc.Selection{Document: before.Name}, doc.Selection{Document: after.Name})
	return fixed, err == nil && (reviewed.Access == nil || !mayWiden(*reviewed.Access, fixed, fixed.Documents()[at]))
}

// mayWiden leaves no doubt open, but for a file that is still broken, and so gives as little as before.
func mayWiden(access review.Access, fixed *workspace.Workspace, d *workspace.Document) bool {
	isStillBroken := fixed.Unread()[d.Name] != "" && access.Summary == review.Unknown
	return access.Summary.MayWiden() && !isStillBroken
}
