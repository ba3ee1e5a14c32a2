package core

import (
	"fmt"
	"maps"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/words"
)

// CheckReport is all that is wrong with a case.
type CheckReport struct {
	// Headline is the answer in one sentence.
	Headline  string           `json:"headline"`
	Documents []DocumentReport `json:"documents"`
	// Findings are in the order of the documents, and in reading order within each.
	Findings []finding.Finding `json:"findings"`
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
}

func init() {
	register("check", func(w *Workspace, _ struct{}) (CheckReport, []byte, error) { return w.Check(), nil, nil })
}

// Documents says how each document was understood. It validates nothing, so it leaves
// Schema and Summary empty.
func (w *Workspace) Documents() []DocumentReport {
	reports := make([]DocumentReport, len(w.documents))
	for i, d := range w.documents {
		reports[i] = DocumentReport{
			Name: d.Name, Kind: d.kind.ID, Detected: d.detected, Scope: d.scope, Syntax: d.Syntax,
			Size: len(d.Text), Records: len(d.Records), IsLog: d.isLog(),
		}
	}
	return reports
}

// Check reads and validates every document: against the document that the case's view names
// as its schema, or else against the built-in schema of the document's kind.
// With the built-in schemas, it also lints the policies and logs together.
func (w *Workspace) Check() CheckReport {
	report := CheckReport{Documents: w.Documents(), Findings: []finding.Finding{}}
	analysed := w.analysisFindings()
	for i, d := range w.documents {
		validated := w.validate(d)
		findings := slices.Concat(d.Findings, validated.findings, analysed[d.Name])
		delete(analysed, d.Name)
		finding.Sort(findings)
		report.Findings = append(report.Findings, findings...)
		report.Documents[i].Schema, report.Documents[i].Summary = validated.name, summarize(d, validated, findings)
	}
	report.Headline = headline(report)
	// What is left is about flags, which are in no document.
	for _, flag := range slices.Sorted(maps.Keys(analysed)) {
		report.Findings = append(report.Findings, analysed[flag]...)
		if faults, _ := tally(analysed[flag]); faults != "" {
			report.Headline += fmt.Sprintf(" %s has %s.", words.Code(flag), faults)
		}
	}
	return report
}

func summarize(d *document, validated *validation, findings []finding.Finding) string {
	name := words.Code(d.Name)
	switch faults, hints := tally(findings); {
	case faults != "":
		return fmt.Sprintf("%s has %s.", name, faults)
	case validated.name != "":
		return fmt.Sprintf("%s fits %s%s.", name, words.Code(validated.name), hints)
	case validated.isSchema:
		return fmt.Sprintf("%s is a valid JSON Schema%s.", name, hints)
	default:
		return fmt.Sprintf("%s is well formed as %s%s. No schema was applied.", name, syntaxNames[d.Syntax], hints)
	}
}

func headline(report CheckReport) string {
	switch len(report.Documents) {
	case 0:
		return "There is nothing to check yet."
	case 1:
		return report.Documents[0].Summary
	}
	var faulty []string
	for _, f := range report.Findings {
		if f.Severity != finding.Hint && !slices.Contains(faulty, f.File) {
			faulty = append(faulty, f.File)
		}
	}
	switch faults, hints := tally(report.Findings); len(faulty) {
	case 0:
		return fmt.Sprintf("No errors or warnings in %s%s.", words.Count(len(report.Documents), "document"), hints)
	case 1:
		return fmt.Sprintf("%s has %s.", words.Code(faulty[0]), faults)
	default:
		return fmt.Sprintf("%d of %d documents have faults: %s.", len(faulty), len(report.Documents), faults)
	}
}

// tally counts findings in words: "2 errors and 1 warning", and ", with 3 hints". Either may be "".
func tally(findings []finding.Finding) (faults, hints string) {
	counts := map[finding.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	var phrases []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		if counts[severity] > 0 {
			phrases = append(phrases, words.Count(counts[severity], string(severity)))
		}
	}
	if counts[finding.Hint] > 0 {
		hints = ", with " + words.Count(counts[finding.Hint], "hint")
	}
	return words.And(phrases), hints
}
