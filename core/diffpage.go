package core

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

func init() { register("diff", diffForPage) }

type diffParams struct {
	// A side that is absent is chosen.
	Left, Right doc.Selection
	diff.Layout
}

type diffPage struct {
	DiffReport
	Left  pickedSide `json:"left,omitzero"`
	Right pickedSide `json:"right,omitzero"`
	Table diff.Table `json:"table,omitzero"`
	// Witnesses is there with the access diff.
	Witnesses *witnesses `json:"witnesses,omitempty"`
}

type pickedSide struct {
	doc.Selection
	// Label describes the record, if one is picked.
	Label string `json:"label,omitempty"`
}

// diffForPage returns the patch as the payload: parsed in JavaScript, big numbers would be rounded.
func diffForPage(w *Workspace, params diffParams) (diffPage, []byte, error) {
	left, right := w.chooseSides(params.Left, params.Right)
	if left.Document == "" || right.Document == "" {
		return diffPage{DiffReport: DiffReport{Headline: "Add a second document to compare.", Findings: []finding.Finding{}}}, nil, nil
	}
	report, err := w.Diff(left, right)
	if err != nil {
		return diffPage{}, nil, err
	}
	w.addLoggedVerdicts(&report, left, right)
	page := diffPage{DiffReport: report, Left: w.picked(left), Right: w.picked(right), Table: report.Table(params.Layout)}
	if report.Access != nil {
		page.Witnesses = w.witnesses(left, right, report.Access.Changes)
	}
	page.Patch = nil
	return page, report.Patch, nil
}

func (w *Workspace) picked(selection doc.Selection) pickedSide {
	side := pickedSide{Selection: selection}
	if d, err := w.document(selection.Document); err == nil && selection.Record > 0 && selection.Record <= len(d.Records) {
		side.Label = recordLabel(d.Records[selection.Record-1])
		if call := w.callAt(selection); call.row != nil {
			side.Label = call.label()
		}
	}
	return side
}

// chooseSides fills in the sides that are not set, with the best pair that fits those that are.
func (w *Workspace) chooseSides(left, right doc.Selection) (doc.Selection, doc.Selection) {
	var unset doc.Selection
	if left != unset && right != unset {
		return left, right
	}
	pairs := w.likelyPairs()
	if len(pairs) == 0 {
		return left, right
	}
	given := cmp.Or(left, right)
	if given == unset {
		return pairs[0][0], pairs[0][1]
	}
	pair := pairs[max(0, slices.IndexFunc(pairs, func(pair [2]doc.Selection) bool { return slices.Contains(pair[:], given) }))]
	other := pair[0]
	if other == given {
		other = pair[1]
	}
	return cmp.Or(left, other), cmp.Or(right, other)
}

// likelyPairs lists what a user may want to compare, the likeliest first.
func (w *Workspace) likelyPairs() [][2]doc.Selection {
	var versions, calls, sameKind, logCalls, anyTwo, records [][2]doc.Selection
	for _, pair := range w.versionPairs() {
		versions = append(versions, [2]doc.Selection{{Document: pair.Before}, {Document: pair.After}})
	}
	documents := slices.DeleteFunc(slices.Clone(w.documents), func(d *document) bool {
		return len(d.Findings) == 1 && codes.SyntaxEmpty.Is(d.Findings[0])
	})
	for i, d := range documents {
		for _, other := range documents[i+1:] {
			pair := [2]doc.Selection{{Document: d.Name}, {Document: other.Name}}
			switch {
			case d.isCall() && other.isCall():
				calls = append(calls, pair)
			case d.kind.ID == other.kind.ID && (!d.isCall() && !other.isCall()):
				sameKind = append(sameKind, pair)
			default:
				anyTwo = append(anyTwo, pair)
			}
		}
		if len(d.Records) > 1 {
			records = append(records, [2]doc.Selection{{Document: d.Name, Record: 1}, {Document: d.Name, Record: 2}})
		}
	}
	if pair, found := w.contrastingCalls(documents); found {
		logCalls = append(logCalls, pair)
	}
	return slices.Concat(versions, calls, sameKind, logCalls, anyTwo, records)
}
