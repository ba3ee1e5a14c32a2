package core

import (
	"encoding/json"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/internal/diffview"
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
	// Gains are the capabilities that only the later version has. Where it can run any code, that stands for all.
	Gains []review.CapabilityChange `json:"gains,omitempty"`
	// Calls is there when both sides are tool calls.
	Calls *diff.Calls `json:"calls,omitempty"`
	// Findings are the faults of the two texts, and any other that keeps the later version of a policy from loading.
	Findings []finding.Finding `json:"findings"`

	compared compare.Report
}

// Lines returns the difference as it is printed in one column, with long unchanged parts folded.
func (r DiffReport) Lines() []diff.Line { return r.compared.Table(diffview.Layout{}).Lines() }

// Diff compares two documents, or records picked from them.
func (w *Workspace) Diff(left, right doc.Selection) (DiffReport, error) {
	r, err := compare.Diff(w.opened(), left, right)
	return DiffReport{
		Headline: r.Headline, Patch: r.Patch, Counts: r.Counts, Access: r.Access, Basis: r.Basis, Gains: r.Gains, Calls: r.Calls, Findings: r.Findings,
		compared: r,
	}, err
}

// Replay runs the case's logs against two versions of a policy. It returns nil if the documents
// are not that, or if the case has no log of their platform.
func (w *Workspace) Replay(left, right doc.Selection) (*review.Replay, error) {
	return compare.Replay(w.opened(), left, right)
}
