// Package finding defines the one message type that every check reports in.
package finding

import (
	"cmp"
	"slices"
)

// Severity says what the platform does with the text that a finding is about.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"   // The platform refuses or drops it.
	Warning Severity = "warning" // It loads, and does not do what it seems to.
	Hint    Severity = "hint"    // Advice.
)

// Place is a range of text in a named document. Lines and columns count from 1,
// columns in Unicode code points, and the end is exclusive.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	// Start and End are the same range as byte offsets into the document's text.
	Start int `json:"-"`
	End   int `json:"-"`
}

// Finding is one thing worth telling about one place.
type Finding struct {
	// Code is stable across releases, such as "syntax/trailing-comma".
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// Message names the cause and the consequence. It is plain text with Markdown code spans.
	Message string `json:"message"`
	Place
	Related []Note `json:"related,omitempty"`
	Fix     *Fix   `json:"fix,omitempty"`
	// MissingKeys are the keys that an object lacks, where the code is "schema/required".
	MissingKeys []string `json:"-"`
	// Fingerprint stays the same while the text that it is about does, wherever that moves in its file.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Accepted is the reason for which the project lets it pass, or "".
	Accepted string `json:"accepted,omitempty"`
}

// Note is a remark about another place.
type Note struct {
	Message string `json:"message"`
	Place
}

// Fix is a safe repair. Its edits lie in one document and do not overlap.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
	// Widens says that the fix lets more calls run, so that only a person should apply it.
	Widens bool `json:"widens,omitempty"`
}

// Edit replaces the text at a place.
type Edit struct {
	Place
	Text string `json:"text"`
}

// WithNote returns f with one more related place.
func (f Finding) WithNote(at Place, message string) Finding {
	f.Related = append(slices.Clip(f.Related), Note{Message: message, Place: at})
	return f
}

// WithFix returns f with a repair.
func (f Finding) WithFix(title string, edits ...Edit) Finding {
	f.Fix = &Fix{Title: title, Edits: edits}
	return f
}

// Apply returns text with the fix's edits made.
func (f Fix) Apply(text string) string {
	edits := slices.Clone(f.Edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	out, copied := make([]byte, 0, len(text)), 0
	for _, edit := range edits {
		out = append(append(out, text[copied:edit.Start]...), edit.Text...)
		copied = edit.End
	}
	return string(append(out, text[copied:]...))
}

// HasError reports whether any of the findings is an error.
func HasError(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity == Error })
}

// Sort puts the findings of one document in reading order.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Start, b.Start) })
}
