package workspace

import (
	"maps"
	"slices"

	"github.com/permlens/permlens/core/finding"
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
	for _, d := range w.documents {
		findings := slices.Concat(d.Findings, w.Validate(d).Findings, linted[d.Name])
		finding.Sort(findings)
		found.OfDocuments = append(found.OfDocuments, findings)
		delete(linted, d.Name)
	}
	for _, flag := range slices.Sorted(maps.Keys(linted)) {
		found.OfFlags = append(found.OfFlags, linted[flag])
	}
	return found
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
