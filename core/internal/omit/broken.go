package omit

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// LeaveBroken treats the text that the reader could not take, such as a log's line that was cut off.
// Keys and punctuation stay, so that the recipient sees the same fault. contentOf says what the
// value of a key is, or "" if it stays. Text that has no key is asked for as the key "".
func (p *Plan) LeaveBroken(contentOf func(key string) Content) {
	if p.File.IsWhole() {
		return
	}
	for _, gap := range p.gaps() {
		if p.isYAML() {
			p.leaveYAMLBlocks(gap, contentOf)
		} else {
			p.leaveTokens(gap, contentOf)
		}
	}
}

// gaps returns the stretches of text that belong to no record and are no Markdown prose.
func (p *Plan) gaps() []doc.Span {
	var gaps []doc.Span
	start, end := 0, len(p.File.Text)
	if p.File.Syntax == doc.SyntaxMarkdown {
		end = p.File.Body.Start
	}
	for _, record := range p.File.Records {
		if at := record.Span(); at.Start >= start {
			gaps = append(gaps, doc.Span{Start: start, End: at.Start})
			start = at.End
		}
	}
	return append(gaps, doc.Span{Start: start, End: max(start, end)})
}

const (
	punctuation = "{}[]:,"
	whiteSpace  = " \t\r\n"
)

// literals say nothing private, and a fault may lie in their spelling.
var literals = strings.Fields("true false null True False None message ping DONE ```json ```")

func (p *Plan) leaveTokens(within doc.Span, contentOf func(key string) Content) {
	text, key := p.File.Text[:within.End], ""
	for at := within.Start; at < within.End; {
		if strings.IndexByte(punctuation+whiteSpace, text[at]) >= 0 {
			if strings.IndexByte(",}\n", text[at]) >= 0 {
				key = ""
			}
			at++
			continue
		}
		if done := bareMarker(contentOf(key)); strings.HasPrefix(text[at:], done) {
			at += len(done)
			continue
		}
		inside, end := nextToken(text, at)
		word, isQuoted := text[inside.Start:inside.End], inside.Start > at
		isKey := isWord(word) && strings.HasPrefix(strings.TrimLeft(text[end:], " "), ":")
		switch content := contentOf(key); {
		case isKey && key == "", isKey && isQuoted:
			key = word
		case content == "", word == "", slices.Contains(literals, word):
		case !isQuoted:
			p.add(content, inside, bareMarker(content))
		default:
			p.add(content, inside, marker(content, 1))
		}
		at = end
	}
}

// nextToken returns the inside and the end of the string or the bare text at an offset. A string
// that is not closed ends with its line.
func nextToken(text string, at int) (inside doc.Span, end int) {
	quote := text[at]
	if quote != '"' && quote != '\'' {
		end = len(text)
		if length := strings.IndexAny(text[at:], punctuation+"\"\r\n"); length >= 0 {
			end = at + length
		}
		return doc.Span{Start: at, End: at + len(strings.TrimRight(text[at:end], whiteSpace))}, end
	}
	for end = at + 1; end < len(text) && text[end] != '\n' && text[end] != '\r'; end++ {
		if text[end] == quote {
			return doc.Span{Start: at + 1, End: end}, end + 1
		}
		if text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		}
	}
	return doc.Span{Start: at + 1, End: end}, end
}
