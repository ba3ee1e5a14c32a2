package core

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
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
	l, err := w.diffSide(left)
	if err != nil {
		return DiffReport{}, err
	}
	r, err := w.diffSide(right)
	if err != nil {
		return DiffReport{}, err
	}
	report := DiffReport{Findings: append([]finding.Finding{}, l.findings...)}
	add := func(found finding.Finding, known []finding.Finding) {
		if !slices.ContainsFunc(known, func(f finding.Finding) bool { return f.Place == found.Place && f.Code == found.Code }) {
			report.Findings = append(report.Findings, found)
		}
	}
	for _, found := range r.findings {
		add(found, l.findings)
	}
	change, err := w.keptReview(left, right)
	if err != nil {
		return DiffReport{}, err
	}
	if change.fault != nil {
		add(*change.fault, report.Findings)
	}
	if report.Access = change.access; report.Access != nil {
		report.Basis = w.accessBasis(left, right)
	}
	for _, side := range []diffSide{l, r} {
		if side.refusal != "" {
			report.Headline = fmt.Sprintf("%s %s, so nothing was compared.", words.Code(side.Name), side.refusal)
			return report, nil
		}
	}
	report.diff = diff.Compare(l.against(r), r.against(l))
	report.Patch, report.Counts = report.diff.Patch(), report.diff.Counts()
	report.Headline = countsHeadline(report.Counts)
	leftCall, leftKeys, isLeftCall := l.call()
	if rightCall, rightKeys, isRightCall := r.call(); isLeftCall && isRightCall {
		calls := diff.CompareCalls(leftCall, rightCall)
		report.Calls, report.Headline = &calls, calls.Headline
		report.incidentalKeys = slices.Concat(leftKeys, rightKeys)
	}
	if l.prose() != r.prose() {
		report.noteProse(l, r)
	}
	return report, nil
}

func countsHeadline(counts diff.Counts) string {
	if counts.Total() == 0 {
		return "No differences: both sides hold the same values."
	}
	var parts []string
	for i, count := range []int{counts.Changed, counts.Added, counts.Removed} {
		if count == 0 {
			continue
		}
		amount := words.Number(count)
		if parts == nil {
			amount = words.Count(count, "value")
		}
		parts = append(parts, amount+[]string{" changed", " added", " removed"}[i])
	}
	return words.And(parts) + "."
}

// noteProse owns up to Markdown text that differs, which is no JSON value and so in no patch.
func (r *DiffReport) noteProse(left, right diffSide) {
	if right.prose() == "" {
		right = left
	}
	r.Findings = append(r.Findings, codes.DiffProse.At(right.Place(right.Body),
		"The text after the front matter differs. Only the front matter is compared, so the patch leaves it out."))
	if r.Counts.Total() == 0 {
		r.Headline = "The values are the same, but the text after the front matter differs."
	}
}

// A diffSide is a selection as read.
type diffSide struct {
	*document
	values   []doc.Value
	isRecord bool
	findings []finding.Finding
	// refusal says why it cannot be compared, as in "is too big".
	refusal string
}

func (w *Workspace) diffSide(selection doc.Selection) (diffSide, error) {
	d, err := w.document(selection.Document)
	if err != nil {
		return diffSide{}, err
	}
	side := diffSide{document: d, values: d.Values, findings: d.Findings}
	switch {
	case selection.Record == 0 && len(d.Text) > doc.MaxValueSize:
		side.refusal = "is too big"
		side.findings = []finding.Finding{codes.LimitSize.At(d.Place(doc.Span{}),
			"This document is %s, over the limit of %s for one side of a diff. Compare single records of it, or split it.",
			words.Size(len(d.Text)), words.Size(doc.MaxValueSize))}
	case (selection.Record == 0 || len(d.Records) == 0) && !d.IsWhole():
		side.refusal = "cannot be read whole"
	case selection.Record < 0 || selection.Record > len(d.Records):
		return diffSide{}, fmt.Errorf("%s has %s, so there is no record %d", words.Code(d.Name), words.Count(len(d.Records), "record"), selection.Record)
	case selection.Record > 0:
		side.values, side.isRecord = d.Records[selection.Record-1:selection.Record], true
		at := side.values[0].Span()
		side.findings = slices.DeleteFunc(slices.Clone(d.Findings), func(f finding.Finding) bool { return f.Start < at.Start || f.Start >= at.End })
	}
	return side, nil
}

// against returns what to compare. Beside a longer log, a log of one line is a list too.
func (s diffSide) against(other diffSide) diff.Side {
	extension := strings.ToLower(path.Ext(s.Name))
	isLines := s.Syntax == doc.SyntaxSSE || s.kind.ID == doc.KindJSONL || extension == ".jsonl" || extension == ".ndjson"
	holdsRecords := s.values[0].Type() == doc.Array && other.values[0].Type() != doc.Array // Whatever its name says.
	if len(s.values) > 1 || len(other.values) > 1 && isLines && !s.isRecord && !holdsRecords {
		return diff.List(s.values)
	}
	return diff.One(s.values[0])
}

func (s diffSide) call() (call diff.Call, incidentalKeys []string, isCall bool) {
	if len(s.values) != 1 {
		return diff.Call{}, nil, false
	}
	for _, p := range platforms {
		if call, isCall := p.DescribeCall(s.values[0]); isCall {
			return call, p.IncidentalKeys, true
		}
	}
	return diff.Call{}, nil, false
}

func (s diffSide) prose() string {
	return strings.TrimSpace(strings.ReplaceAll(s.Text[s.Body.Start:s.Body.End], "\r\n", "\n"))
}
