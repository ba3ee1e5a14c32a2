// Package assist gives an editor its completions and hover texts. It finds the cursor's place in
// text that may be half typed, and asks a JSON Schema what belongs there.
package assist

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Spot is the key or value at a cursor.
type Spot struct {
	// Mended is the top-level value around the cursor as sound JSON, as far as it could be made out.
	Mended *doc.File
	// Path leads to the value, or to the member whose key it is. An index is a step like any other.
	Path []string
	// IsKey says that the cursor is on the last step's key.
	IsKey bool
	// Text is the key or the scalar without its quotes, as much as there is of it.
	Text string

	token  token
	source string
	offset int
}

// A token is a key or scalar as written. Where none is typed yet, it is empty.
type token struct {
	doc.Span
	text  string
	quote byte
	// isOpen says that the closing quote is missing.
	isOpen bool
	// inBlock says that it is YAML outside brackets.
	inBlock bool
	// mayBeKey marks a YAML value that a colon would make the first key of a mapping.
	mayBeKey bool
}

// A node is a value as far as it is typed. With neither brackets nor a literal it has yet to come.
type node struct {
	parent   *node
	key      string
	brackets string
	children []*node
	literal  string
	depth    int
}

func (n *node) add(key string) *node {
	child := &node{parent: n, key: key, depth: n.depth + 1}
	n.children = append(n.children, child)
	return child
}

// A reader builds nodes, and notes the one at the cursor. It takes any text.
type reader struct {
	text   string
	at     int
	cursor int
	isYAML bool

	found *node
	token token
	isKey bool
}

func (r *reader) note(n *node, t token, isKey bool) {
	// Past its closing quote, a string is done with.
	isClosed := t.quote != 0 && !t.isOpen
	reachesCursor := r.cursor < t.End || (r.cursor == t.End && !isClosed)
	if r.found == nil && t.Start <= r.cursor && reachesCursor {
		r.found = n
		r.token = t
		r.isKey = isKey
	}
}

// ToComplete returns the spot at a byte offset. Its own value is left out of [Spot.Mended], as it is about to change.
func ToComplete(f *doc.File, offset int) (Spot, bool) {
	r := read(f, offset)
	if r.found == nil || (r.token.quote != 0 && offset == r.token.Start) {
		return Spot{}, false
	}
	if !r.isKey {
		r.found.literal = ""
	}
	return r.spot(f.Name), true
}

// ToDescribe returns the spot of a finished key or scalar at a byte offset, or just before it.
func ToDescribe(f *doc.File, offset int) (Spot, bool) {
	for _, at := range []int{offset, offset - 1} {
		if r := read(f, at); r.found != nil && r.token.Start < r.token.End && !r.token.isOpen {
			return r.spot(f.Name), true
		}
	}
	return Spot{}, false
}

func read(f *doc.File, offset int) *reader {
	r := &reader{text: f.Text, cursor: offset, isYAML: f.Syntax == doc.SyntaxYAML || f.Syntax == doc.SyntaxMarkdown}
	if strings.HasPrefix(f.Text, "\ufeff") {
		r.at = len("\ufeff")
	}
	if r.isYAML {
		r.readYAML(f.Syntax == doc.SyntaxMarkdown)
	} else {
		r.readJSON()
	}
	return r
}

func (r *reader) spot(name string) Spot {
	s := Spot{IsKey: r.isKey, Text: r.token.text, token: r.token, source: r.text, offset: r.cursor}
	n := r.found
	for ; n.parent != nil; n = n.parent {
		step := n.key
		if n.parent.brackets == "[]" {
			step = strconv.Itoa(slices.Index(n.parent.children, n))
		} else {
			n.settle()
		}
		s.Path = append(s.Path, step)
	}
	slices.Reverse(s.Path)
	var mended strings.Builder
	n.write(&mended)
	s.Mended = doc.Read(doc.Document{Name: name, Text: mended.String()})
	return s
}

// settle takes a member out of its object if it has no value yet, and otherwise its duplicates, which would hide it.
func (n *node) settle() {
	n.parent.children = slices.DeleteFunc(n.parent.children, func(other *node) bool {
		if n.brackets+n.literal == "" {
			return other == n
		}
		return other != n && other.key == n.key
	})
}

func (n *node) write(out *strings.Builder) {
	if n.brackets == "" {
		if out.WriteString(n.literal); n.literal == "" {
			out.WriteString("null")
		}
		return
	}
	out.WriteByte(n.brackets[0])
	for i, child := range n.children {
		if i > 0 {
			out.WriteByte(',')
		}
		if n.brackets == "{}" {
			out.WriteString(doc.Quote(child.key) + ":")
		}
		child.write(out)
	}
	out.WriteByte(n.brackets[1])
}

// literal returns a scalar as JSON. A bare word is taken for a string.
func (t token) literal() string {
	if t.quote == 0 && (t.text == "" || (!strings.ContainsAny(t.text[:1], `{["`) && json.Valid([]byte(t.text)))) {
		return t.text
	}
	return doc.Quote(t.text)
}

// Span is where the key or scalar is written.
func (s Spot) Span() doc.Span { return s.token.Span }

// Up returns the value some steps above the spot's own, which is Up(0). It may be missing.
func (s Spot) Up(steps int) doc.Value {
	if steps > len(s.Path) {
		return doc.Value{}
	}
	v := s.Mended.Root()
	for _, step := range s.Path[:len(s.Path)-steps] {
		v = v.Child(step)
	}
	return v
}

// IsValueOf reports whether the spot is a value whose path ends in some steps. A `*` is any step.
func (s Spot) IsValueOf(steps ...string) bool {
	return !s.IsKey && len(s.Path) >= len(steps) &&
		slices.EqualFunc(steps, s.Path[len(s.Path)-len(steps):], func(want, step string) bool { return want == "*" || want == step })
}
