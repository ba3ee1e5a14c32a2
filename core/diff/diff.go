// Package diff compares JSON values: as an RFC 6902 patch, and as rows to show side by side.
// Only values count. Layout, key order, escapes and the spelling of a number do not.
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
	if left.typ() == right.typ() && left.typ() >= doc.Array {
		inner, detailed := c.inside(left, right)
		d.root.inner = inner
		if detailed && !slices.ContainsFunc(inner, func(s step) bool { return s.kind != Same }) {
			d.root.kind = Same
		}
	} else if left.typ() == right.typ() && c.equal(left.value, right.value) {
		d.root.kind = Same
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
}

func newComparer() *comparer { return &comparer{newHasher(), newAligner()} }

// inside compares the children of two containers of one type.
// It reports false if they differ too much to be worth listing.
func (c *comparer) inside(left, right Side) ([]step, bool) {
	if left.typ() == doc.Object {
		return c.members(left.children(), right.children()), true
	}
	return c.items(left.children(), right.children())
}

// changed makes the step for one value of each side, which are known to differ.
func (c *comparer) changed(left, right []doc.Value) step {
	s := step{kind: Changed, left: left, right: right}
	if left[0].Type() == right[0].Type() && left[0].Type() >= doc.Array {
		s.inner, _ = c.inside(One(left[0]), One(right[0]))
	}
	return s
}

// members lists the steps of two objects in the left one's order.
// An added member follows the one that it follows on the right.
func (c *comparer) members(left, right []doc.Value) []step {
	rightIndex := indexByKey(right)
	kinds := c.memberKinds(left, right, rightIndex)
	var steps []step
	addFrom := func(start int) {
		end := start
		for end < len(right) && kinds[right[end].Key()] == Added {
			end++
		}
		if end > start {
			steps = append(steps, step{kind: Added, right: right[start:end]})
		}
	}
	addFrom(0)
	for i, member := range left {
		j := rightIndex[member.Key()]
		switch kinds[member.Key()] {
		case Removed:
			steps = append(steps, step{kind: Removed, left: left[i : i+1]})
			continue
		case Changed:
			steps = append(steps, c.changed(left[i:i+1], right[j:j+1]))
		default:
			if last := len(steps) - 1; last >= 0 && steps[last].kind == Same {
				steps[last].left = append(steps[last].left, member)
				steps[last].right = append(steps[last].right, right[j])
			} else {
				steps = append(steps, step{kind: Same, left: []doc.Value{member}, right: []doc.Value{right[j]}})
			}
		}
		addFrom(j + 1)
	}
	return steps
}

var operationKinds = map[string]Kind{
	jsondiff.OperationAdd:     Added,
	jsondiff.OperationRemove:  Removed,
	jsondiff.OperationReplace: Changed,
}

// memberKinds has jsondiff find the members that differ. It sees each value as a fingerprint,
// since it would round big numbers, and compare nested arrays without aligning them.
func (c *comparer) memberKinds(left, right []doc.Value, rightIndex map[string]int) map[string]Kind {
	before, after := make(map[string]any, len(left)), make(map[string]any, len(right))
	for _, member := range left {
		if j, found := rightIndex[member.Key()]; found {
			before[member.Key()], after[member.Key()] = c.fingerprints(member, right[j])
		} else {
			before[member.Key()] = nil
		}
	}
	for key := range rightIndex {
		if _, found := after[key]; !found {
			after[key] = nil
		}
	}
	var differ jsondiff.Differ
	differ.Compare(before, after)
	kinds := map[string]Kind{}
	for _, operation := range differ.Patch() {
		kinds[pointerUnescaper.Replace(operation.Path[1:])] = operationKinds[operation.Type]
	}
	return kinds
}

func indexByKey(members []doc.Value) map[string]int {
	index := make(map[string]int, len(members))
	for i, member := range members {
		index[member.Key()] = i
	}
	return index
}
