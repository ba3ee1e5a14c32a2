package diffview

import (
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
)

// A stretch prints values that are all the same, all added or all removed, with its middle folded.
type stretch struct {
	*printer
	kind delta.Kind
	id   int
	// The next line, and the lines that are folded. foldEnd is exclusive.
	line, foldStart, foldEnd int
}

func (p *printer) stretch(s delta.Step, at position) {
	p.stretches++
	lines, counts := 0, make([]int32, len(s.Values()))
	for i, value := range s.Values() {
		counts[i] = int32(lineCount(value))
		lines += int(counts[i])
	}
	context := changeContext
	if s.Kind == delta.Same {
		context = sameContext
	}
	st := stretch{printer: p, kind: s.Kind, id: p.stretches}
	if start, end := context+min(max(p.Unfold[st.id], 0), lines), lines-context; end-start >= leastFolded {
		st.foldStart, st.foldEnd = start, end
	}
	st.print(s, at, func(i int) int { return int(counts[i]) })
}

func (st *stretch) print(s delta.Step, at position, linesOf func(index int) int) {
	values := s.Values()
	for i, value := range values {
		if st.table.Cut {
			return
		}
		if st.line > st.foldStart && st.line < st.foldEnd {
			if end := st.line + linesOf(i); end <= st.foldEnd {
				st.line = end
				continue
			}
		}
		here, twin := at, value
		if i < len(values)-1 {
			here.leftComma, here.rightComma = true, true
		}
		if st.kind == delta.Same {
			twin = s.Right[i]
		}
		st.value(delta.One(value), delta.One(twin), here)
	}
}

// value prints a value and its equal on the right. Where only one side has it, both are that value.
func (st *stretch) value(left, right delta.Side, at position) {
	if isOneLine(left) {
		st.row(at.depth,
			line(left.Value, at.keyed, []diff.Segment{{Text: oneLine(left)}}, at.leftComma),
			line(right.Value, at.keyed, []diff.Segment{{Text: oneLine(right)}}, at.rightComma))
		return
	}
	inner := delta.Step{Kind: st.kind, Left: left.Children(), Right: right.Children()}
	inside := position{depth: at.depth + 1, keyed: left.Type() == doc.Object}
	if inside.keyed && st.kind == delta.Same {
		members, index := slices.Clone(inner.Right), delta.IndexByKey(inner.Right)
		for i, member := range inner.Left {
			inner.Right[i] = members[index[member.Key()]]
		}
	}
	st.row(at.depth, opening(left, at.keyed), opening(right, at.keyed))
	st.print(inner, inside, func(i int) int { return lineCount(inner.Values()[i]) })
	st.row(at.depth, closing(left, at.leftComma), closing(right, at.rightComma))
}

func (st *stretch) row(depth int, left, right *diff.Cell) {
	row := Row{Kind: diff.Kind(st.kind), Depth: depth}
	if st.line < st.foldStart || st.line >= st.foldEnd {
		if st.kind != delta.Added {
			row.Left = left
		}
		if st.kind != delta.Removed {
			row.Right = right
		}
		st.add(row)
	} else if st.line == st.foldStart {
		row.Fold = &Fold{ID: st.id, Lines: st.foldEnd - st.foldStart}
		st.add(row)
	}
	st.line++
}

// lineCount gives each value a line, and one more to close it if it has content.
func lineCount(v doc.Value) (lines int) {
	hidden := 0
	for each := range v.Walk() {
		switch {
		case hidden > 0:
			hidden--
		case each.IsOverridden():
			hidden = each.Descendants()
		default:
			lines += 1 + min(each.Descendants(), 1)
		}
	}
	return lines
}

func isOneLine(s delta.Side) bool { return s.Value.Len() == 0 && len(s.Items) == 0 }

// oneLine spells strings in one way, so that escapes are not marked as differences.
func oneLine(s delta.Side) string {
	if s.Type() == doc.String {
		if text := s.Value.Str(); text == delta.CanonicalString(s.Value) {
			return doc.Quote(text)
		}
	}
	return string(s.AppendJSON(nil))
}

// line puts a value's key before its text, and a comma after it.
func line(v doc.Value, keyed bool, text []diff.Segment, comma bool) *diff.Cell {
	if keyed {
		text = slices.Insert(text, 0, diff.Segment{Text: doc.Quote(v.Key()) + ": "})
	}
	if comma {
		text = append(text, diff.Segment{Text: ","})
	}
	return newCell(v, text)
}

var brackets = map[doc.Type]string{doc.Array: "[]", doc.Object: "{}"}

func opening(s delta.Side, keyed bool) *diff.Cell {
	return line(s.Value, keyed, []diff.Segment{{Text: brackets[s.Type()][:1]}}, false)
}

func closing(s delta.Side, comma bool) *diff.Cell {
	cell := line(doc.Value{}, false, []diff.Segment{{Text: brackets[s.Type()][1:]}}, comma)
	if s.Value.Exists() && !delta.IsYAML(s.Value) {
		end := s.Value.Span().End
		cell.Place = s.Value.File().Place(doc.Span{Start: end - 1, End: end})
	}
	return cell
}
