package delta

import (
	"encoding/json"

	"github.com/wI2L/jsondiff"

	"github.com/permlens/permlens/core/doc"
)

// operations are what jsondiff found, by JSON Pointer from the two values that it was given.
type operations map[string]Kind

var operationKinds = map[string]Kind{
	jsondiff.OperationAdd:     Added,
	jsondiff.OperationRemove:  Removed,
	jsondiff.OperationReplace: Changed,
}

// operationsBetween has jsondiff compare two values, through all their nested objects.
func (c *Comparer) operationsBetween(left, right doc.Value) operations {
	c.differ.Reset()
	c.differ.Compare(operands(left, right, 0))
	found := make(operations, len(c.differ.Patch()))
	for _, operation := range c.differ.Patch() {
		if operation.Path == "" {
			return operations{"": Changed} // jsondiff calls a change of type at the root an "add".
		}
		found[operation.Path] = operationKinds[operation.Type]
	}
	return found
}

// jsondiff copies the whole path into each operation, so one long key above many changes would
// fill the memory. Below a path of this many bytes, a new comparison starts.
const longestPath = 128

// isComparedApart reports whether two values at a path are kept from the jsondiff call around them.
// Arrays always are: jsondiff compares items by position, or else in quadratic time and memory.
func isComparedApart(left, right doc.Value, pathLength int) bool {
	return bothAre(doc.Array, left, right) || (bothAre(doc.Object, left, right) && pathLength > longestPath)
}

func bothAre(typ doc.Type, left, right doc.Value) bool {
	return left.Type() == typ && right.Type() == typ
}

// operands converts two values to the Go values that jsondiff compares. It leaves out the members
// that have the same text on both sides, and those that are compared apart. Of duplicate keys, the
// reader shows only the last.
func operands(left, right doc.Value, pathLength int) (before, after any) {
	if !bothAre(doc.Object, left, right) {
		return operand(left), operand(right)
	}
	leftMembers := map[string]any{}
	rightMembers := map[string]any{}
	unpaired := make(map[string]doc.Value, right.Len())
	for key, member := range right.Members() {
		unpaired[key] = member
	}
	for key, member := range left.Members() {
		partner, isPaired := unpaired[key]
		delete(unpaired, key)
		memberPathLength := pathLength + len(pointerStep(key))
		if !isPaired {
			leftMembers[key] = operand(member)
		} else if !sameSource(member, partner) && !isComparedApart(member, partner, memberPathLength) {
			leftMembers[key], rightMembers[key] = operands(member, partner, memberPathLength)
		}
	}
	for key, member := range unpaired {
		rightMembers[key] = operand(member)
	}
	return leftMembers, rightMembers
}

// operand converts a value that is added, removed or replaced whole, if it differs at all.
// A container stays empty, as the patch takes its content from the source text.
func operand(v doc.Value) any {
	switch v.Type() {
	case doc.Bool:
		return v.IsTrue()
	case doc.Number:
		// A float64 would round big numbers, and the literal would tell 1.0 from 1.
		return json.Number(canonicalNumber(v.JSON()))
	case doc.String:
		return CanonicalString(v)
	case doc.Array:
		return []any{}
	case doc.Object:
		return map[string]any{}
	}
	return nil
}
