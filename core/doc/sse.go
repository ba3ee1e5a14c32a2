package doc

import "strings"

const sseDataField = "data:"

// readSSE reads the JSON data of server-sent events. An event's name is only framing:
// recordings call every one "message".
func readSSE(f *File, within Span) {
	f.Syntax = SyntaxSSE
	text := f.Text[:within.End]
	p := newParser(f, within)
	p.inSSE = true
	isPing, inStrayText := false, false
	for line := within.Start; line < len(text) && !p.givesUp(); {
		end := lineEnd(text, line)
		field, value, isField := strings.Cut(text[line:end], ":")
		switch {
		case strings.TrimSpace(text[line:end]) == "":
		case isField && field == "data":
			end = dataEnd(text, end)
			if !isPing && strings.TrimSpace(value) != "[DONE]" {
				p.text, p.pos = text[:end], line+len(sseDataField)
				p.data()
			}
			isPing, inStrayText = false, false
		case isField && (field == "event" || field == "id" || field == "retry" || field == ""):
			if field == "event" {
				isPing = strings.TrimSpace(value) == "ping"
			}
			inStrayText = false
		case !inStrayText:
			p.fail(Span{line, end}, "syntax/invalid", "This line is no part of an event stream, so it was skipped. The capture may start mid-way, or hold other output.")
			p.reportFault()
			inStrayText = true
		}
		line = end + 1
	}
	p.finish()
}

func (p *parser) data() {
	for p.space(); p.pos < len(p.text); p.space() {
		if !p.topLevel() {
			p.reportFault()
			return
		}
	}
}

// dataEnd follows the data that ends its line at offset end over its continuation lines.
// A line that opens an object starts new data, as blank lines between events get lost in copying.
func dataEnd(text string, end int) int {
	for {
		next := strings.TrimLeft(text[end:], "\r\n")
		value, isData := strings.CutPrefix(next, sseDataField)
		if value = strings.TrimPrefix(value, " "); !isData || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[DONE]") {
			return end
		}
		end = lineEnd(text, len(text)-len(next))
	}
}
