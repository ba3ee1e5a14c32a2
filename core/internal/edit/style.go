package edit

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
)

// A style is how a file is laid out.
type style struct {
	yaml    bool
	newline string
	unit    string // One level of indentation.
	gap     string // What follows a colon or a comma.
	padding string // What is just inside the braces of an object on one line.
}

var firstIndent = lazy.Regexp(`\n([ \t]+)\S`)

func styleOf(f *doc.File) style {
	head := f.Text[:min(len(f.Text), 16<<10)]
	s := style{yaml: isYAML(f), newline: "\n", unit: "  "}
	if strings.Contains(head, "\r\n") {
		s.newline = "\r\n"
	}
	if match := firstIndent().FindStringSubmatch(head); match != nil {
		s.unit = match[1]
	}
	if s.yaml || strings.Contains(head, `": `) || strings.Contains(head, "\n ") {
		s.gap = " "
	}
	if strings.Contains(head, "{ ") {
		s.padding = " "
	}
	return s
}

// Words that no YAML parser takes for anything but a string.
var plainYAML = lazy.Regexp(`^[A-Za-z][\w-]*$`)

func (s style) text(text string) string {
	if s.yaml && plainYAML().MatchString(text) && !strings.Contains(" true false null yes no on off y n ", " "+strings.ToLower(text)+" ") {
		return text
	}
	return doc.Quote(text)
}

// label returns a child's key and colon, if its container is an object.
func (s style) label(container, child doc.Value) string {
	if container.Type() != doc.Object {
		return ""
	}
	return s.text(child.Key()) + ":" + s.gap
}

func (s style) inline(v doc.Value) string {
	if v.Type() == doc.String {
		return s.text(v.Str())
	}
	if v.Len() == 0 {
		return v.JSON()
	}
	var children []string
	for child := range v.Written() {
		children = append(children, s.label(v, child)+s.inline(child))
	}
	if v.Type() == doc.Array {
		return "[" + strings.Join(children, ","+s.gap) + "]"
	}
	return "{" + s.padding + strings.Join(children, ","+s.gap) + s.padding + "}"
}

// spread writes a child a line, unless v is small. Each line starts with lineStart.
func (s style) spread(v doc.Value, lineStart string) string {
	const small = 40
	text := s.inline(v)
	if len(text) <= small || v.Len() == 0 {
		return text
	}
	var children []string
	for child := range v.Written() {
		children = append(children, lineStart+s.unit+s.label(v, child)+s.spread(child, lineStart+s.unit))
	}
	return text[:1] + strings.Join(children, ",") + lineStart + text[len(text)-1:]
}

// block writes the children of v as YAML lines, each starting with lineStart.
func (s style) block(v doc.Value, lineStart string) string {
	var out strings.Builder
	for child := range v.Written() {
		head := "- "
		if v.Type() == doc.Object {
			head = s.label(v, child)
		}
		switch nested := s.block(child, lineStart+"  "); {
		case nested == "":
			out.WriteString(lineStart + head + s.inline(child))
		case v.Type() == doc.Array:
			out.WriteString(lineStart + head + strings.TrimPrefix(nested, lineStart+"  "))
		default:
			out.WriteString(lineStart + strings.TrimSpace(head) + nested)
		}
	}
	return out.String()
}
