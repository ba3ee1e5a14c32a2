// Package compare picks the two sides of a comparison from a case, and has two versions of a policy reviewed.
package compare

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/delta"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
)

// Side is a whole document, or one record of it, as read.
type Side struct {
	Document *workspace.Document
	Findings []finding.Finding
	// Refusal says why it cannot be compared, as in "is too big".
	Refusal string

	values   []doc.Value
	isRecord bool
}

// ReadSide reads a selection.
func ReadSide(w *workspace.Workspace, selection doc.Selection) (Side, error) {
	d, err := w.Document(selection.Document)
	if err != nil {
		return Side{}, err
	}
	side := Side{Document: d, Findings: d.Findings, values: d.Values}
	isWholeDocument := selection.Record == 0
	switch {
	case isWholeDocument && len(d.Text) > doc.MaxValueSize:
		side.Refusal = "is too big"
		side.Findings = []finding.Finding{codes.LimitSize.At(d.Place(doc.Span{}),
			"This document is %s, over the limit of %s for one side of a diff. Compare single records of it, or split it.",
			words.Size(len(d.Text)), words.Size(doc.MaxValueSize))}
	case (isWholeDocument || len(d.Records) == 0) && !d.IsWhole():
		side.Refusal = "cannot be read whole"
	case selection.Record < 0 || selection.Record > len(d.Records):
		return Side{}, fmt.Errorf("%s has %s, so there is no record %d", words.Code(d.Name), words.Count(len(d.Records), "record"), selection.Record)
	case !isWholeDocument:
		record := d.Records[selection.Record-1]
		isOutside := func(f finding.Finding) bool { return f.Start < record.Span().Start || f.Start >= record.Span().End }
		side.values = []doc.Value{record}
		side.isRecord = true
		side.Findings = slices.DeleteFunc(slices.Clone(d.Findings), isOutside)
	}
	return side, nil
}

// Against returns what to compare with another side. Beside a longer log, a log of one line is a list too.
func (s Side) Against(other Side) delta.Side {
	d := s.Document
	extension := strings.ToLower(path.Ext(d.Name))
	isLines := d.Syntax == doc.SyntaxSSE || d.Kind.ID == doc.KindJSONL || extension == ".jsonl" || extension == ".ndjson"
	// An array is the list of records itself, whatever the file's name says.
	holdsRecords := s.values[0].Type() == doc.Array && other.values[0].Type() != doc.Array
	isShortLog := len(other.values) > 1 && isLines && !s.isRecord && !holdsRecords
	if len(s.values) > 1 || isShortLog {
		return delta.List(s.values)
	}
	return delta.One(s.values[0])
}

// Call reads the side as one tool call. The incidental keys differ between any two records of its platform.
func (s Side) Call() (call diff.Call, incidentalKeys []string, isCall bool) {
	if len(s.values) != 1 {
		return diff.Call{}, nil, false
	}
	for _, p := range workspace.Platforms {
		if call, isCall := p.DescribeCall(s.values[0]); isCall {
			return call, p.About().IncidentalKeys, true
		}
	}
	return diff.Call{}, nil, false
}

// Prose is the Markdown text after the front matter.
func (s Side) Prose() string {
	d := s.Document
	return strings.TrimSpace(strings.ReplaceAll(d.Text[d.Body.Start:d.Body.End], "\r\n", "\n"))
}

// JoinFindings lists the findings of two sides, and one that both have only once. The list is not nil.
func JoinFindings(first, second []finding.Finding) []finding.Finding {
	joined := append([]finding.Finding{}, first...)
	for _, found := range second {
		isSame := func(f finding.Finding) bool { return f.Place == found.Place && f.Code == found.Code }
		if !slices.ContainsFunc(first, isSame) {
			joined = append(joined, found)
		}
	}
	return joined
}
