package diff

import (
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// A stretch prints values that are all the same, all added or all removed, with its middle folded.
type stretch struct {
	*printer
	kind Kind
	id   int
	// The next line, and the lines that are folded. foldEnd is exclusive.
	line, foldStart, foldEnd int
}

func (p *printer) stretch(s step, at position) {
	p.stretches++
	lines, counts := 0, make([]int32, len(s.values()))
	for i, value := range s.values() {
		counts[i] = int32(lineCount(value))
		lines += int(counts[i])
	}
	context := changeContext
	if s.kind == Same {
		context = sameContext
	}
	st := stretch{printer: p, kind: s.kind, id: p.stretches}
	if start, end := context+min(max(p.Unfold[st.id], 0), lines), lines-context; end-start >= leastFolded {
		st.foldStart, st.foldEnd = start, end
	}
	st.print(s, at, func(i int) int { return int(counts[i]) })
}

func (st *stretch) print(s step, at position, linesOf func(index int) int) {
	values := s.values()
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
		if st.kind == Same {
			twin = s.right[i]
		}
		st.value(One(value), One(twin), here)
	}
}

// value prints a value and its equal on the right. Where only one side has it, both are that value.
func (st *stretch) value(left, right Side, at position) {
	if isOneLine(left) {
		st.row(at.depth,
			line(left.value, at.keyed, []Segment{{Text: oneLine(left)}}, at.leftComma),
			line(right.value, at.keyed, []Segment{{Text: oneLine(right)}}, at.rightComma))
		return
	}
	inner := step{kind: st.kind, left: left.children(), right: right.children()}
	inside := position{depth: at.depth + 1, keyed: left.typ() == doc.Object}
	if inside.keyed && st.kind == Same {
		members, index := slices.Clone(inner.right), indexByKey(inner.right)
		for i, member := range inner.left {
			inner.right[i] = members[index[member.Key()]]
		}
	}
	st.row(at.depth, opening(left, at.keyed), opening(right, at.keyed))
	st.print(inner, inside, func(i int) int { return lineCount(inner.values()[i]) })
	st.row(at.depth, closing(left, at.leftComma), closing(right, at.rightComma))
}

func (st *stretch) row(depth int, left, right *Cell) {
	row := Row{Kind: st.kind, Depth: depth}
	if st.line < st.foldStart || st.line >= st.foldEnd {
		if st.kind != Added {
			row.Left = left
		}
		if st.kind != Removed {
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

func isOneLine(s Side) bool { return s.value.Len() == 0 && len(s.list) == 0 }

// oneLine spells strings in one way, so that escapes are not marked as differences.
func oneLine(s Side) string {
	if s.typ() == doc.String {
		if text := s.value.Str(); text == canonicalString(s.value) {
			return doc.Quote(text)
		}
	}
	return string(s.appendJSON(nil))
}

// line puts a value's key before its text, and a comma after it.
func line(v doc.Value, keyed bool, text []Segment, comma bool) *Cell {
	if keyed {
		text = slices.Insert(text, 0, Segment{Text: doc.Quote(v.Key()) + ": "})
	}
	if comma {
		text = append(text, Segment{Text: ","})
	}
	return newCell(v, text)
}

var brackets = map[doc.Type]string{doc.Array: "[]", doc.Object: "{}"}

func opening(s Side, keyed bool) *Cell {
	return line(s.value, keyed, []Segment{{Text: brackets[s.typ()][:1]}}, false)
}

func closing(s Side, comma bool) *Cell {
	cell := line(doc.Value{}, false, []Segment{{Text: brackets[s.typ()][1:]}}, comma)
	if s.value.Exists() && !isYAML(s.value) {
		end := s.value.Span().End
		cell.Place = s.value.File().Place(doc.Span{Start: end - 1, End: end})
	}
	return cell
}
