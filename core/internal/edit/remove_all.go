package edit

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// RemoveAll takes some items out of a JSON array. Edits from [Remove] would overlap where the last ones go.
func RemoveAll(list doc.Value, removed []doc.Value) []finding.Edit {
	file := list.File()
	goes := map[doc.Value]bool{}
	for _, item := range removed {
		goes[item] = true
	}
	var edits []finding.Edit
	cut := func(start, end int) {
		if start < end {
			edits = append(edits, file.Edit(doc.Span{Start: start, End: end}, ""))
		}
	}
	items := slices.Collect(list.Items())
	lastKept := -1
	for i, item := range items {
		switch {
		case goes[item]:
			continue
		case lastKept < 0:
			cut(items[0].Span().Start, item.Span().Start)
		default:
			gap := widestGap(items[lastKept : i+1])
			cut(items[lastKept].Span().End, gap.Start)
			cut(gap.End, item.Span().Start)
		}
		lastKept = i
	}
	if lastKept < 0 {
		return []finding.Edit{file.Edit(list.Span(), "[]")}
	}
	cut(items[lastKept].Span().End, items[len(items)-1].Span().End)
	return edits
}

// widestGap returns the first of the separators between some items that has the most line breaks.
// To keep that one keeps lines apart, and the blank line between two groups.
func widestGap(items []doc.Value) doc.Span {
	var widest doc.Span
	mostBreaks := -1
	for i := 1; i < len(items); i++ {
		gap := doc.Span{Start: items[i-1].Span().End, End: items[i].Span().Start}
		breaks := strings.Count(items[i].File().Text[gap.Start:gap.End], "\n")
		if breaks > mostBreaks {
			widest = gap
			mostBreaks = breaks
		}
	}
	return widest
}
