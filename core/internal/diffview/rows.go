// Package diffview lays a difference out for people: as rows side by side, as lines, or as two tool calls.
package diffview

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
)

// Layout says how much of a diff to show.
type Layout struct {
	// MaxRows is 500 if it is 0, and at most 10,000.
	MaxRows int `json:"maxRows,omitempty"`
	// Unfold gives, by [Fold.ID], how many more lines of a fold to show.
	Unfold map[int]int `json:"unfold,omitempty"`
	// FoldKeys are top-level members to put last, in one fold, whether they differ or not.
	FoldKeys []string `json:"-"`
}

// Table is both sides pretty-printed and aligned.
type Table struct {
	Rows []Row `json:"rows"`
	// Cut says that the rows stop early, and Omitted how many changes come after them.
	Cut     bool `json:"cut,omitempty"`
	Omitted int  `json:"omitted,omitempty"`
	// CanGrow says that a greater [Layout.MaxRows] would show more.
	CanGrow bool `json:"canGrow,omitempty"`
}

// Row is a line of one side or of both, or a fold.
type Row struct {
	Kind  diff.Kind  `json:"kind"`
	Depth int        `json:"depth"`
	Left  *diff.Cell `json:"left,omitempty"`
	Right *diff.Cell `json:"right,omitempty"`
	Fold  *Fold      `json:"fold,omitempty"`
}

// Fold stands for lines that are not shown.
type Fold struct {
	ID int `json:"id"`
	// Lines counts them, unless the fold holds Keys, from [Layout.FoldKeys].
	Lines int      `json:"lines,omitempty"`
	Keys  []string `json:"keys,omitempty"`
}

const (
	defaultRows  = 500
	mostRows     = 10_000
	maxTableSize = 4_000_000 // Bytes of text.
	// The lines kept at each end of a long stretch: an unchanged one, and an added or removed one.
	sameContext, changeContext = 3, 40
	// A fold takes a row itself, so it has to hide a few.
	leastFolded = 3
	keysFoldID  = -1
)

// TableOf lays a diff out. Members appear in the left side's order on both sides.
func TableOf(d *delta.Diff, layout Layout) Table {
	layout.MaxRows = min(cmp.Or(max(layout.MaxRows, 0), defaultRows), mostRows)
	p := &printer{Layout: layout, comparer: delta.NewComparer()}
	if d.Root.Inner != nil {
		p.container(d.Left, d.Right, d.Root.Inner, position{})
	} else {
		p.whole(d.Root.Kind, d.Left, d.Right, position{})
	}
	if p.table.Cut {
		p.table.Omitted = d.Counts().Total() - p.shown.Total()
		p.table.CanGrow = layout.MaxRows < mostRows && p.size <= maxTableSize
	}
	return p.table
}

type printer struct {
	Layout
	comparer *delta.Comparer
	table    Table
	size     int
	shown    delta.Counts
	// How many stretches were begun, which names their folds.
	stretches int
}

// position is where a value stands in its container.
type position struct {
	depth                 int
	keyed                 bool
	leftComma, rightComma bool
}

func (p *printer) add(row Row) {
	if len(p.table.Rows) == p.MaxRows || p.size > maxTableSize {
		p.table.Cut = true
		return
	}
	for _, cell := range []*diff.Cell{row.Left, row.Right} {
		if cell != nil {
			p.size += sizeOf(cell.Segments)
		}
	}
	p.table.Rows = append(p.table.Rows, row)
}

// container prints two containers with changes inside. Their brackets always show, as the way there.
func (p *printer) container(left, right delta.Side, steps []delta.Step, at position) {
	p.add(Row{Kind: diff.Same, Depth: at.depth, Left: opening(left, at.keyed), Right: opening(right, at.keyed)})
	inside := position{depth: at.depth + 1, keyed: left.Type() == doc.Object}
	var aside []delta.Step
	if at.depth == 0 && inside.keyed && len(p.FoldKeys) > 0 {
		steps, aside = setAside(steps, p.FoldKeys)
	}
	if len(aside) > 0 && p.Unfold[keysFoldID] == 0 {
		p.steps(steps, inside)
		p.foldKeys(aside, inside.depth)
	} else {
		p.steps(slices.Concat(steps, aside), inside)
	}
	p.add(Row{Kind: diff.Same, Depth: at.depth, Left: closing(left, at.leftComma), Right: closing(right, at.rightComma)})
}

