package doc

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A yamlSource finds the spans of YAML nodes, of which the parser tells only a line and a column.
type yamlSource struct {
	text  string
	lines []int
	// The last look-up, from which the next on the same line goes on.
	line, column, at int
}

func newYAMLSource(text string, within Span) yamlSource {
	s := yamlSource{text: text[:within.End], lines: []int{within.Start}}
	for i, r := range s.text[within.Start:] {
		end := within.Start + i + utf8.RuneLen(r)
		if strings.ContainsRune("\n\u0085\u2028\u2029", r) || r == '\r' && !strings.HasPrefix(s.text[end:], "\n") {
			s.lines = append(s.lines, end)
		}
	}
	return s
}

func (s *yamlSource) offset(line, column int) int {
	if line != s.line || column < s.column {
		s.line, s.column, s.at = line, 1, s.lines[min(line, len(s.lines))-1]
	}
	for ; s.column < column && s.at < len(s.text); s.column++ {
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
	}
	return s.at
}

func (s *yamlSource) span(n *yaml.Node) Span {
	start := s.offset(n.Line, n.Column)
	lookup := *s // Finding the end must not move the look-up past the node's children.
	return Span{start, max(start, lookup.end(n))}
}

func (s *yamlSource) end(n *yaml.Node) int {
	start := s.offset(n.Line, n.Column)
	rest := s.text[start:]
	switch {
	case n.Kind == yaml.AliasNode:
		return min(len(s.text), start+len("*")+len(n.Value))
	case n.Kind != yaml.ScalarNode:
		end := start
		if len(n.Content) > 0 {
			end = s.end(n.Content[len(n.Content)-1])
		}
		if closing := strings.IndexAny(s.text[end:], "]}"); n.Style&yaml.FlowStyle != 0 && closing >= 0 {
			end += closing + 1
		}
		return end
	case n.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return start + quotedLength(rest)
	case n.Style == 0 && strings.HasPrefix(rest, n.Value):
		return start + len(n.Value)
	}
	// Folded, tagged or anchored: the value's words are in the source in their order.
	end := start
	for word := range strings.FieldsSeq(n.Value) {
		if i := strings.Index(s.text[end:], word); i >= 0 {
			end += i + len(word)
		}
	}
	return end
}

// quotedLength measures text up to the end of its first quoted scalar.
func quotedLength(text string) int {
	opening := strings.IndexAny(text, `"'`)
	for i := opening + 1; opening >= 0 && i < len(text); i++ {
		switch quote := text[opening]; {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1
		}
	}
	return 0
}

// yamlTooDeep returns the offset at which text nests too deeply for the recursive parser to be
// run on it, or -1. It only estimates, with room to spare: the exact limit is applied afterwards.
func yamlTooDeep(text string) int {
	var indents []int
	brackets, offset := 0, 0
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " -?:")
		indent := len(line) - len(strings.TrimLeft(line, " "))
		for len(indents) > 0 && indents[len(indents)-1] >= indent && strings.TrimSpace(line) != "" {
			indents = indents[:len(indents)-1]
		}
		if strings.TrimSpace(line) != "" {
			indents = append(indents, indent)
		}
		depth := len(indents) + len(strings.Fields(line[:len(line)-len(content)]))
		for i := range len(line) {
			if c := line[i]; c == '[' || c == '{' {
				brackets++
			} else if (c == ']' || c == '}') && brackets > 0 {
				brackets--
			}
			if depth+brackets > MaxDepth+MaxDepth/4 {
				return offset + i
			}
		}
		offset += len(line)
	}
	return -1
}
