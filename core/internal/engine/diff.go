package engine

import (
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/diffview"
	"github.com/permlens/permlens/core/internal/share"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// sides are those of a diff. Where the page chooses, one that is absent is chosen.
type sides struct {
	Left  doc.Selection `json:"left,omitzero"`
	Right doc.Selection `json:"right,omitzero"`
}

type diffParams struct {
	sides
	diffview.Layout
}

type diffPage struct {
	compare.Report
	Left  pickedSide     `json:"left,omitzero"`
	Right pickedSide     `json:"right,omitzero"`
	Table diffview.Table `json:"table,omitzero"`
	// Witnesses is there with the access diff.
	Witnesses *witnesses `json:"witnesses,omitempty"`
}

type pickedSide struct {
	doc.Selection
	// Label describes the record, if one is picked.
	Label string `json:"label,omitempty"`
}

// diffForPage returns the patch as the payload: parsed in JavaScript, big numbers would be rounded.
func diffForPage(w *workspace.Workspace, params diffParams) (diffPage, []byte, error) {
	left, right := compare.ChooseSides(w, params.Left, params.Right)
	if left.Document == "" || right.Document == "" {
		return diffPage{Report: compare.Report{Headline: "Add a second document to compare.", Findings: []finding.Finding{}}}, nil, nil
	}
	report, err := compare.Diff(w, left, right)
	if err != nil {
		return diffPage{}, nil, err
	}
	leftCall, log := compare.JoinedCall(w, left)
	rightCall, _ := compare.JoinedCall(w, right)
	if report.Patch != nil && leftCall != nil && rightCall != nil {
		report.Calls = new(log.CompareRows(leftCall, rightCall))
		report.Headline = report.Calls.Headline
	}
	page := diffPage{Report: report, Left: pick(w, left, leftCall), Right: pick(w, right, rightCall), Table: report.Table(params.Layout)}
	if report.Access != nil {
		page.Witnesses = typeWitnesses(w, left, right, report.Access.Changes)
	}
	page.Patch = nil
	return page, report.Patch, nil
}

// pick labels a side. call is the one that its record makes, or nil.
func pick(w *workspace.Workspace, selection doc.Selection, call *timeline.Row) pickedSide {
	side := pickedSide{Selection: selection}
	d := w.Find(selection.Document)
	switch {
	case selection.Record < 1 || selection.Record > len(d.Records):
	case call != nil:
		side.Label = finding.Visible(words.Shorten(string(call.Outcome)+" · "+call.Label(), labelLength))
	default:
		side.Label = recordLabel(d.Records[selection.Record-1])
	}
	return side
}

func listVersions(w *workspace.Workspace, _ noParams) ([]compare.VersionPair, error) {
	return compare.VersionPairs(w), nil
}

type replayed struct {
	Replay *review.Replay `json:"replay,omitempty"`
}

func replay(w *workspace.Workspace, params sides) (replayed, error) {
	result, err := compare.Replay(w, params.Left, params.Right)
	return replayed{result}, err
}

func writeComment(w *workspace.Workspace, options share.Options) (share.Comment, []byte, error) {
	if w.Case().Context.BaselineFolder != "" {
		comment, err := share.WriteFolderComment(w, options)
		return comment, []byte(comment.Markdown), err
	}
	view := w.Case().View
	left, right := compare.ChooseSides(w, view.Left, view.Right)
	comment, err := share.WriteComment(w, left.Document, right.Document, options)
	return comment, []byte(comment.Markdown), err
}
