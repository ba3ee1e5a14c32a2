package diffview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/diff"
)

// Lines puts the table in one column, with each changed row as a removed line and an added one.
func (t Table) Lines() []diff.Line {
	var lines []diff.Line
	for _, row := range t.Rows {
		indent := strings.Repeat("  ", row.Depth)
		add := func(kind diff.Kind, cell *diff.Cell) {
			if cell != nil {
				lines = append(lines, diff.Line{Kind: kind, Segments: slices.Concat([]diff.Segment{{Text: indent}}, cell.Segments)})
			}
		}
		switch {
		case row.Fold != nil:
			lines = append(lines, note(indent+"… "+describeFold(row)))
		case row.Kind == diff.Same:
			add(diff.Same, row.Left)
		default:
			add(diff.Removed, row.Left)
			add(diff.Added, row.Right)
		}
	}
	if t.Cut {
		lines = append(lines, note(fmt.Sprintf("… further changes: %d. The patch has them all.", t.Omitted)))
	}
	return lines
}

func note(text string) diff.Line {
	return diff.Line{Kind: diff.Same, Segments: []diff.Segment{{Text: text}}, IsNote: true}
}

func describeFold(row Row) string {
	switch {
	case row.Fold.Keys != nil:
		return strings.Join(row.Fold.Keys, ", ")
	case row.Kind == diff.Same:
		return fmt.Sprintf("unchanged lines: %d", row.Fold.Lines)
	}
	return fmt.Sprintf("more %s lines: %d", row.Kind, row.Fold.Lines)
}
