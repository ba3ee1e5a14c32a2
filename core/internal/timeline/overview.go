package timeline

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/policy"
)

// Overview is all that the page shows of a query, but for its rows.
type Overview struct {
	Query Query    `json:"query"`
	Notes []string `json:"notes,omitempty"`
	// Total counts the calls of the log, and Matched those that the query picks.
	Total   int `json:"total"`
	Matched int `json:"matched"`
	// Simulated counts the calls of the log that are shown under the policy's verdict, having none recorded.
	Simulated int `json:"simulated"`
	// Disagreeing counts the calls that the policy disagrees with, among those that the rest of the query picks.
	Disagreeing int `json:"disagreeing"`
	// Opening is the key of the call to show while none is selected, if any. The query picks it.
	Opening string  `json:"opening,omitempty"`
	Strip   Strip   `json:"strip"`
	Tables  []Table `json:"tables"`
}

// Table counts calls by one facet and by verdict. It applies all of the query but for those two
// filters, so each count is what choosing it would show.
type Table struct {
	Facet  Facet   `json:"facet"`
	Counts []Count `json:"counts"`
	// Omitted says how many rarer values are left out.
	Omitted int `json:"omitted,omitempty"`
}

// Count is how many calls have one value of a facet.
type Count struct {
	Value string `json:"value"`
	Total int    `json:"total"`
	// ByVerdict has a count for each lane of the strip.
	ByVerdict []int `json:"byVerdict"`
}

const maxCounts = 200

// Overview counts the calls that a query picks.
func (b *Browser) Overview(q Query) Overview {
	s := b.apply(q)
	o := Overview{Query: q, Notes: b.log.Notes, Total: len(b.entries), Matched: len(s.matches), Opening: openingOf(s.matches), Tables: []Table{}}
	for i, missed := range s.misses {
		e := &b.entries[i]
		if e.Disagrees && missed&^missesDisagreement == 0 {
			o.Disagreeing++
		}
		if e.verdict() != e.Recorded {
			o.Simulated++
		}
	}
	lanes := b.lanes()
	o.Strip = b.strip(s, lanes)
	for f := byVerdict + 1; f < facetCount; f++ {
		if values := b.values[f].values; len(values) > 1 || (len(values) == 1 && values[0] != "") {
			o.Tables = append(o.Tables, b.table(s, f, lanes))
		}
	}
	return o
}

// lanes returns the codes of the verdicts that occur, in the order that they are shown.
func (b *Browser) lanes() []int {
	order := []policy.Verdict{"", policy.Depends, policy.Deny, policy.Ask, policy.Allow}
	verdicts := b.values[byVerdict].values
	codes := make([]int, len(verdicts))
	for code := range codes {
		codes[code] = code
	}
	slices.SortStableFunc(codes, func(x, y int) int {
		return slices.Index(order, policy.Verdict(verdicts[y])) - slices.Index(order, policy.Verdict(verdicts[x]))
	})
	return codes
}

func (b *Browser) table(s *selection, facet int, lanes []int) Table {
	counts := make([]Count, len(b.values[facet].values))
	for code, value := range b.values[facet].values {
		counts[code] = Count{Value: value, ByVerdict: make([]int, len(lanes))}
	}
	for i, missed := range s.misses {
		if e := &b.entries[i]; missed&^(1<<facet|1<<byVerdict) == 0 {
			count := &counts[e.codes[facet]]
			count.Total++
			count.ByVerdict[slices.Index(lanes, e.codes[byVerdict])]++
		}
	}
	counts = slices.DeleteFunc(counts, func(c Count) bool { return c.Total == 0 })
	slices.SortFunc(counts, func(x, y Count) int { return cmp.Or(y.Total-x.Total, cmp.Compare(x.Value, y.Value)) })
	kept := min(len(counts), maxCounts)
	return Table{Facet: facetNames[facet], Counts: counts[:kept], Omitted: len(counts) - kept}
}
