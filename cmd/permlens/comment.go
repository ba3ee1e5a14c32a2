package main

import (
	"os"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

// printComment writes the masked review. It prints nothing of the unmasked case, as a CI log is kept.
func printComment(subject doc.Case, workspace *core.Workspace, before, after string, options core.ShareOptions) error {
	subject.View.Left.Document, subject.View.Right.Document = before, after
	subject = withoutFolders(subject, workspace)
	workspace, err := core.Open(subject)
	if err != nil {
		return err
	}
	report, err := workspace.Comment(subject.View.Left.Document, subject.View.Right.Document, options)
	if err != nil {
		return err
	}
	return printCommentReport(report, options)
}

func printCommentReport(report core.CommentReport, options core.ShareOptions) error {
	p := newPrinter(os.Stderr, doc.Case{})
	p.line(p.styled(bold, report.Masked.Headline))
	warnOfIdleFlags(report.Masked, options.Options)
	if len(report.Recheck.Changes) > 0 {
		reportRecheck(report.Masked, report.Recheck)
	}
	for _, warning := range report.Warnings {
		p.line(p.styled(yellow, "warning: "), p.styled("", warning))
	}
	_, err := os.Stdout.WriteString(report.Markdown)
	return err
}
