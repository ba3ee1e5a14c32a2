package core

import (
	"errors"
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
	// Recheck says whether it still gives the same answers. If not, the comment has no link, unless the options accept that.
	Recheck Recheck `json:"-"`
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
	shareable, recheck, err := w.forReview(before, after, options).prepare(options)
	if err != nil {
		return CommentReport{}, err
	}
	// With a sound base, only its size keeps a case from having a link, and the comment then says so.
	shared, _ := shareable.Link(options)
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
	comment := reviewer.Comment{
		Access: *diff.Access, Unmasked: unmasked.Access.Summary, Before: view.Left.Document, After: view.Right.Document,
		Basis: diff.Basis, Findings: diff.Findings, Link: shared.Link,
	}
	report := CommentReport{Masked: shared.Masked, Recheck: recheck}
	if recheck.Refusal(options) != nil {
		report.Markdown = comment.WithoutLink("There is no link, as the masked copy would not give the same answers.")
		report.Warnings = []string{"The comment has no link, as the masked copy would not give the same answers."}
	} else if text, hasLink := comment.Markdown(); hasLink {
		// What chat tools do to a long link does not hold for a comment.
		report.Markdown, report.Warnings = text, shared.warningsApartFromLength
	} else {
		report.Markdown = text
		report.Warnings = []string{"The link is too long for a comment, so the comment says that in its place."}
	}
	report.Length = utf8.RuneCountInString(report.Markdown)
	return report, nil
}

// forReview returns the case as a comment's link should open it: on the diff, with the earlier version as the baseline.
func (w *Workspace) forReview(before, after string, options ShareOptions) *Workspace {
	review := w.keepOnly(func(d *document) bool {
		isSide := d.Name == before || d.Name == after
		// A baseline that is neither side had no part in the comparison, and must not come into force.
		isOtherBaseline := d.Name == w.subject.Context.Baseline
		isUnrelated := d.kind.platform == "" && !options.FullText
		return isSide || (!isOtherBaseline && !isUnrelated)
	})
	review.subject.View = doc.View{Tool: "diff", Document: after, Left: doc.Selection{Document: before}, Right: doc.Selection{Document: after}}
	review.subject.Context.Baseline = before
	if before == after {
		review.subject.Context.Baseline = ""
	}
	return review
}
