package doc

import (
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
)

const sseDataField = "data:"

var (
	// sseField matches a comment, or a field of any name with or without a value. A field that
	// holds an object is left out, as that is more likely a `data:` line that lost its start.
	sseField = lazy.Regexp(`^(?::|(?:event|id|retry):|[\w-]+(?:$|: ?$|: ?[^ {]))`)
	pingData = lazy.Regexp(`^\{\s*(?:"type"\s*:\s*"ping"\s*)?\}$`)
)

// readSSE reads the JSON data of server-sent events. An event's name is only framing:
// recordings call every one "message".
func readSSE(f *File, within Span) {
	f.Syntax = SyntaxSSE
	text := f.Text[:within.End]
	p := newParser(f, within)
	p.inSSE = true
	// inPing holds up to the end of a ping event, and afterPing up to the next data or name.
	var inPing, afterPing, inStrayText bool
	for start := within.Start; start < len(text) && !p.givesUp(); {
		end := lineEnd(text, start)
		line := text[start:end]
		switch {
		case strings.TrimSpace(line) == "":
			inPing = false
		case strings.HasPrefix(line, sseDataField):
			value := strings.TrimSpace(line[len(sseDataField):])
			// Copying may have put a blank line between a ping and its data.
			isPing := inPing || (afterPing && pingData().MatchString(value))
			end = dataEnd(text, end)
			if !isPing && value != "[DONE]" {
				end = p.data(text, Span{start + len(sseDataField), end})
			}
			inPing = false
			afterPing = false
			inStrayText = false
		case sseField().MatchString(line):
			if name, isName := strings.CutPrefix(line, "event:"); isName {
				inPing = strings.TrimSpace(name) == "ping"
				afterPing = inPing
			}
			inStrayText = false
		case !inStrayText:
			p.fail(Span{start, end}, codes.SyntaxInvalid, "This line is no part of an event stream, so it was skipped. The capture may start mid-way, or hold other output.")
			p.reportFault()
			inStrayText = true
		}
		start = end + 1
		if strings.HasPrefix(text[end:], "\r\n") {
			start++
		}
	}
	p.finish()
}

// data reads the values in some data lines, and in any later ones that the first value goes on
// in. It returns where the last of those lines ends.
func (p *parser) data(text string, lines Span) int {
	end := lines.End
	if !endsEvent(text, lines) {
		end = max(end, p.lastLineEnd(text, lines.Start))
	}
	p.text = text[:end]
	p.pos = lines.Start
	for p.space(); p.pos < len(p.text); p.space() {
		if !p.topLevel() {
			p.reportFault()
			break
		}
	}
	return end
}

// endsEvent reports whether data lines close an object and have a blank line after them. Nearly
// all do, and so need not be read twice.
func endsEvent(text string, lines Span) bool {
	rest := text[lines.End:]
	hasBlankLine := strings.HasPrefix(rest, "\n\n") || strings.HasPrefix(rest, "\r\n\r\n") || strings.HasPrefix(rest, "\r\r")
	return hasBlankLine && strings.HasSuffix(text[:lines.End], "}")
}

// lastLineEnd tries the value at start, and returns where its last line ends, or start if it is broken.
func (p *parser) lastLineEnd(text string, start int) int {
	first := p.tape.count
	defer p.rewind(start, first)
	p.text = text
	p.pos = start
	// An empty data line must not take the value of a later event, which may be a ping's.
	if strings.TrimSpace(text[start:lineEnd(text, start)]) == "" || !p.value(p.tape.add()) {
		return start
	}
	return lineEnd(text, p.pos)
}

// dataEnd follows the data that ends its line at offset end over its continuation lines.
// A line that opens an object starts new data, as blank lines between events get lost in copying.
func dataEnd(text string, end int) int {
	for {
		next := strings.TrimLeft(text[end:], "\r\n")
		value, isData := strings.CutPrefix(next, sseDataField)
		value = strings.TrimPrefix(value, " ")
		if !isData || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[DONE]") {
			return end
		}
		end = lineEnd(text, len(text)-len(next))
	}
}

// skipFraming skips what starts a line inside an event's data: the field's name, or all of a
// line that is a comment or another field.
func (p *parser) skipFraming() {
	rest := p.rest()
	if strings.HasPrefix(rest, sseDataField) {
		p.liberties++
		p.pos += len(sseDataField)
	} else if line := rest[:lineEnd(rest, 0)]; sseField().MatchString(line) {
		p.liberties++
		p.pos += len(line)
	}
}
