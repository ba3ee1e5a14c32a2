package workspace

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/accepted"
)

// Findings is all that is wrong with a case.
type Findings struct {
	// OfDocuments has a list for each document of the case, in reading order.
	OfDocuments [][]finding.Finding
	// OfFlags has a list for each flag with a finding. Their file is the flag's name.
	OfFlags [][]finding.Finding
}

// All returns the findings in one list, which is not nil.
func (f Findings) All() []finding.Finding {
	return append([]finding.Finding{}, slices.Concat(slices.Concat(f.OfDocuments, f.OfFlags)...)...)
}

// Findings validates every document, and lints the setups.
func (w *Workspace) Findings() Findings {
	var found Findings
	linted := w.lint()
	reasons := w.Accepted()
	for _, d := range w.documents {
		findings := slices.Concat(d.Findings, w.Validate(d).Findings, linted[d.Name])
		if w.IsEarlier(d.Name) && d.Name != w.subject.Context.Baseline {
			findings = nil // Nobody can mend an earlier version of a folder.
		}
		finding.Sort(findings)
		w.fingerprint(d, findings, reasons)
		found.OfDocuments = append(found.OfDocuments, findings)
		delete(linted, d.Name)
	}
	for _, flag := range slices.Sorted(maps.Keys(linted)) {
		found.OfFlags = append(found.OfFlags, linted[flag])
	}
	return found
}

// Accepted returns the reason for each fingerprint that the project accepts.
func (w *Workspace) Accepted() map[string]string {
	reasons := map[string]string{}
	for _, d := range w.documents {
		if d.Kind.ID == doc.KindAccepted && !w.IsEarlier(d.Name) {
			maps.Copy(reasons, accepted.Reasons(d.File))
		}
	}
	return reasons
}

// fingerprint ties each finding to its code, its file within the folder, and the text of all its places.
func (w *Workspace) fingerprint(d *Document, findings []finding.Finding, reasons map[string]string) {
	if d.Kind.IsLog {
		return
	}
	name := path.Clean(strings.TrimPrefix(d.Name, w.subject.Context.Folder+"/"))
	textAt := func(at finding.Place) string {
		if at.File != d.Name || at.End > len(d.Text) {
			return ""
		}
		return d.Text[at.Start:at.End]
	}
	seen := map[string]int{}
	for i, f := range findings {
		parts := []string{f.Code, name, textAt(f.Place)}
		for _, note := range f.Related {
			parts = append(parts, textAt(note.Place))
		}
		seen[accepted.Fingerprint(parts...)]++
		findings[i].Fingerprint = accepted.Fingerprint(append(parts, strconv.Itoa(seen[accepted.Fingerprint(parts...)]))...)
		findings[i].Accepted = reasons[findings[i].Fingerprint]
	}
}

// lint returns the setups' findings by document. There are none beside a schema of the user's,
// as that asks a question about shape alone.
func (w *Workspace) lint() map[string][]finding.Finding {
	byDocument := map[string][]finding.Finding{}
	if w.Find(w.subject.View.Schema) != nil {
		return byDocument
	}
	// A file that several setups read is linted with each, and what they agree on is told once.
	type identity struct {
		finding.Place
		code string
	}
	foundBy := map[identity]int{}
	for i, setup := range w.Setups() {
		for _, f := range setup.Findings() {
			first, isKnown := foundBy[identity{f.Place, f.Code}]
			if isKnown && first != i {
				continue
			}
			foundBy[identity{f.Place, f.Code}] = i
			byDocument[f.File] = append(byDocument[f.File], f)
		}
	}
	return byDocument
}
