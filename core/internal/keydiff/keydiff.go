// Package keydiff finds the changed values of two versions of a document, and judges each by a
// description of its key. A key that nothing describes counts as unknown, so no change is passed over.
package keydiff

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/permlens/permlens/core/doc"
)

// Effect is what a change to one value does to an agent's access.
type Effect int

const (
	// Unknown may give more access.
	Unknown Effect = iota
	// Harmless gives neither more nor less.
	Harmless
	// Modelled shows in full in the verdicts, which are compared elsewhere.
	Modelled
	// Tightens cannot give more access, and may give less.
	Tightens
	// Nested leaves the answer to the value's members.
	Nested
)

// Judge tells the effect of a change. The two values differ, and one of them may be missing.
type Judge func(was, is doc.Value) Effect

// Key describes the values at one place of a document. The zero Key knows nothing of them.
type Key struct {
	// Judge may be nil where the members are described.
	Judge Judge
	// Why says in a sentence why an unknown change matters. It holds for the members too.
	Why string
	// Members describes an object's members by name, and Other those that it does not list.
	Members map[string]Key
	Other   func(name string, was, is doc.Value) Key
	// NameOf makes the value a list whose items count as members, with these names.
	NameOf func(item doc.Value) string
	// TakesNull says that null stands for an object or list without members.
	TakesNull bool
}

// Change is a changed value that is not harmless.
type Change struct {
	// Path has the keys that lead to the value, with dots between them.
	Path    string
	Was, Is doc.Value
	Effect  Effect
	Why     string
}

// Compare returns the changes at and below a path.
func (k Key) Compare(path string, was, is doc.Value) []Change {
	if Equal(was, is) {
		return nil
	}
	effect := Unknown
	switch {
	case k.Judge != nil:
		effect = k.Judge(was, is)
	case k.Members != nil, k.Other != nil:
		effect = Nested
	}
	if effect == Harmless {
		return nil
	}
	if effect == Nested {
		if k.hasMembers(was) && k.hasMembers(is) {
			return k.CompareMembers(path, slices.Collect(was.Children()), slices.Collect(is.Children()))
		}
		effect = Unknown
	}
	return []Change{{Path: path, Was: was, Is: is, Effect: effect, Why: k.Why}}
}

// hasMembers reports whether a value has the shape that the key describes. A missing one counts as empty.
func (k Key) hasMembers(v doc.Value) bool {
	switch {
	case !v.IsSet():
		return !v.Exists() || k.TakesNull
	case k.NameOf != nil:
		return v.Type() == doc.Array
	}
	return v.Type() == doc.Object
}

// CompareMembers pairs the members or items of two versions by name, and returns the changes of each.
func (k Key) CompareMembers(path string, was, is []doc.Value) []Change {
	nameOf := k.NameOf
	if nameOf == nil {
		nameOf = doc.Value.Key
	}
	var names []string
	old, changed := map[string][]doc.Value{}, map[string][]doc.Value{}
	group := func(values []doc.Value, byName map[string][]doc.Value) {
		for _, v := range values {
			name := nameOf(v)
			if old[name] == nil && changed[name] == nil {
				names = append(names, name)
			}
			byName[name] = append(byName[name], v)
		}
	}
	group(is, changed)
	group(was, old)

	var changes []Change
	for _, name := range names {
		changes = append(changes, k.compareMember(path, name, old[name], changed[name])...)
	}
	return changes
}

func (k Key) compareMember(parent, name string, was, is []doc.Value) []Change {
	if slices.EqualFunc(was, is, Equal) {
		return nil
	}
	old, changed := cmp.Or(was...), cmp.Or(is...)
	if len(was) > 1 || len(is) > 1 {
		return []Change{{Path: join(parent, name), Was: old, Is: changed, Why: "The list has it more than once."}}
	}
	member, isListed := k.Members[name]
	if !isListed && k.Other != nil {
		member = k.Other(name, old, changed)
	}
	member.Why = cmp.Or(member.Why, k.Why)
	return member.Compare(join(parent, name), old, changed)
}

func join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// Equal reports whether two values are the same but for their layout and the order of their keys.
func Equal(a, b doc.Value) bool {
	return a.Exists() == b.Exists() && reflect.DeepEqual(a.Any(), b.Any())
}
