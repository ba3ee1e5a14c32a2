// Package edit changes values in a JSON or YAML text, and leaves the rest of it as it was written.
// New values are given as JSON, and take on the layout around them.
package edit

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// Replace puts another value in the place of v.
func Replace(v doc.Value, valueJSON string) finding.Edit {
	f, at := v.File(), v.Span()
	text := styleOf(f).inline(parse(valueJSON))
	if isYAML(f) && strings.HasSuffix(f.Text[:at.Start], ":") {
		text = " " + text
	}
	return f.Edit(at, text)
}

// Set gives the member at a path of keys a value, and adds the objects on the way that are missing.
func Set(object doc.Value, valueJSON string, keys ...string) finding.Edit {
	member := object.Get(keys[0])
	if len(keys) > 1 && member.Type() == doc.Object {
		return Set(member, valueJSON, keys[1:]...)
	}
	for i := len(keys) - 1; i > 0; i-- {
		valueJSON = "{" + doc.Quote(keys[i]) + ":" + valueJSON + "}"
	}
	if member.Exists() {
		return Replace(member, valueJSON)
	}
	return add(object, parse("{"+doc.Quote(keys[0])+":"+valueJSON+"}"))
}

// Append adds an item to the array at a path of keys, and adds the array if it is missing.
func Append(object doc.Value, valueJSON string, keys ...string) finding.Edit {
	if array := object.Get(keys...); array.Type() == doc.Array {
		return add(array, parse("["+valueJSON+"]"))
	}
	return Set(object, "["+valueJSON+"]", keys...)
}

// AppendAll is [Append] for several items of a JSON text. Where the file has a line for each member, each item gets one.
func AppendAll(object doc.Value, valuesJSON []string, keys ...string) finding.Edit {
	f := object.File()
	list := object.Get(keys...)
	if list.Type() == doc.Array && list.Len() > 0 {
		all := Append(object, valuesJSON[0], keys...)
		for _, value := range valuesJSON[1:] {
			all.Text += Append(object, value, keys...).Text
		}
		return all
	}
	items := "[" + strings.Join(valuesJSON, ",") + "]"
	lead := f.Text[lineStart(f.Text, list.KeySpan().Start):list.KeySpan().Start]
	if list.Exists() && strings.TrimSpace(lead) == "" {
		s := styleOf(f)
		return f.Edit(list.Span(), s.spread(parse(items), s.newline+lead))
	}
	return Set(object, items, keys...)
}

// add puts the one child of addition after the last child of container.
func add(container, addition doc.Value) finding.Edit {
	f, s := container.File(), styleOf(container.File())
	var last, child doc.Value
	for v := range container.Written() {
		if v.KeySpan().Start >= last.KeySpan().Start { // What a YAML merge adds lies elsewhere.
			last = v
		}
	}
	for v := range addition.Written() {
		child = v
	}
	if !last.Exists() {
		return Replace(container, addition.JSON())
	}
	end := last.Span().End
	lead := f.Text[lineStart(f.Text, last.KeySpan().Start):last.KeySpan().Start]
	switch {
	case isYAML(f) && end == container.Span().End: // No closing bracket, so a block.
		indent := len(lead)
		if container.Type() == doc.Array {
			indent = container.Place().Column - 1
		}
		end = lineEnd(f.Text, end)
		return f.Edit(doc.Span{Start: end, End: end}, s.block(addition, s.newline+strings.Repeat(" ", indent)))
	case strings.TrimSpace(lead) == "":
		return f.Edit(doc.Span{Start: end, End: end}, ","+s.newline+lead+s.label(container, child)+s.spread(child, s.newline+lead))
	}
	return f.Edit(doc.Span{Start: end, End: end}, ","+s.gap+s.label(container, child)+s.inline(child))
}

// Remove takes a child out of its JSON container, together with its comma.
func Remove(container, child doc.Value) finding.Edit {
	var before, after doc.Value
	for v := range container.Written() {
		if v.Span().Start < child.Span().Start {
			before = v
		} else if v != child && !after.Exists() {
			after = v
		}
	}
	at := doc.Span{Start: container.Span().Start + 1, End: container.Span().End - 1}
	if after.Exists() {
		at = doc.Span{Start: child.KeySpan().Start, End: after.KeySpan().Start}
	} else if before.Exists() {
		at = doc.Span{Start: before.Span().End, End: child.Span().End}
	}
	return child.File().Edit(at, "")
}

// Between returns the one edit that turns a file's text into another.
func Between(f *doc.File, text string) finding.Edit {
	old, start, tail := f.Text, 0, 0
	for start < len(old) && start < len(text) && old[start] == text[start] {
		start++
	}
	for start > 0 && !isBoundary(old, start) {
		start--
	}
	for tail < min(len(old), len(text))-start && old[len(old)-1-tail] == text[len(text)-1-tail] {
		tail++
	}
	for !isBoundary(old, len(old)-tail) {
		tail--
	}
	return f.Edit(doc.Span{Start: start, End: len(old) - tail}, text[start:len(text)-tail])
}

// isBoundary reports whether a line and column can name the offset: not within a character or a CRLF.
func isBoundary(text string, offset int) bool {
	return offset == 0 || offset == len(text) || (text[offset]&0xc0 != 0x80 && text[offset-1:offset+1] != "\r\n")
}

func parse(valueJSON string) doc.Value {
	return doc.Read(doc.Document{Kind: doc.KindJSON, Text: valueJSON}).Root()
}

func isYAML(f *doc.File) bool { return f.Syntax == doc.SyntaxYAML || f.Syntax == doc.SyntaxMarkdown }

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func lineEnd(text string, offset int) int {
	if i := strings.IndexAny(text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(text)
}
