package core

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/review"
)

// DiffReport is the difference between two documents or records, or the reason why there is none to show.
type DiffReport struct {
	// Headline is the answer in one sentence.
	Headline string `json:"headline"`
	// Patch turns the left side into the right one, as in RFC 6902. It is nil if they could not be compared.
	Patch  json.RawMessage `json:"patch,omitempty"`
	Counts diff.Counts     `json:"counts,omitzero"`
	// Access is there when the sides are two versions of a policy. The other documents of the case hold for both.
	Access *review.Access `json:"access,omitempty"`
	// Basis says in a sentence what holds for both sides of Access: the other documents, and the mode.
	Basis string `json:"basis,omitempty"`
	// Calls is there when both sides are tool calls.
	Calls *diff.Calls `json:"calls,omitempty"`
	// Findings are the faults of the two texts, and any other that keeps the later version of a policy from loading.
	Findings []finding.Finding `json:"findings"`

	diff           *diff.Diff
	incidentalKeys []string
}

// Table lays the two sides out next to each other. It is empty if they could not be compared.
func (r DiffReport) Table(layout diff.Layout) diff.Table {
	if r.diff == nil {
		return diff.Table{}
	}
	if r.Calls != nil {
		layout.FoldKeys = r.incidentalKeys
	}
	return r.diff.Table(layout)
}

// Diff compares two documents, or records picked from them.
func (w *Workspace) Diff(left, right doc.Selection) (DiffReport, error) {
	leftSide, err := compare.ReadSide(w.opened(), left)
	if err != nil {
		return DiffReport{}, err
	}
	rightSide, err := compare.ReadSide(w.opened(), right)
	if err != nil {
		return DiffReport{}, err
	}
	reviewed, err := compare.Review(w.opened(), left, right)
	if err != nil {
		return DiffReport{}, err
	}
	report := DiffReport{Access: reviewed.Access, Basis: reviewed.Basis}
	report.Findings = compare.JoinFindings(leftSide.Findings, rightSide.Findings)
	report.Findings = compare.JoinFindings(report.Findings, reviewed.Faults)
	for _, side := range []compare.Side{leftSide, rightSide} {
		if side.Refusal != "" {
			report.Headline = fmt.Sprintf("%s %s, so nothing was compared.", words.Code(side.Document.Name), side.Refusal)
			return report, nil
		}
	}
	report.addValues(leftSide, rightSide)
	report.addCalls(leftSide, rightSide)
	report.addProse(leftSide, rightSide)
	return report, nil
}

// Replay runs the case's logs against two versions of a policy. It returns nil if the documents
// are not that, or if the case has no log of their platform.
func (w *Workspace) Replay(left, right doc.Selection) (*review.Replay, error) {
	return compare.Replay(w.opened(), left, right)
}

func (r *DiffReport) addValues(left, right compare.Side) {
	r.diff = diff.Compare(left.Against(right), right.Against(left))
	r.Patch = r.diff.Patch()
	r.Counts = r.diff.Counts()
	r.Headline = summarizeCounts(r.Counts)
}

func summarizeCounts(counts diff.Counts) string {
	if counts.Total() == 0 {
		return "No differences: both sides hold the same values."
	}
	var parts []string
	add := func(count int, verb string) {
		switch {
		case count == 0:
		case parts == nil:
			parts = append(parts, words.Count(count, "value")+" "+verb)
		default:
			parts = append(parts, words.Number(count)+" "+verb)
		}
	}
	add(counts.Changed, "changed")
	add(counts.Added, "added")
	add(counts.Removed, "removed")
	return words.And(parts) + "."
}

func (r *DiffReport) addCalls(left, right compare.Side) {
	leftCall, leftKeys, isLeftCall := left.Call()
	rightCall, rightKeys, isRightCall := right.Call()
	if isLeftCall && isRightCall {
		r.Calls = new(diff.CompareCalls(leftCall, rightCall))
		r.Headline = r.Calls.Headline
		r.incidentalKeys = slices.Concat(leftKeys, rightKeys)
	}
}

// addProse tells of Markdown text that differs, which is no JSON value and so in no patch.
func (r *DiffReport) addProse(left, right compare.Side) {
	if left.Prose() == right.Prose() {
		return
	}
	d := right.Document
	if right.Prose() == "" {
		d = left.Document
	}
	r.Findings = append(r.Findings, codes.DiffProse.At(d.Place(d.Body),
		"The text after the front matter differs. Only the front matter is compared, so the patch leaves it out."))
	if r.Counts.Total() == 0 {
		r.Headline = "The values are the same, but the text after the front matter differs."
	}
}
