package main

import (
	"os"
	"slices"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// printComment writes the masked review. It prints nothing of the unmasked case, as a CI log is kept.
func printComment(subject doc.Case, workspace *core.Workspace, before, after string, options core.ShareOptions) error {
	subject.Documents = slices.Clone(subject.Documents)
	subject.View.Left.Document, subject.View.Right.Document = before, after
	// A kind or scope that the path told has to outlive the path.
	for i, d := range workspace.Documents() {
		if d.Scope != "" {
			subject.Documents[i].Kind = d.Kind
		}
		if d.Scope != doc.ScopeProject {
			subject.Documents[i].Scope = d.Scope
		}
	}
	shortenNames(&subject)
	workspace, err := core.Open(subject)
	if err != nil {
		return err
	}
	report, err := workspace.Comment(subject.View.Left.Document, subject.View.Right.Document, options)
	if err != nil {
		return err
	}
	p := newPrinter(os.Stderr, doc.Case{})
	p.line(p.styled(bold, report.Masked.Headline))
	warnOfIdleFlags(report.Masked, options.Options)
	for _, warning := range report.Warnings {
		p.line(p.styled(yellow, "warning: "), p.styled("", warning))
	}
	_, err = os.Stdout.WriteString(report.Markdown)
	return err
}
