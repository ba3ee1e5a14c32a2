package timeline

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// Rewrite writes a log with only some of its records, in JSON, a line each. Their pages stay, and
// so does a broken line between two of them: both say where the log may have gaps.
func Rewrite(f *doc.File, records []doc.Value) string {
	var out []byte
	tops, written := f.Values, -1
	for len(records) > 0 {
		start := records[0].Span().Start
		if i := slices.IndexFunc(f.Findings, func(fault finding.Finding) bool {
			return !f.IsWhole() && fault.Severity == finding.Error && 0 <= written && written <= fault.Start && fault.Start < start
		}); i >= 0 {
			out = append(out, f.Line(f.Findings[i].Line)+"\n"...)
		}
		for len(tops) > 0 && tops[0].Span().End <= start && tops[0] != records[0] {
			tops = tops[1:]
		}
		count := 1
		if len(tops) > 0 && tops[0] != records[0] && tops[0].Span().Start <= start {
			for count < len(records) && records[count].Span().Start < tops[0].Span().End {
				count++
			}
			out = appendPage(out, tops[0], records[:count])
			tops = tops[1:]
		} else {
			out = records[0].AppendCompact(out)
		}
		out = append(out, '\n')
		written = records[count-1].Span().End
		records = records[count:]
	}
	// The last page tells whether more would follow.
	if len(tops) > 0 && doc.ListOf(tops[len(tops)-1]).Exists() {
		out = append(appendPage(out, tops[len(tops)-1], nil), '\n')
	}
	if out == nil {
		return "[]\n"
	}
	return string(out)
}

// appendPage writes an array or an envelope with other items in its list.
func appendPage(out []byte, v doc.Value, items []doc.Value) []byte {
	if v.Type() == doc.Array {
		out = append(out, '[')
		for i, item := range items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.AppendCompact(append(out, "\n  "...))
		}
		return append(out, "\n]"...)
	}
	separator := "{"
	for key, member := range v.Members() {
		out = append(out, separator+doc.Quote(key)+":"...)
		separator = ","
		if member == doc.ListOf(v) {
			out = appendPage(out, member, items)
		} else {
			out = member.AppendCompact(out)
		}
	}
	return append(out, '}')
}
