package compare

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/delta"
	"github.com/permlens/permlens/core/internal/diffview"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/review"
)

// Report is the difference between two documents or records. The library's DiffReport describes its fields.
type Report struct {
	Headline string                    `json:"headline"`
	Patch    json.RawMessage           `json:"patch,omitempty"`
	Counts   diff.Counts               `json:"counts,omitzero"`
	Access   *review.Access            `json:"access,omitempty"`
	Basis    string                    `json:"basis,omitempty"`
	Gains    []review.CapabilityChange `json:"gains,omitempty"`
	Calls    *diff.Calls               `json:"calls,omitempty"`
	Findings []finding.Finding         `json:"findings"`

	delta          *delta.Diff
	incidentalKeys []string
}

// Table lays the two sides out next to each other. It is empty if they could not be compared.
func (r Report) Table(layout diffview.Layout) diffview.Table {
	if r.delta == nil {
		return diffview.Table{}
	}
	if r.Calls != nil {
		layout.FoldKeys = r.incidentalKeys
	}
	return diffview.TableOf(r.delta, layout)
}

// Diff compares two documents, or records picked from them.
func Diff(w *workspace.Workspace, left, right doc.Selection) (Report, error) {
	leftSide, err := ReadSide(w, left)
	if err != nil {
		return Report{}, err
	}
	rightSide, err := ReadSide(w, right)
	if err != nil {
		return Report{}, err
	}
	reviewed, err := Review(w, left, right)
	if err != nil {
		return Report{}, err
	}
	report := Report{Access: reviewed.Access, Basis: reviewed.Basis, Gains: reviewed.Gains}
	report.Findings = JoinFindings(leftSide.Findings, rightSide.Findings)
	report.Findings = JoinFindings(report.Findings, reviewed.Faults)
	for _, side := range []Side{leftSide, rightSide} {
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

func (r *Report) addValues(left, right Side) {
	r.delta = delta.Compare(left.Against(right), right.Against(left))
	r.Patch = r.delta.Patch()
	r.Counts = diff.Counts(r.delta.Counts())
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

func (r *Report) addCalls(left, right Side) {
	leftCall, leftKeys, isLeftCall := left.Call()
	rightCall, rightKeys, isRightCall := right.Call()
	if isLeftCall && isRightCall {
		r.Calls = new(diffview.CompareCalls(leftCall, rightCall))
		r.Headline = r.Calls.Headline
		r.incidentalKeys = slices.Concat(leftKeys, rightKeys)
	}
}

// addProse tells of Markdown text that differs, which is no JSON value and so in no patch.
func (r *Report) addProse(left, right Side) {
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
