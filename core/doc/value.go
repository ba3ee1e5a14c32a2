package doc

import (
	"iter"
	"strconv"
)

// Type is a value's JSON type.
type Type uint8

// The types. Missing belongs to the zero [Value].
const (
	Missing Type = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// String returns the type's name in JSON Schema.
func (t Type) String() string {
	return [...]string{"nothing", "null", "boolean", "number", "string", "array", "object"}[t]
}

// Span is a range of bytes in a file's text.
type Span struct{ Start, End int }

// Value is a JSON value that knows its place. It is small: pass it by value.
// The zero Value is missing, and every method works on it, so look-ups chain without checks.
// Of duplicate keys only the last can be seen, as on the platforms.
type Value struct {
	file  *File
	index int32
}

var missingNode node

func (v Value) node() *node {
	if v.file == nil {
		return &missingNode
	}
	return v.file.tape.at(v.index)
}

// File returns the file that v was read from, or nil if v is missing.
func (v Value) File() *File { return v.file }

// Type returns the JSON type of v.
func (v Value) Type() Type { return v.node().typ }

// Exists reports whether v is there, be it null.
func (v Value) Exists() bool { return v.file != nil }

// IsSet reports whether v is there and not null.
func (v Value) IsSet() bool { return v.Type() > Null }

// Span returns the place of the value, without its key.
func (v Value) Span() Span {
	n := v.node()
	return Span{int(n.start), int(n.end)}
}

// KeySpan returns the place of an object member's key, quotes included.
// For any other value it is the value's first character.
func (v Value) KeySpan() Span {
	n := v.node()
	switch {
	case n.keyLength == 0 && n.flags&keyAside == 0:
		return Span{int(n.start), int(min(n.start+1, n.end))}
	case n.keyLength == longKey:
		return Span{int(n.keyStart), v.file.tape.longKeyEnds[v.index]}
	}
	return Span{int(n.keyStart), int(n.keyStart) + int(n.keyLength)}
}

// Key returns the key of an object member, and "" for any other value.
func (v Value) Key() string {
	n := v.node()
	switch {
	case n.flags&keyAside != 0:
		return v.file.tape.keys[v.index]
	case n.keyLength == 0:
		return ""
	}
	return v.file.Text[n.keyStart+1 : n.keyStart+int32(n.keyLength)-1]
}

// Str returns the content of a string, and "" for any other type.
func (v Value) Str() string {
	n := v.node()
	switch {
	case n.typ != String:
		return ""
	case n.flags&valueAside != 0:
		return v.file.tape.scalars[v.index]
	case n.flags&escaped != 0:
		return unescape(v.file.Text[n.start+1 : n.end-1])
	}
	return v.file.Text[n.start+1 : n.end-1]
}

// IsTrue reports whether v is the boolean true.
func (v Value) IsTrue() bool { return v.Type() == Bool && v.literal() == "true" }

// IsFalse reports whether v is the boolean false.
func (v Value) IsFalse() bool { return v.Type() == Bool && v.literal() == "false" }

// literal returns a null, boolean or number as JSON writes it.
func (v Value) literal() string {
	n := v.node()
	if n.flags&valueAside != 0 {
		return v.file.tape.scalars[v.index]
	}
	return v.file.Text[n.start:n.end]
}

// Get follows keys through nested objects.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v = v.member(key)
	}
	return v
}

func (v Value) member(key string) Value {
	parent := v.node()
	if parent.typ != Object {
		return Value{}
	}
	file, quotedLength := v.file, len(key)+len(`""`)
	for i := v.index + 1; i < parent.next; {
		n := file.tape.at(i)
		if int(n.keyLength) == quotedLength || n.flags&keyAside != 0 {
			if member := (Value{file, i}); n.flags&shadowed == 0 && member.Key() == key {
				return member
			}
		}
		i = n.next
	}
	return Value{}
}

func (v Value) children(of Type, yield func(Value) bool) {
	parent := v.node()
	if parent.typ != of {
		return
	}
	for i := v.index + 1; i < parent.next; {
		n := v.file.tape.at(i)
		if n.flags&shadowed == 0 && !yield(Value{v.file, i}) {
			return
		}
		i = n.next
	}
}

// Members yields the keys and values of an object in order, and nothing for any other type.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		v.children(Object, func(member Value) bool { return yield(member.Key(), member) })
	}
}

// Items yields the items of an array in order, and nothing for any other type.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.children(Array, yield) }
}

// Children yields the items of an array or the members of an object.
func (v Value) Children() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.children(v.Type(), yield) }
}

// Written yields the items or members of v as the text has them, overridden duplicate keys too.
func (v Value) Written() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := v.index + 1; i < v.node().next && yield(Value{v.file, i}); i = v.file.tape.at(i).next {
		}
	}
}

// Walk yields v and all that the text has inside it, at any depth, in the text's order.
func (v Value) Walk() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i, end := v.index, v.node().next; i < end && yield(Value{v.file, i}); i++ {
		}
	}
}

// Descendants counts what [Value.Walk] yields after v itself. It takes no time.
func (v Value) Descendants() int { return int(max(v.node().next-v.index-1, 0)) }

// IsOverridden reports whether v is a member whose key a later member has too.
func (v Value) IsOverridden() bool { return v.node().flags&shadowed != 0 }

// Len counts the items of an array or the members of an object.
func (v Value) Len() int {
	count := 0
	v.children(v.Type(), func(Value) bool { count++; return true })
	return count
}

// Index returns an array's item i, counted from 0. It takes time in proportion to i.
func (v Value) Index(i int) Value {
	for item := range v.Items() {
		if i == 0 {
			return item
		}
		i--
	}
	return Value{}
}

// Child takes one step of a JSON Pointer: an unescaped key, or an index into an array.
func (v Value) Child(step string) Value {
	if i, err := strconv.Atoi(step); err == nil && v.Type() == Array {
		return v.Index(i)
	}
	return v.member(step)
}
