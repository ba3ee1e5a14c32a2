package format

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/doc"
)

// A formatter has pretty lay out the skeleton of a value, in which a blank stands for each key and
// scalar, and then fills in the blanks from the source. So pretty never sees text that it could
// change, and the lines of a log, which come in few shapes, share the work.
type formatter struct {
	Options
	layouts map[string]layout

	// Of the value at hand: all that its layout depends on, and a key and a value for each step of its walk.
	shape []byte
	spans []doc.Span
}

const (
	blank = '0'
	// maxLayouts bounds what is remembered.
	maxLayouts = 1000
)

type layout struct {
	text []byte
	// Where each blank is in text, and which of the formatter's spans fills it.
	blanks, fillings []int32
}

// appendValue formats one valid JSON value, and ends it with a line break.
func (f *formatter) appendValue(out []byte, v doc.Value) []byte {
	f.survey(v)
	l, isKnown := f.layouts[string(f.shape)]
	if !isKnown {
		l = f.layOut(v)
		if len(f.layouts) < maxLayouts {
			f.layouts[string(f.shape)] = l
		}
	}
	source, from := v.File().Text, int32(0)
	for i, at := range l.blanks {
		filling := f.spans[l.fillings[i]]
		out = append(append(out, l.text[from:at]...), source[filling.Start:filling.End]...)
		from = at + 1
	}
	return append(out, l.text[from:]...)
}

func (f *formatter) survey(v doc.Value) {
	shape, spans := f.shape[:0], f.spans[:0]
	for each := range v.Walk() {
		spans = append(spans, each.KeySpan(), each.Span())
		if typ := each.Type(); typ < doc.Array {
			shape = append(shape, blank)
		} else {
			shape = binary.LittleEndian.AppendUint32(append(shape, byte(typ)), uint32(each.Descendants()))
		}
		if f.SortKeys {
			shape = append(binary.LittleEndian.AppendUint32(shape, uint32(len(each.Key()))), each.Key()...)
		}
	}
	f.shape, f.spans = shape, spans
}

func (f *formatter) layOut(v doc.Value) layout {
	s := skeleton{sortKeys: f.SortKeys}
	s.add(step{v, 0})
	l := layout{fillings: s.fillings, blanks: make([]int32, 0, len(s.fillings))}
	if f.Compact {
		l.text = append(pretty.Ugly(s.text), '\n')
	} else {
		// No width, so that each item gets a line of its own, as Claude Code and most tools write it.
		l.text = pretty.PrettyOptions(s.text, &pretty.Options{Indent: cmp.Or(f.Indent, "  ")})
	}
	// A key's span has the quotes that pretty needed around its blank.
	l.text = bytes.ReplaceAll(l.text, []byte{'"', blank, '"'}, []byte{blank})
	for i, c := range l.text {
		if c == blank {
			l.blanks = append(l.blanks, int32(i))
		}
	}
	return l
}

type skeleton struct {
	sortKeys bool
	text     []byte
	fillings []int32
}

// A step is a value, and its number in the walk of the value at hand.
type step struct {
	doc.Value
	number int32
}

func (s *skeleton) add(v step) {
	if v.Type() < doc.Array {
		s.text = append(s.text, blank)
		s.fillings = append(s.fillings, 2*v.number+1)
		return
	}
	var children []step
	number := v.number + 1
	for child := range v.Written() {
		children = append(children, step{child, number})
		number += 1 + int32(child.Descendants())
	}
	isObject, brackets := v.Type() == doc.Object, "[]"
	if isObject {
		brackets = "{}"
	}
	if isObject && s.sortKeys {
		// pretty's own sort can swap duplicate keys, which changes the one that wins.
		slices.SortStableFunc(children, func(a, b step) int { return strings.Compare(a.Key(), b.Key()) })
	}
	s.text = append(s.text, brackets[0])
	for _, child := range children {
		if isObject {
			s.text = append(s.text, '"', blank, '"', ':')
			s.fillings = append(s.fillings, 2*child.number)
		}
		s.add(child)
		s.text = append(s.text, ',')
	}
	s.text = append(bytes.TrimSuffix(s.text, []byte(",")), brackets[1])
}
