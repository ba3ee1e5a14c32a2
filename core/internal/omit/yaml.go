package omit

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
)

var anchorOrAlias = lazy.Regexp(`^([&*])([^\s,\[\]{}]+)`)

func (p *Plan) isYAML() bool {
	return p.File.Syntax == doc.SyntaxYAML || p.File.Syntax == doc.SyntaxMarkdown
}

// replaceYAML writes the new value on its key's line, as a block may start at the key's own indentation.
func (p *Plan) replaceYAML(v doc.Value, content Content, valueJSON string) {
	at := v.Span()
	switch match := anchorOrAlias().FindStringSubmatch(p.File.Text[at.Start:at.End]); {
	case match == nil:
	case match[1] == "&":
		valueJSON = match[0] + " " + valueJSON // Its aliases need the anchor.
	default:
		p.leaveAnchored(match[2], content)
		return
	}
	if v.Key() != "" {
		at.Start, valueJSON = v.KeySpan().End, ": "+valueJSON
	}
	p.add(content, at, valueJSON)
}

// leaveAnchored leaves out the value that an alias stands for, since the text is there.
func (p *Plan) leaveAnchored(name string, content Content) {
	for _, top := range p.File.Values {
		for v := range top.Walk() {
			if anchorOrAlias().FindString(p.File.Text[v.Span().Start:v.Span().End]) == "&"+name {
				p.Leave(v, content)
				return
			}
		}
	}
}

var blockIndicator = lazy.Regexp(`^[|>][-+\d]*$`)

// leaveYAMLBlocks finds values by their keys and indentation, in YAML that could not be read.
// It keeps each line's indentation, where the fault often lies.
func (p *Plan) leaveYAMLBlocks(within doc.Span, contentOf func(key string) Content) {
	var content Content
	offset, blockIndent := within.Start, 0
	for line := range strings.Lines(p.File.Text[within.Start:within.End]) {
		value := strings.TrimLeft(line, " \t")
		indent := len(line) - len(value)
		if isInBlock := content != "" && indent > blockIndent; !isInBlock && strings.TrimSpace(value) != "" {
			var key string
			key, value, _ = strings.Cut(value, ":")
			content = contentOf(key)
			blockIndent = indent
			value = strings.TrimLeft(value, " \t")
		}
		start := offset + len(line) - len(value)
		value = strings.TrimRight(value, whiteSpace)
		if content != "" && value != "" && !blockIndicator().MatchString(value) {
			p.add(content, doc.Span{Start: start, End: start + len(value)}, bareMarker(content))
		}
		offset += len(line)
	}
}
