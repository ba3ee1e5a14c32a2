package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/doc"
)

// A formatter has pretty lay out the skeleton of a value, in which a blank stands for each key and
// scalar, and then fills in the blanks from the source. So pretty never sees text that it could
// change, and the lines of a log, which have few skeletons, share the work.
type formatter struct {
	Options
	layouts map[string]layout

	skeleton []byte
	fillings []doc.Span
}

const (
	blank = '0'
	// maxLayouts bounds what is remembered.
	maxLayouts = 1000
)

type layout struct {
	text   []byte
	blanks []int32
}

// appendValue formats one valid JSON value, and ends it with a line break.
func (f *formatter) appendValue(out []byte, v doc.Value) []byte {
	f.skeleton, f.fillings = f.skeleton[:0], f.fillings[:0]
	f.strip(v)
	l, source, from := f.layOut(), v.File().Text, int32(0)
	for i, at := range l.blanks {
		out = append(append(out, l.text[from:at]...), source[f.fillings[i].Start:f.fillings[i].End]...)
		from = at + 1
	}
	return append(out, l.text[from:]...)
}

func (f *formatter) strip(v doc.Value) {
	typ := v.Type()
	if typ < doc.Array {
		f.skeleton, f.fillings = append(f.skeleton, blank), append(f.fillings, v.Span())
		return
	}
	opening, closing := byte('['), byte(']')
	if typ == doc.Object {
		opening, closing = '{', '}'
	}
	f.skeleton = append(f.skeleton, opening)
	if typ == doc.Object && f.SortKeys {
		// pretty's own sort can swap duplicate keys, which changes the one that wins.
		for _, child := range slices.SortedStableFunc(v.Written(), func(a, b doc.Value) int { return strings.Compare(a.Key(), b.Key()) }) {
			f.stripChild(child, true)
		}
	} else {
		for child := range v.Written() {
			f.stripChild(child, typ == doc.Object)
		}
	}
	f.skeleton = append(bytes.TrimSuffix(f.skeleton, []byte(",")), closing)
}

func (f *formatter) stripChild(v doc.Value, hasKey bool) {
	if hasKey {
		key := v.KeySpan()
		f.skeleton, f.fillings = append(f.skeleton, '"', blank, '"', ':'), append(f.fillings, doc.Span{Start: key.Start + 1, End: key.End - 1})
	}
	f.strip(v)
	f.skeleton = append(f.skeleton, ',')
}

func (f *formatter) layOut() layout {
	l, isKnown := f.layouts[string(f.skeleton)]
	if isKnown {
		return l
	}
	if f.Compact {
		l.text = append(pretty.Ugly(f.skeleton), '\n')
	} else {
		// No width, so that each item gets a line of its own, as Claude Code and most tools write it.
		l.text = pretty.PrettyOptions(f.skeleton, &pretty.Options{Indent: cmp.Or(f.Indent, "  ")})
	}
	l.blanks = make([]int32, 0, len(f.fillings))
	for i, c := range l.text {
		if c == blank {
			l.blanks = append(l.blanks, int32(i))
		}
	}
	if len(f.layouts) < maxLayouts {
		f.layouts[string(f.skeleton)] = l
	}
	return l
}