func (p *printer) steps(steps []delta.Step, at position) {
	lastLeft, lastRight := 0, 0
	for i, s := range steps {
		if len(s.Left) > 0 {
			lastLeft = i
		}
		if len(s.Right) > 0 {
			lastRight = i
		}
	}
	for i, s := range steps {
		if p.table.Cut {
			return
		}
		at.leftComma, at.rightComma = i < lastLeft, i < lastRight
		switch {
		case s.Inner != nil:
			p.container(delta.One(s.Left[0]), delta.One(s.Right[0]), s.Inner, at)
		case s.Kind == delta.Changed:
			p.whole(delta.Changed, delta.One(s.Left[0]), delta.One(s.Right[0]), at)
		default:
			p.stretch(s, at)
			p.count(s)
		}
	}
}

func (p *printer) count(s delta.Step) {
	if !p.table.Cut {
		p.shown.Add(s)
	}
}

// whole prints a value that is the same, or replaced as a whole.
func (p *printer) whole(kind delta.Kind, left, right delta.Side, at position) {
	if isOneLine(left) && isOneLine(right) {
		leftText, rightText := oneLine(left), oneLine(right)
		l, r := []diff.Segment{{Text: leftText}}, []diff.Segment{{Text: rightText}}
		if kind == delta.Changed && left.Type() == doc.String && right.Type() == doc.String {
			l, r = markWords(p.comparer, leftText, rightText)
		} else if kind == delta.Changed {
			l[0].Marked, r[0].Marked = true, true
		}
		p.add(Row{Kind: diff.Kind(kind), Depth: at.depth, Left: line(left.Value, at.keyed, l, at.leftComma), Right: line(right.Value, at.keyed, r, at.rightComma)})
	} else {
		p.oneSide(delta.Removed, left, at)
		p.oneSide(delta.Added, right, at)
	}
	p.count(delta.Step{Kind: kind})
}

func (p *printer) oneSide(kind delta.Kind, side delta.Side, at position) {
	values := []doc.Value{side.Value}
	if !side.Value.Exists() {
		p.add(oneSided(kind, at.depth, opening(side, false)))
		defer p.add(oneSided(kind, at.depth, closing(side, false)))
		values, at.depth = side.Items, at.depth+1
	}
	if kind == delta.Added {
		p.stretch(delta.Step{Kind: kind, Right: values}, at)
	} else {
		p.stretch(delta.Step{Kind: kind, Left: values}, at)
	}
}

func oneSided(kind delta.Kind, depth int, cell *diff.Cell) Row {
	if kind == delta.Added {
		return Row{Kind: diff.Kind(kind), Depth: depth, Right: cell}
	}
	return Row{Kind: diff.Kind(kind), Depth: depth, Left: cell}
}

// setAside takes the members with the given keys out of an object's steps.
func setAside(steps []delta.Step, keys []string) (kept, aside []delta.Step) {
	for _, s := range steps {
		start := 0
		for i, member := range s.Values() {
			if slices.Contains(keys, member.Key()) {
				kept = appendPart(kept, s, start, i)
				aside = appendPart(aside, s, i, i+1)
				start = i + 1
			}
		}
		kept = appendPart(kept, s, start, len(s.Values()))
	}
	return kept, aside
}

func appendPart(steps []delta.Step, s delta.Step, from, to int) []delta.Step {
	if from == to {
		return steps
	}
	if s.Kind != delta.Added {
		s.Left = s.Left[from:to]
	}
	if s.Kind != delta.Removed {
		s.Right = s.Right[from:to]
	}
	return append(steps, s)
}

func (p *printer) foldKeys(aside []delta.Step, depth int) {
	row := Row{Kind: diff.Same, Depth: depth, Fold: &Fold{ID: keysFoldID}}
	for _, s := range aside {
		row.Fold.Keys = append(row.Fold.Keys, s.Values()[0].Key())
		if s.Kind != delta.Same {
			row.Kind = diff.Changed
		}
	}
	p.add(row)
	p.count(delta.Step{Inner: aside})
}
