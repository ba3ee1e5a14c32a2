package timeline

import (
	"slices"
	"sort"

	"github.com/permlens/permlens/core/doc"
)

// Excerpt is the part of a session that tells the story of some of its calls.
type Excerpt struct {
	// Rows are those calls and the ones that come with them, oldest first.
	Rows []*Row
	// Records are the entries of the logs that belong to the rows.
	Records map[doc.Value]bool
}

// An excerpter gathers records and rows until each is complete.
type excerpter struct {
	*Browser
	files    map[string]*doc.File
	byRecord map[doc.Value][]*Row
	records  map[doc.Value]bool
	taken    map[*Row]bool
	pending  []*Row
}

// Excerpt finds what belongs to the rows in the logs, with the call before each, and the records
// in also. A record that makes or names another call brings that call along, which would
// otherwise seem to lack its answer.
func (t *Timeline) Excerpt(rows []*Row, logs []*doc.File, also []doc.Value) Excerpt {
	x := excerpter{Browser: t.Browse(), files: map[string]*doc.File{}, byRecord: map[doc.Value][]*Row{}, records: map[doc.Value]bool{}, taken: map[*Row]bool{}}
	for _, f := range logs {
		x.files[f.Name] = f
	}
	for _, row := range t.Rows {
		record := RecordOf(row.Record)
		x.byRecord[record] = append(x.byRecord[record], row)
	}
	for _, row := range rows {
		x.take(row)
		x.take(row.Previous)
	}
	x.keep(also...)
	for isFirst := true; isFirst || len(x.pending) > 0; isFirst = false {
		batch := x.pending
		x.pending = nil
		for _, row := range batch {
			x.keep(row.Record, row.Prompt)
			for _, reason := range t.Detail(row).Reasons {
				x.keep(recordAt(x.files[reason.Place.File], reason.Place.Start))
			}
		}
		if t.Surroundings != nil {
			x.keep(t.Surroundings(batch)...)
		}
	}
	return Excerpt{slices.DeleteFunc(slices.Clone(t.Rows), func(row *Row) bool { return !x.taken[row] }), x.records}
}

func (x *excerpter) take(row *Row) {
	if row != nil && !x.taken[row] {
		x.taken[row] = true
		x.pending = append(x.pending, row)
	}
}

func (x *excerpter) keep(values ...doc.Value) {
	for _, v := range values {
		if record := RecordOf(v); record.Exists() && !x.records[record] {
			x.records[record] = true
			for _, row := range x.byRecord[record] {
				x.take(row)
			}
			x.takeNamed(record)
		}
	}
}

func (x *excerpter) takeNamed(v doc.Value) {
	if v.Type() == doc.String {
		x.take(x.Row(v.Str()))
	}
	for _, member := range v.Members() {
		x.takeNamed(member)
	}
	for item := range v.Items() {
		x.takeNamed(item)
	}
}

// RecordOf returns the entry of a log that a value is, or lies in.
func RecordOf(v doc.Value) doc.Value {
	if !v.Exists() {
		return v
	}
	return recordAt(v.File(), v.Span().Start)
}

// recordAt returns the record that holds an offset, or a missing value.
func recordAt(f *doc.File, offset int) doc.Value {
	if f == nil {
		return doc.Value{}
	}
	after := sort.Search(len(f.Records), func(i int) bool { return f.Records[i].Span().Start > offset })
	if after == 0 {
		return doc.Value{}
	}
	return f.Records[after-1]
}

// Key returns what the page calls a row by.
func (b *Browser) Key(position int) string { return b.entries[position].key }

// Label names a call in a line: its tool, and the telling part of its input.
func (r *Row) Label() string { return r.Call.Tool + " " + tellingText(r.Call.Input) }
