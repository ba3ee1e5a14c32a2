package diff

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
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
	Kind  Kind  `json:"kind"`
	Depth int   `json:"depth"`
	Left  *Cell `json:"left,omitempty"`
	Right *Cell `json:"right,omitempty"`
	Fold  *Fold `json:"fold,omitempty"`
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

// Table lays the diff out. Members appear in the left side's order on both sides.
func (d *Diff) Table(layout Layout) Table {
	layout.MaxRows = min(cmp.Or(max(layout.MaxRows, 0), defaultRows), mostRows)
	p := &printer{Layout: layout, comparer: newComparer()}
	if d.root.inner != nil {
		p.container(d.left, d.right, d.root.inner, position{})
	} else {
		p.whole(d.root.kind, d.left, d.right, position{})
	}
	if p.table.Cut {
		p.table.Omitted = d.Counts().Total() - p.shown.Total()
		p.table.CanGrow = layout.MaxRows < mostRows && p.size <= maxTableSize
	}
	return p.table
}

type printer struct {
	Layout
	*comparer
	table Table
	size  int
	shown Counts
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
	for _, cell := range []*Cell{row.Left, row.Right} {
		if cell != nil {
			p.size += sizeOf(cell.Segments)
		}
	}
	p.table.Rows = append(p.table.Rows, row)
}

// container prints two containers with changes inside. Their brackets always show, as the way there.
func (p *printer) container(left, right Side, steps []step, at position) {
	p.add(Row{Kind: Same, Depth: at.depth, Left: opening(left, at.keyed), Right: opening(right, at.keyed)})
	inside := position{depth: at.depth + 1, keyed: left.typ() == doc.Object}
	var aside []step
	if at.depth == 0 && inside.keyed && len(p.FoldKeys) > 0 {
		steps, aside = setAside(steps, p.FoldKeys)
	}
	if len(aside) > 0 && p.Unfold[keysFoldID] == 0 {
		p.steps(steps, inside)
		p.foldKeys(aside, inside.depth)
	} else {
		p.steps(slices.Concat(steps, aside), inside)
	}
	p.add(Row{Kind: Same, Depth: at.depth, Left: closing(left, at.leftComma), Right: closing(right, at.rightComma)})
}

func (p *printer) steps(steps []step, at position) {
	lastLeft, lastRight := 0, 0
	for i, s := range steps {
		if len(s.left) > 0 {
			lastLeft = i
		}
		if len(s.right) > 0 {
			lastRight = i
		}
	}
	for i, s := range steps {
		if p.table.Cut {
			return
		}
		at.leftComma, at.rightComma = i < lastLeft, i < lastRight
		switch {
		case s.inner != nil:
			p.container(One(s.left[0]), One(s.right[0]), s.inner, at)
		case s.kind == Changed:
			p.whole(Changed, One(s.left[0]), One(s.right[0]), at)
		default:
			p.stretch(s, at)
			p.count(s)
		}
	}
}

func (p *printer) count(s step) {
	if !p.table.Cut {
		p.shown.add(s)
	}
}

// whole prints a value that is the same, or replaced as a whole.
func (p *printer) whole(kind Kind, left, right Side, at position) {
	if isOneLine(left) && isOneLine(right) {
		leftText, rightText := oneLine(left), oneLine(right)
		l, r := []Segment{{Text: leftText}}, []Segment{{Text: rightText}}
		if kind == Changed && left.typ() == doc.String && right.typ() == doc.String {
			l, r = p.markWords(leftText, rightText)
		} else if kind == Changed {
			l[0].Marked, r[0].Marked = true, true
		}
		p.add(Row{Kind: kind, Depth: at.depth, Left: line(left.value, at.keyed, l, at.leftComma), Right: line(right.value, at.keyed, r, at.rightComma)})
	} else {
		p.oneSide(Removed, left, at)
		p.oneSide(Added, right, at)
	}
	p.count(step{kind: kind})
}

func (p *printer) oneSide(kind Kind, side Side, at position) {
	values := []doc.Value{side.value}
	if !side.value.Exists() {
		p.add(oneSided(kind, at.depth, opening(side, false)))
		defer p.add(oneSided(kind, at.depth, closing(side, false)))
		values, at.depth = side.list, at.depth+1
	}
	if kind == Added {
		p.stretch(step{kind: kind, right: values}, at)
	} else {
		p.stretch(step{kind: kind, left: values}, at)
	}
}

func oneSided(kind Kind, depth int, cell *Cell) Row {
	if kind == Added {
		return Row{Kind: kind, Depth: depth, Right: cell}
	}
	return Row{Kind: kind, Depth: depth, Left: cell}
}

// setAside takes the members with the given keys out of an object's steps.
func setAside(steps []step, keys []string) (kept, aside []step) {
	for _, s := range steps {
		start := 0
		for i, member := range s.values() {
			if slices.Contains(keys, member.Key()) {
				kept, aside = s.appendPart(kept, start, i), s.appendPart(aside, i, i+1)
				start = i + 1
			}
		}
		kept = s.appendPart(kept, start, len(s.values()))
	}
	return kept, aside
}

// values returns the step's values on the left, or on the right if only that side has any.
func (s step) values() []doc.Value {
	if s.kind == Added {
		return s.right
	}
	return s.left
}

func (s step) appendPart(steps []step, from, to int) []step {
	if from == to {
		return steps
	}
	if s.kind != Added {
		s.left = s.left[from:to]
	}
	if s.kind != Removed {
		s.right = s.right[from:to]
	}
	return append(steps, s)
}

func (p *printer) foldKeys(aside []step, depth int) {
	row := Row{Kind: Same, Depth: depth, Fold: &Fold{ID: keysFoldID}}
	for _, s := range aside {
		row.Fold.Keys = append(row.Fold.Keys, s.values()[0].Key())
		if s.kind != Same {
			row.Kind = Changed
		}
	}
	p.add(row)
	p.count(step{inner: aside})
}
