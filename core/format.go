package core

import (
	"errors"
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/format"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/scan"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// FormatReport is a document formatted, or the reason why it is not.
type FormatReport struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Text is nil if Findings holds an error. YAML and Markdown come back as they are.
	Text      []byte `json:"-"`
	Formatted bool   `json:"formatted"`
	Changed   bool   `json:"changed"`
	// Findings are the faults of the text itself. Formatting does not validate.
	Findings []finding.Finding `json:"findings"`
}

const maxIndent = 8

// Format lays out the named document afresh.
func (w *Workspace) Format(name string, options format.Options) (FormatReport, error) {
	d, err := w.opened().Document(name)
	if err != nil {
		return FormatReport{}, err
	}
	if strings.Trim(options.Indent, " \t") != "" || len(options.Indent) > maxIndent {
		return FormatReport{}, errors.New("an indent is up to 8 spaces or tabs")
	}
	report := FormatReport{Findings: append([]finding.Finding{}, d.Findings...)}
	if d.IsSound() && format.Exceeds(d.File, options, doc.MaxDocumentSize) {
		report.Headline = fmt.Sprintf("%s is nested too deeply to indent, so it is left as it is.", words.Code(name))
		report.Findings = append(report.Findings, codes.LimitSize.At(d.Place(doc.Span{}),
			"Indenting this could add over %s, which is the limit. Format it compactly instead.", words.Size(doc.MaxDocumentSize)))
		return report, nil
	}
	text, formatted := format.File(d.File, options)
	report.Text = text
	report.Formatted = formatted
	report.Changed = formatted && string(text) != d.Text
	quoted := words.Code(name)
	switch {
	case !d.IsSound():
		report.Headline = fmt.Sprintf("%s has a syntax error, so it is left as it is.", quoted)
	case !formatted:
		report.Text = []byte(d.Text)
		report.Headline = fmt.Sprintf("%s is %s, which is left as it is: only JSON is formatted.", quoted, workspace.SyntaxNames[d.Syntax])
	case report.Changed:
		report.Headline = fmt.Sprintf("Formatted, %s is %s long. No value changes.", quoted, words.Count(scan.Count(text, '\n'), "line"))
	default:
		report.Headline = fmt.Sprintf("%s is already formatted this way.", quoted)
	}
	return report, nil
}
