package core

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/reviewer"
)

func init() {
	register("comment", func(w *Workspace, options ShareOptions) (CommentReport, []byte, error) {
		left, right := w.chooseSides(w.subject.View.Left, w.subject.View.Right)
		report, err := w.Comment(left.Document, right.Document, options)
		return report, []byte(report.Markdown), err
	})
}

// CommentReport is a review comment for a pull request.
type CommentReport struct {
	// Markdown is made from the masked case alone.
	Markdown string `json:"-"`
	// Masked is that case, and what was replaced to get it.
	Masked MaskReport `json:"-"`
	// Length counts the comment's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why there is no link or why it may not open for others.
	Warnings []string `json:"warnings"`
}

var errNoVersions = errors.New("a review comment needs two versions of one policy")

// Comment masks the case, and writes the access diff of two of its documents with a link that opens it.
func (w *Workspace) Comment(before, after string, options ShareOptions) (CommentReport, error) {
	if options.Passphrase != "" {
		return CommentReport{}, errors.New("a review comment quotes the policy openly, so it takes no passphrase")
	}
	if _, err := parseBase(options.Base); err != nil {
		return CommentReport{}, err
	}
	unmasked, err := w.Diff(doc.Selection{Document: before}, doc.Selection{Document: after})
	if err != nil {
		return CommentReport{}, err
	}
	if unmasked.Access == nil {
		return CommentReport{}, errNoVersions
	}
	reviewed, err := Open(w.reviewCase(before, after))
	if err != nil {
		return CommentReport{}, err
	}
	shareable, err := reviewed.maskShared(options)
	if err != nil {
		return CommentReport{}, err
	}
	// With a sound base, only its size keeps a case from having a link, and the comment then says so.
	shared, _ := linkTo(shareable, options)
	shared.Masked = shareable
	masked, err := Open(shared.Masked.Case)
	if err != nil {
		return CommentReport{}, err
	}
	view := masked.subject.View
	diff, err := masked.Diff(view.Left, view.Right)
	if err != nil {
		return CommentReport{}, err
	}
	if diff.Access == nil {
		return CommentReport{}, errors.New("once masked, the two documents no longer read as policies: mask fewer words")
	}
	text, hasLink := reviewer.Comment{
		Access: *diff.Access, Unmasked: unmasked.Access.Summary, Before: view.Left.Document, After: view.Right.Document,
		Basis: diff.Basis, Findings: diff.Findings, Link: shared.Link,
	}.Markdown()
	// What chat tools do to a long link does not hold for a comment.
	warnings := slices.DeleteFunc(shared.Warnings, func(warning string) bool { return warning == lengthWarning(shared.Length) })
	if !hasLink {
		warnings = []string{"The link is too long for a comment, so the comment says that in its place."}
	}
	return CommentReport{text, shared.Masked, utf8.RuneCountInString(text), warnings}, nil
}

// reviewCase returns the case as a link should open it: on the diff, with the earlier version as the baseline.
func (w *Workspace) reviewCase(before, after string) doc.Case {
	c := w.subject
	c.View = doc.View{Tool: "diff", Document: after, Left: doc.Selection{Document: before}, Right: doc.Selection{Document: after}}
	// A baseline that is neither side had no part in the comparison, and must not come into force.
	c.Documents = slices.DeleteFunc(slices.Clone(c.Documents), func(d doc.Document) bool {
		return d.Name == c.Context.Baseline && d.Name != before && d.Name != after
	})
	if c.Context.Baseline = before; before == after {
		c.Context.Baseline = ""
	}
	return c
}
