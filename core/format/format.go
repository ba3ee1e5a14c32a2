// Package format lays JSON out afresh without changing a value.
package format

import (
	"bytes"
	"cmp"
	"strings"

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
// So it does for an indent that is not white space.
func File(f *doc.File, options Options) ([]byte, bool) {
	if !f.IsSound() || f.Syntax == doc.SyntaxYAML || f.Syntax == doc.SyntaxMarkdown {
		return nil, false
	}
	if strings.Trim(options.Indent, " \t") != "" {
		return nil, false
	}
	layouts := &formatter{Options: options, layouts: map[string]layout{}}
	if f.Syntax == doc.SyntaxSSE {
		return eventStream(f, layouts), true
	}
	out := make([]byte, 0, len(f.Text)+len(f.Text)/3)
	for _, v := range f.Values {
		v.Reached("Formatting")
		out = layouts.appendValue(out, v)
	}
	return out, true
}

// Exceeds reports whether indenting the file may add more than limit bytes. Deep nesting makes
// that hundreds of times the size of the text.
func Exceeds(f *doc.File, options Options, limit int) bool {
	if options.Compact {
		return false
	}
	// A value is one level deeper for each container around it, and so is the line that closes it.
	var levels int64
	for _, top := range f.Values {
		for v := range top.Walk() {
			levels += int64(v.Descendants())
		}
	}
	return 2*levels*int64(len(cmp.Or(options.Indent, "  "))) > int64(limit)
}

func eventStream(f *doc.File, layouts *formatter) []byte {
	var out []byte
	copied := 0
	for _, v := range f.Values {
		at := v.Span()
		laidOut := bytes.TrimSuffix(layouts.appendValue(nil, v), []byte("\n"))
		out = append(out, strings.ReplaceAll(f.Text[copied:at.Start], "\r\n", "\n")...)
		out = append(out, bytes.ReplaceAll(laidOut, []byte("\n"), []byte("\ndata: "))...)
		copied = at.End
	}
	return append(out, strings.ReplaceAll(f.Text[copied:], "\r\n", "\n")...)
}
