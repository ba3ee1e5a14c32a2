// Package diff compares JSON values: as an RFC 6902 patch, and as rows to show side by side.
// Only values count. Layout, key order, escapes and the spelling of a number do not.
//
// The package aligns the items of arrays itself. For every other pair of values, paired items
// included, jsondiff finds what was added, removed and replaced.
package diff

import (
	"slices"

	"github.com/wI2L/jsondiff"

	"github.com/permlens/permlens/core/doc"
)

// Side is one of the two things compared.
type Side struct {
	value doc.Value
	list  []doc.Value // Stands for an array where value is missing.
}

// One makes a side of a value, which must exist.
func One(value doc.Value) Side { return Side{value: value} }

// List makes a side of several values, such as the lines of a log. It counts as the array of them.
func List(values []doc.Value) Side { return Side{list: values} }

func (s Side) typ() doc.Type {
	if !s.value.Exists() {
		return doc.Array
	}
	return s.value.Type()
}

// children returns an array's items or an object's members.
func (s Side) children() []doc.Value {
	if !s.value.Exists() {
		return s.list
	}
	// Stepping through a long list misses the processor's cache at each item, and the reader has done it.
	if f := s.value.File(); f.IsWhole() && len(f.Values) == 1 && s.value == doc.ListOf(f.Root()) {
		return f.Records
	}
	return slices.AppendSeq(make([]doc.Value, 0, s.value.Len()), s.value.Children())
}

// Kind says what became of a value.
type Kind string

// The kinds.
const (
	Same    Kind = "same"
	Added   Kind = "added"
	Removed Kind = "removed"
	Changed Kind = "changed"
)

// Diff is the difference between two sides.
type Diff struct {
	left, right Side
	root        step
}

// A step is a stretch of a container's children on both sides. A changed step holds one value
// of each side, with the steps inside it, or with none if the value is replaced whole.
type step struct {
	kind        Kind
	left, right []doc.Value
	inner       []step
}

// Compare finds what turns left into right.
func Compare(left, right Side) *Diff {
	d := &Diff{left: left, right: right, root: step{kind: Changed}}
	c := newComparer()
	switch {
	case left.typ() != right.typ(): // The left side is replaced whole.
	case left.typ() == doc.Array:
		d.root = c.arrays(left, right)
	default:
		d.root = c.values(left.value, right.value)
	}
	return d
}

// Counts are the numbers of values added, removed and replaced.
type Counts struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
}

// Total is the number of changes.
func (c Counts) Total() int { return c.Added + c.Removed + c.Changed }

// Counts counts the changes.
func (d *Diff) Counts() Counts {
	var counts Counts
	counts.add(d.root)
	return counts
}

func (c *Counts) add(s step) {
	switch {
	case s.kind == Added:
		c.Added += len(s.right)
	case s.kind == Removed:
		c.Removed += len(s.left)
	case s.kind == Changed && s.inner == nil:
		c.Changed++
	}
	for _, inner := range s.inner {
		c.add(inner)
	}
}

// A comparer holds what one comparison remembers and may still spend.
type comparer struct {
	hasher
	aligner
	differ jsondiff.Differ
}

func newComparer() *comparer { return &comparer{hasher: newHasher(), aligner: newAligner()} }

// values compares one value of each side.
func (c *comparer) values(left, right doc.Value) step {
	if bothAre(doc.Array, left, right) {
		return c.arrays(One(left), One(right))
	}
	return c.stepAt("", left, right, c.operationsBetween(left, right))
}

func (c *comparer) arrays(left, right Side) step {
	inner, isListed := c.items(left.children(), right.children())
	if !isListed {
		return step{kind: Changed}
	}
	return containerStep(inner)
}

func containerStep(inner []step) step {
	if slices.ContainsFunc(inner, func(s step) bool { return s.kind != Same }) {
		return step{kind: Changed, inner: inner}
	}
	return step{kind: Same, inner: inner}
}

// stepAt turns jsondiff's operations at a path, and below it, into a step.
func (c *comparer) stepAt(path string, left, right doc.Value, found operations) step {
	switch {
	case found[path] == Changed:
		return step{kind: Changed}
	case isComparedApart(left, right, len(path)):
		return c.values(left, right)
	case left.Type() == doc.Object:
		return containerStep(c.members(path, One(left).children(), One(right).children(), found))
	}
	return step{kind: Same}
}

// members lists the steps of two objects in the left one's order.
// An added member follows the one that it follows on the right.
func (c *comparer) members(path string, left, right []doc.Value, found operations) []step {
	var steps []step
	appendAdded := func(start int) {
		end := start
		for end < len(right) && found[path+pointerStep(right[end].Key())] == Added {
			end++
		}
		if end > start {
			steps = append(steps, step{kind: Added, right: right[start:end]})
		}
	}
	appendAdded(0)
	rightIndex := indexByKey(right)
	for i, member := range left {
		memberPath := path + pointerStep(member.Key())
		if found[memberPath] == Removed {
			steps = append(steps, step{kind: Removed, left: left[i : i+1]})
			continue
		}
		j := rightIndex[member.Key()]
		compared := step{kind: Same}
		if !sameSource(member, right[j]) {
			compared = c.stepAt(memberPath, member, right[j], found)
		}
		steps = appendPair(steps, compared, left[i:i+1:i+1], right[j:j+1:j+1])
		appendAdded(j + 1)
	}
	return steps
}

// appendPair appends the step that compares one value of each side. Equal values join the stretch
// before them, so left and right must have no spare capacity.
func appendPair(steps []step, compared step, left, right []doc.Value) []step {
	if compared.kind == Changed {
		return append(steps, step{kind: Changed, left: left, right: right, inner: compared.inner})
	}
	if len(steps) == 0 || steps[len(steps)-1].kind != Same {
		return append(steps, step{kind: Same, left: left, right: right})
	}
	last := &steps[len(steps)-1]
	last.left = append(last.left, left...)
	last.right = append(last.right, right...)
	return steps
}

func indexByKey(members []doc.Value) map[string]int {
	index := make(map[string]int, len(members))
	for i, member := range members {
		index[member.Key()] = i
	}
	return index
}
