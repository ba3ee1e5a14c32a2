// Package delta finds the differences between JSON values, as a tree of steps and as an RFC 6902 patch.
// Only values count. Layout, key order, escapes and the spelling of a number do not.
//
// The package aligns the items of arrays itself. For every other pair of values, paired items
// included, jsondiff finds what was added, removed and replaced.
package delta

import (
	"slices"

	"github.com/wI2L/jsondiff"

	"github.com/permlens/permlens/core/doc"
)

// Side is one of the two things compared.
type Side struct {
	Value doc.Value
	Items []doc.Value // They stand for an array where Value is missing.
}

// One makes a side of a value, which must exist.
func One(value doc.Value) Side { return Side{Value: value} }

// List makes a side of several values, such as the lines of a log. It counts as the array of them.
func List(values []doc.Value) Side { return Side{Items: values} }

// Type returns the JSON type of the side.
func (s Side) Type() doc.Type {
	if !s.Value.Exists() {
		return doc.Array
	}
	return s.Value.Type()
}

// Children returns an array's items or an object's members.
func (s Side) Children() []doc.Value {
	if !s.Value.Exists() {
		return s.Items
	}
	// Stepping through a long list misses the processor's cache at each item, and the reader has done it.
	if f := s.Value.File(); f.IsWhole() && len(f.Values) == 1 && s.Value == doc.ListOf(f.Root()) {
		return f.Records
	}
	return slices.AppendSeq(make([]doc.Value, 0, s.Value.Len()), s.Value.Children())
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
	Left, Right Side
	Root        Step
}

// A Step is a stretch of a container's children on both sides. A changed step holds one value
// of each side, with the steps inside it, or with none if the value is replaced whole.
type Step struct {
	Kind        Kind
	Left, Right []doc.Value
	Inner       []Step
}

// Values returns the step's values on the left, or on the right if only that side has any.
func (s Step) Values() []doc.Value {
	if s.Kind == Added {
		return s.Right
	}
	return s.Left
}

// Compare finds what turns left into right.
func Compare(left, right Side) *Diff {
	d := &Diff{Left: left, Right: right, Root: Step{Kind: Changed}}
	c := NewComparer()
	switch {
	case left.Type() != right.Type(): // The left side is replaced whole.
	case left.Type() == doc.Array:
		d.Root = c.arrays(left, right)
	default:
		d.Root = c.Values(left.Value, right.Value)
	}
	return d
}

// Counts are the numbers of values added, removed and replaced.
type Counts struct {
	Added   int
	Removed int
	Changed int
}

// Total is the number of changes.
func (c Counts) Total() int { return c.Added + c.Removed + c.Changed }

// Counts counts the changes.
func (d *Diff) Counts() Counts {
	var counts Counts
	counts.Add(d.Root)
	return counts
}

// Add counts the changes in a step.
func (c *Counts) Add(s Step) {
	switch {
	case s.Kind == Added:
		c.Added += len(s.Right)
	case s.Kind == Removed:
		c.Removed += len(s.Left)
	case s.Kind == Changed && s.Inner == nil:
		c.Changed++
	}
	for _, inner := range s.Inner {
		c.Add(inner)
	}
}

// A Comparer holds what one comparison remembers and may still spend.
type Comparer struct {
	hasher
	aligner
	differ jsondiff.Differ
}

// NewComparer returns a comparer with its whole budget.
func NewComparer() *Comparer { return &Comparer{hasher: newHasher(), aligner: newAligner()} }

// Values compares one value of each side.
func (c *Comparer) Values(left, right doc.Value) Step {
	if bothAre(doc.Array, left, right) {
		return c.arrays(One(left), One(right))
	}
	return c.stepAt("", left, right, c.operationsBetween(left, right))
}

func (c *Comparer) arrays(left, right Side) Step {
	inner, isListed := c.items(left.Children(), right.Children())
	if !isListed {
		return Step{Kind: Changed}
	}
	return containerStep(inner)
}

func containerStep(inner []Step) Step {
	if slices.ContainsFunc(inner, func(s Step) bool { return s.Kind != Same }) {
		return Step{Kind: Changed, Inner: inner}
	}
	return Step{Kind: Same, Inner: inner}
}

// stepAt turns jsondiff's operations at a path, and below it, into a step.
func (c *Comparer) stepAt(path string, left, right doc.Value, found operations) Step {
	switch {
	case found[path] == Changed:
		return Step{Kind: Changed}
	case isComparedApart(left, right, len(path)):
		return c.Values(left, right)
	case left.Type() == doc.Object:
		return containerStep(c.members(path, One(left).Children(), One(right).Children(), found))
	}
	return Step{Kind: Same}
}

// members lists the steps of two objects in the left one's order.
// An added member follows the one that it follows on the right.
func (c *Comparer) members(path string, left, right []doc.Value, found operations) []Step {
	var steps []Step
	appendAdded := func(start int) {
		end := start
		for end < len(right) && found[path+pointerStep(right[end].Key())] == Added {
			end++
		}
		if end > start {
			steps = append(steps, Step{Kind: Added, Right: right[start:end]})
		}
	}
	appendAdded(0)
	rightIndex := IndexByKey(right)
	for i, member := range left {
		memberPath := path + pointerStep(member.Key())
		if found[memberPath] == Removed {
			steps = append(steps, Step{Kind: Removed, Left: left[i : i+1]})
			continue
		}
		j := rightIndex[member.Key()]
		compared := Step{Kind: Same}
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
func appendPair(steps []Step, compared Step, left, right []doc.Value) []Step {
	if compared.Kind == Changed {
		return append(steps, Step{Kind: Changed, Left: left, Right: right, Inner: compared.Inner})
	}
	if len(steps) == 0 || steps[len(steps)-1].Kind != Same {
		return append(steps, Step{Kind: Same, Left: left, Right: right})
	}
	last := &steps[len(steps)-1]
	last.Left = append(last.Left, left...)
	last.Right = append(last.Right, right...)
	return steps
}

// IndexByKey gives the position of each member of an object.
func IndexByKey(members []doc.Value) map[string]int {
	index := make(map[string]int, len(members))
	for i, member := range members {
		index[member.Key()] = i
	}
	return index
}
