package doc

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// A yamlSource finds the spans of YAML nodes, of which the parser tells only a line and a column.
type yamlSource struct {
	text string
	// characters holds each character's offset, and then the end; lines, each line's first index in it.
	characters []int32
	lines      []int
}

func newYAMLSource(text string, within Span) yamlSource {
	s := yamlSource{text: text[:within.End], characters: make([]int32, 0, within.End-within.Start+1), lines: []int{0}}
	for i, r := range s.text[within.Start:] {
		s.characters = append(s.characters, int32(within.Start+i))
		if strings.ContainsRune("\n\u0085\u2028\u2029", r) || (r == '\r' && !strings.HasPrefix(s.text[within.Start+i:], "\r\n")) {
			s.lines = append(s.lines, len(s.characters))
		}
	}
	s.characters = append(s.characters, int32(within.End))
	return s
}

func (s *yamlSource) offset(line, column int) int {
	first := s.lines[min(line, len(s.lines))-1]
	return int(s.characters[min(first+column, len(s.characters))-1])
}

func (s *yamlSource) span(n *yaml.Node) Span {
	start := s.offset(n.Line, n.Column)
	return Span{start, max(start, s.end(n))}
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
		// The pair in `[a: 1]` is a flow mapping that has no brackets.
		if n.Style&yaml.FlowStyle != 0 && strings.ContainsAny(rest[:min(1, len(rest))], "[{&!") {
			end += strings.IndexAny(s.text[end:], "]}") + 1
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
