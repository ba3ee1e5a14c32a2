package share

import (
	"errors"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/reviewer"
	"github.com/permlens/permlens/core/internal/workspace"
)

// Comment is a review comment for a pull request.
type Comment struct {
	Markdown string  `json:"-"`
	Masked   Masked  `json:"-"`
	Recheck  Recheck `json:"-"`
	// Length counts the comment's characters.
	Length int `json:"length"`
	// Warnings say, in sentences, why there is no link or why it may not open for others.
	Warnings []string `json:"warnings"`
}

// WriteComment masks the case, and writes the review of two of its documents with a link that opens it.
func WriteComment(w *workspace.Workspace, before, after string, options Options) (Comment, error) {
	if options.Passphrase != "" {
		return Comment{}, errors.New("a review comment quotes the policy openly, so it takes no passphrase")
	}
	if _, err := parseBase(options.Base); err != nil {
		return Comment{}, err
	}
	unmasked, err := draftComment(w, before, after)
	if err != nil {
		return Comment{}, err
	}
	masked, recheck, err := Prepare(ForReview(w, before, after, options), options)
	if err != nil {
		return Comment{}, err
	}
	opened, err := workspace.Open(masked.Case)
	if err != nil {
		return Comment{}, err
	}
	draft, err := draftComment(opened, masked.Case.View.Left.Document, masked.Case.View.Right.Document)
	if errors.Is(err, errNoVersions) {
		return Comment{}, errors.New("once masked, the two documents no longer read as policies: mask fewer words")
	}
	if err != nil {
		return Comment{}, err
	}
	// With a sound base, only its size keeps a case from having a link, and the comment then says so.
	made, _ := LinkTo(masked.Case, options)
	draft.Link = made.Address
	draft.Unmasked = unmasked.Access.Summary

	comment := Comment{Masked: masked, Recheck: recheck}
	text, hasLink := draft.Markdown()
	switch {
	case recheck.Refusal(options) != nil:
		text = draft.WithoutLink("There is no link, as the masked copy would not give the same answers.")
		comment.Warnings = []string{"The comment has no link, as the masked copy would not give the same answers."}
	case hasLink:
		// What chat tools do to a long link does not hold for a comment.
		comment.Warnings = made.warningsApartFromLength
	default:
		comment.Warnings = []string{"The link is too long for a comment, so the comment says that in its place."}
	}
	comment.Markdown = text
	comment.Length = utf8.RuneCountInString(text)
	return comment, nil
}

var errNoVersions = errors.New("a review comment needs two versions of one policy")

// draftComment gathers all of a comment but its link.
func draftComment(w *workspace.Workspace, before, after string) (reviewer.Comment, error) {
	left := doc.Selection{Document: before}
	right := doc.Selection{Document: after}
	var findings []finding.Finding
	for _, selection := range []doc.Selection{left, right} {
		side, err := compare.ReadSide(w, selection)
		if err != nil {
			return reviewer.Comment{}, err
		}
		findings = compare.JoinFindings(findings, side.Findings)
	}
	reviewed, err := compare.Review(w, left, right)
	if err != nil {
		return reviewer.Comment{}, err
	}
	if reviewed.Access == nil {
		return reviewer.Comment{}, errNoVersions
	}
	findings = compare.JoinFindings(findings, reviewed.Faults)
	return reviewer.Comment{Access: *reviewed.Access, Before: before, After: after, Basis: reviewed.Basis, Findings: findings}, nil
}

// ForReview returns the case as a comment's link should open it: on the diff, with the earlier version as the baseline.
func ForReview(w *workspace.Workspace, before, after string, options Options) *workspace.Workspace {
	review := w.KeepOnly(func(d *workspace.Document) bool {
		isSide := d.Name == before || d.Name == after
		// A baseline that is neither side had no part in the comparison, and must not come into force.
		isOtherBaseline := d.Name == w.Case().Context.Baseline
		isUnrelated := d.Kind.Platform == nil && !options.FullText
		return isSide || (!isOtherBaseline && !isUnrelated)
	})
	context := review.Case().Context
	context.Baseline = before
	if before == after {
		context.Baseline = ""
	}
	return review.With(context, doc.View{Tool: "diff", Document: after, Left: doc.Selection{Document: before}, Right: doc.Selection{Document: after}})
}
