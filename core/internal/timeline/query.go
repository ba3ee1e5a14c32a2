package timeline

import (
	"maps"
	"slices"
	"strings"
)

// Query picks rows. The zero Query picks all of them.
type Query struct {
	// Filters holds the value that a row must have, by the name of the facet. The value "" picks
	// the rows that have none.
	Filters map[Facet]string `json:"filters,omitempty"`
	// Disagrees picks the rows that the case's policy could not have led to.
	Disagrees bool `json:"disagrees,omitempty"`
	// Search holds words that must all occur in the tool, the input or the id, in any case, or be the outcome or the reason code.
	Search string `json:"search,omitempty"`
	// Range is a stretch of the strip.
	Range Range `json:"range,omitzero"`
}

// Range counts buckets from 0, and leaves End out. The zero Range is the whole session.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// The facets that rows are filtered and counted by.
const (
	byVerdict = iota
	byTool
	byDecider
	byOutcome
	byThread
	facetCount
)

// Facet names something that rows are filtered and counted by.
type Facet string

const (
	facetVerdict   Facet = "verdict"
	facetTool      Facet = "tool"
	facetDecidedBy Facet = "decidedBy"
	facetOutcome   Facet = "outcome"
	facetThread    Facet = "thread"
)

var facetNames = [facetCount]Facet{facetVerdict, facetTool, facetDecidedBy, facetOutcome, facetThread}

func (r *Row) facets() [facetCount]string {
	return [facetCount]string{string(r.verdict()), r.Call.Tool, r.DecidedBy, string(r.Outcome), r.Thread}
}

// misses has a bit for each part of a query that a row fails: one for each facet, then these.
type misses uint8

const (
	missesDisagreement misses = 1 << (facetCount + iota)
	missesSearch
	missesRange
)

// A selection is a query put to every row.
type selection struct {
	query  Query
	misses []misses
	// matches has the waiting calls first, and is otherwise in the order of the log.
	matches []*entry
	waiting int
}

func (q Query) equal(other Query) bool {
	return maps.Equal(q.Filters, other.Filters) && q.Disagrees == other.Disagrees && q.Search == other.Search && q.Range == other.Range
}

func (b *Browser) apply(q Query) *selection {
	if b.last != nil && b.last.query.equal(q) {
		return b.last
	}
	s := &selection{query: q, misses: make([]misses, len(b.entries))}
	for f, name := range facetNames {
		if value, isSet := q.Filters[name]; isSet {
			code, occurs := b.values[f].codes[value]
			b.exclude(s, 1<<f, func(e *entry) bool { return !occurs || e.codes[f] != code })
		}
	}
	if q.Disagrees {
		b.exclude(s, missesDisagreement, func(e *entry) bool { return !e.Disagrees })
	}
	for word := range strings.FieldsSeq(strings.ToLower(q.Search)) {
		b.exclude(s, missesSearch, func(e *entry) bool { return !e.isTagged(word) && !strings.Contains(e.searchText(), word) })
	}
	if q.Range != (Range{}) {
		b.exclude(s, missesRange, func(e *entry) bool { return e.bucket < q.Range.Start || e.bucket >= q.Range.End })
	}
	var waiting, others []*entry
	for i, missed := range s.misses {
		switch e := &b.entries[i]; {
		case missed != 0:
		case e.Outcome == Waiting:
			waiting = append(waiting, e)
		default:
			others = append(others, e)
		}
	}
	s.matches = slices.Concat(waiting, others)
	s.waiting = len(waiting)
	b.last = s
	return s
}

func (b *Browser) exclude(s *selection, part misses, fails func(*entry) bool) {
	for i := range b.entries {
		if s.misses[i]&part == 0 && fails(&b.entries[i]) {
			s.misses[i] |= part
		}
	}
}

// Window is a stretch of the rows that match a query.
type Window struct {
	Total int `json:"total"`
	// Pinned are the first few matches if those are waiting calls, which stay in view.
	Pinned []Line `json:"pinned"`
	Skip   int    `json:"skip"`
	Lines  []Line `json:"lines"`
	// Found is where the row that was asked for is among the matches, or -1.
	Found int `json:"found"`
}

const (
	maxWindow = 500
	maxPinned = 3
)

// Window returns up to count matches after the first skip, and looks for the row with the key.
func (b *Browser) Window(q Query, skip, count int, key string) Window {
	s := b.apply(q)
	skip = min(max(skip, 0), len(s.matches))
	w := Window{Total: len(s.matches), Pinned: []Line{}, Skip: skip, Lines: []Line{}, Found: slices.Index(s.matches, b.byKey[key])}
	for _, e := range s.matches[:min(s.waiting, maxPinned)] {
		w.Pinned = append(w.Pinned, b.line(e))
	}
	for _, e := range s.matches[skip:min(skip+min(max(count, 0), maxWindow), len(s.matches))] {
		w.Lines = append(w.Lines, b.line(e))
	}
	return w
}
