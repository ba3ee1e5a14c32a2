// Package format lays JSON out afresh without changing a value.
package format

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/permlens/permlens/core/doc"
)

// Options choose the layout. The zero value indents by two spaces.
type Options struct {
	// Indent is one level of indentation: spaces or tabs.
	Indent string `json:"indent,omitempty"`
	// Compact puts each top-level value on one line.
	Compact  bool `json:"compact,omitempty"`
	SortKeys bool `json:"sortKeys,omitempty"`
}

// File returns the file's text formatted. Numbers and escapes stay as they were written,
// duplicate keys keep their order, and an event stream keeps its framing.
//
// It reports false, and returns no text, for a file with a syntax error, which the formatter
// would silently corrupt, and for YAML and Markdown, whose comments it would lose.
func File(f *doc.File, options Options) ([]byte, bool) {
	if !f.IsSound() || f.Syntax == doc.SyntaxYAML || f.Syntax == doc.SyntaxMarkdown {
		return nil, false
	}
	if f.Syntax == doc.SyntaxSSE {
		return eventStream(f, options), true
	}
	out := make([]byte, 0, len(f.Text)+len(f.Text)/2)
	for _, v := range f.Values {
		out = append(out, layOut(v, options)...)
	}
	return out, true
}

// layOut formats one valid JSON value, and ends it with a line break.
func layOut(v doc.Value, options Options) []byte {
	var value []byte
	if options.SortKeys {
		value = appendSorted(nil, v)
	} else {
		// JSON has no raw line break inside a string, so each of these is an event stream's framing.
		value = []byte(strings.ReplaceAll(v.File().Text[v.Span().Start:v.Span().End], "\ndata:", "\n"))
	}
	if options.Compact {
		return append(pretty.UglyInPlace(value), '\n')
	}
	// No width, so that each item gets a line of its own, as Claude Code and most tools write it.
	return pretty.PrettyOptions(value, &pretty.Options{Indent: cmp.Or(options.Indent, "  ")})
}

func eventStream(f *doc.File, options Options) []byte {
	var out []byte
	copied := 0
	for _, v := range f.Values {
		at := v.Span()
		laidOut := bytes.TrimSuffix(layOut(v, options), []byte("\n"))
		out = append(out, strings.ReplaceAll(f.Text[copied:at.Start], "\r\n", "\n")...)
		out = append(out, bytes.ReplaceAll(laidOut, []byte("\n"), []byte("\ndata: "))...)
		copied = at.End
	}
	return append(out, strings.ReplaceAll(f.Text[copied:], "\r\n", "\n")...)
}

// appendSorted sorts stably. The formatter's own sort can swap duplicate keys, which changes the one that wins.
func appendSorted(out []byte, v doc.Value) []byte {
	text, at := v.File().Text, v.Span()
	if v.Type() != doc.Array && v.Type() != doc.Object {
		return append(out, text[at.Start:at.End]...)
	}
	children := slices.Collect(v.Written())
	if v.Type() == doc.Object {
		slices.SortStableFunc(children, func(a, b doc.Value) int { return strings.Compare(a.Key(), b.Key()) })
	}
	out = append(out, text[at.Start])
	for i, child := range children {
		if i > 0 {
			out = append(out, ',')
		}
		if key := child.KeySpan(); v.Type() == doc.Object {
			out = append(append(out, text[key.Start:key.End]...), ':')
		}
		out = appendSorted(out, child)
	}
	return append(out, text[at.End-1])
}
