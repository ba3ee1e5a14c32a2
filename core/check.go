package core

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// CheckReport is all that is wrong with a case.
type CheckReport struct {
	// Headline is the answer in one sentence.
	Headline  string           `json:"headline"`
	Documents []DocumentReport `json:"documents"`
	// Findings are in the order of the documents, and in reading order within each.
	Findings []finding.Finding `json:"findings"`
	// Notes say what bears on an opened folder and was not looked at.
	Notes []string `json:"notes,omitempty"`
}

// DocumentReport says how a document was understood.
type DocumentReport struct {
	Name string   `json:"name"`
	Kind doc.Kind `json:"kind"`
	// Detected is what Kind would be without an override.
	Detected doc.Kind   `json:"detected"`
	Scope    doc.Scope  `json:"scope,omitempty"`
	Syntax   doc.Syntax `json:"syntax"`
	Size     int        `json:"size"`
	Records  int        `json:"records"`
	// IsLog says that the document is a list of records.
	IsLog bool `json:"isLog"`
	// Schema names the schema that the document was validated against, if any.
	Schema  string `json:"schema,omitempty"`
	Summary string `json:"summary"`
	// Unread says in a clause why the platform does not load it, or is "".
	Unread string `json:"unread,omitempty"`
}

// Documents says how each document was understood. It validates nothing, so it leaves
// Schema and Summary empty.
func (w *Workspace) Documents() []DocumentReport {
	reports := []DocumentReport{}
	for _, d := range w.opened().Documents() {
		reports = append(reports, DocumentReport{
			Name: d.Name, Kind: d.Kind.ID, Detected: d.Detected, Scope: d.Scope, Syntax: d.Syntax,
			Size: len(d.Text), Records: len(d.Records), IsLog: d.IsList(),
		})
	}
	return reports
}

// Check reads and validates every document: against the document that the case's view names
// as its schema, or else against the built-in schema of the document's kind.
// With the built-in schemas, it also lints the policies and logs together.
func (w *Workspace) Check() CheckReport {
	found := w.opened().Findings()
	report := CheckReport{Documents: w.Documents(), Findings: found.All()}
	unread := w.opened().Unread()
	for _, setup := range w.opened().Chosen() {
		if note := workspace.NotLookedAt(setup.Main()); note != "" {
			report.Notes = append(report.Notes, note)
		}
	}
	for i, d := range w.opened().Documents() {
		report.Documents[i].Unread = unread[d.Name]
		validation := w.opened().Validate(d)
		report.Documents[i].Schema = validation.Schema
		report.Documents[i].Summary = summarizeDocument(d, validation, found.OfDocuments[i])
	}
	report.Headline = summarizeDocuments(report.Documents, slices.Concat(found.OfDocuments...))
	for _, findings := range found.OfFlags {
		if faults := countFaults(findings); faults != "" {
			report.Headline += fmt.Sprintf(" %s has %s.", words.Code(findings[0].File), faults)
		}
	}
	return report
}

func summarizeDocument(d *workspace.Document, validation *workspace.Validation, findings []finding.Finding) string {
	name := words.Code(d.Name)
	if faults := countFaults(findings); faults != "" {
		return fmt.Sprintf("%s has %s.", name, faults)
	}
	hints := countHints(findings)
	switch {
	case d.Kind.ID == doc.KindOtherAgent:
		return d.WhyUnjudged()
	case d.Kind.ID == doc.KindMarkdown && len(d.Values) == 0:
		return name + " is plain Markdown, with nothing to check."
	case validation.Schema != "":
		return fmt.Sprintf("%s fits %s%s.", name, words.Code(validation.Schema), hints)
	case validation.IsSchema:
		return fmt.Sprintf("%s is a valid JSON Schema%s.", name, hints)
	default:
		return fmt.Sprintf("%s is well formed as %s%s. No schema was applied.", name, workspace.SyntaxNames[d.Syntax], hints)
	}
}

func summarizeDocuments(documents []DocumentReport, findings []finding.Finding) string {
	switch len(documents) {
	case 0:
		return "There is nothing to check yet."
	case 1:
		return documents[0].Summary
	}
	var faulty []string
	for _, f := range findings {
		if f.Severity != finding.Hint && !slices.Contains(faulty, f.File) {
			faulty = append(faulty, f.File)
		}
	}
	switch len(faulty) {
	case 0:
		return fmt.Sprintf("No errors or warnings in %s%s.", words.Count(len(documents), "document"), countHints(findings))
	case 1:
		return fmt.Sprintf("%s has %s.", words.Code(faulty[0]), countFaults(findings))
	default:
		return fmt.Sprintf("%d of %d documents have faults: %s.", len(faulty), len(documents), countFaults(findings))
	}
}

// countFaults gives a phrase such as "2 errors and 1 warning", or "".
func countFaults(findings []finding.Finding) string {
	var phrases []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		if n := countOf(severity, findings); n > 0 {
			phrases = append(phrases, words.Count(n, string(severity)))
		}
	}
	return words.And(phrases)
}

// countHints gives a phrase such as ", with 3 hints", or "".
func countHints(findings []finding.Finding) string {
	if n := countOf(finding.Hint, findings); n > 0 {
		return ", with " + words.Count(n, "hint")
	}
	return ""
}

func countOf(severity finding.Severity, findings []finding.Finding) int {
	n := 0
	for _, f := range findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// Help says what a finding's code means, or is "" for a code that this build does not have.
func Help(code string) string {
	if kind, isKnown := codes.Lookup(code); isKnown {
		return kind.Help
	}
	return ""
}
