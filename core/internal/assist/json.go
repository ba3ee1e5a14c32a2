package assist

import (
	"encoding/json"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

// readJSON reads top-level values up to the one with the cursor. What lies between them, such as `data:`, is passed over.
func (r *reader) readJSON() {
	for r.found == nil && r.at < r.cursor {
		if r.skipSpace(); r.peek() == '{' || r.peek() == '[' {
			r.readBrackets(&node{})
		} else {
			r.at++
		}
	}
}

func (r *reader) peek() byte {
	if r.at >= len(r.text) {
		return 0
	}
	return r.text[r.at]
}

func (r *reader) lineEnd(from int) int {
	if i := strings.IndexAny(r.text[from:], "\r\n"); i >= 0 {
		return from + i
	}
	return len(r.text)
}

// skipSpace passes white space and comments, and reports whether the cursor is in the white space.
func (r *reader) skipSpace() (hasCursor bool) {
	for r.at < len(r.text) {
		switch rest := r.text[r.at:]; {
		case strings.IndexByte(" \t\r\n", rest[0]) >= 0:
			hasCursor = hasCursor || r.at == r.cursor
			r.at++
		case strings.HasPrefix(rest, "//"), r.isYAML && rest[0] == '#':
			r.at = r.lineEnd(r.at)
			if r.at == r.cursor {
				r.at = min(r.at+1, len(r.text))
			}
		case strings.HasPrefix(rest, "/*"):
			_, after, _ := strings.Cut(rest, "*/")
			r.at = len(r.text) - len(after)
		default:
			return hasCursor || (r.at == r.cursor && strings.IndexByte(",]}", rest[0]) >= 0)
		}
	}
	return hasCursor || r.at == r.cursor
}

func (r *reader) gap() token { return token{Span: doc.Span{Start: r.cursor, End: r.cursor}} }

// readBrackets reads an object or array. Commas may be missing or spare, and either bracket closes it.
func (r *reader) readBrackets(n *node) {
	if n.depth >= doc.MaxDepth {
		r.at = len(r.text)
		return
	}
	isObject := r.peek() == '{'
	n.brackets = "[]"
	if isObject {
		n.brackets = "{}"
	}
	r.at++
	for isDue := true; ; {
		if r.skipSpace() && isDue && r.found == nil {
			r.note(n.add(""), r.gap(), isObject)
		}
		switch c := r.peek(); {
		case r.at >= len(r.text), isObject && r.startsRecord():
			return
		case c == '}' || c == ']':
			r.at++
			return
		case c == ',' || c == ':':
			r.at++
			isDue = true
		case isObject && c != '{' && c != '[':
			r.readMember(n)
			isDue = false
		case isObject:
			r.readBrackets(n.add("")) // A value that lacks its key.
		default:
			r.readValue(n.add(""))
			isDue = false
		}
	}
}

// startsRecord tells the next line of a log, before which an unfinished line ends.
func (r *reader) startsRecord() bool {
	return r.peek() == '{' && r.text[r.at-1] == '\n' && !strings.HasPrefix(r.text[r.at:], "{\n")
}

func (r *reader) readMember(object *node) {
	key := r.readScalar()
	member := object.add(key.text)
	r.note(member, key, true)
	afterKey := r.at
	if r.skipSpace(); r.peek() != ':' {
		r.at = afterKey
		return
	}
	r.at++
	if r.skipSpace() {
		r.note(member, r.gap(), false)
	}
	if r.at < len(r.text) && strings.IndexByte(",]}", r.peek()) < 0 && !r.startsRecord() && !r.startsMember() {
		r.readValue(member)
	}
}

// startsMember tells the next member from a value, where the value has yet to be typed.
func (r *reader) startsMember() bool {
	if r.peek() != '"' {
		return false
	}
	ahead := *r
	key := ahead.readScalar()
	return !key.isOpen && ahead.peek() == ':'
}

func (r *reader) readValue(n *node) {
	if r.peek() == '{' || r.peek() == '[' {
		r.readBrackets(n)
		return
	}
	t := r.readScalar()
	n.literal = t.literal()
	r.note(n, t, false)
}

func (r *reader) readScalar() token {
	if r.peek() == '"' || (r.isYAML && r.peek() == '\'') {
		return r.readString()
	}
	start, stops := r.at, " \t\r\n,:{}[]\""
	if r.isYAML {
		stops = "\r\n,{}[]"
	}
	for r.at++; r.at < len(r.text) && strings.IndexByte(stops, r.peek()) < 0 && !strings.HasPrefix(r.text[r.at:], ": "); r.at++ {
	}
	text := strings.TrimRight(r.text[start:r.at], " \t")
	return token{Span: doc.Span{Start: start, End: start + len(text)}, text: text}
}

// readString ends a string that is still being typed at the cursor, so that it does not swallow the rest of its line.
func (r *reader) readString() token {
	t := token{Span: doc.Span{Start: r.at}, quote: r.peek()}
	t.End, t.isOpen = r.closingQuote(r.at+1, t.quote)
	holdsCursor := t.Start < r.cursor && r.cursor <= t.End
	if holdsCursor && (t.isOpen || (r.cursor < t.End && r.opensAnother(t))) {
		t.End, t.isOpen = r.cursor, true
		for t.End < len(r.text) && isWordByte(r.text[t.End]) {
			t.End++
		}
	}
	t.text = r.text[t.Start+1 : t.End]
	if !t.isOpen {
		t.text = t.text[:len(t.text)-1]
	}
	if t.quote == '\'' {
		t.text = strings.ReplaceAll(t.text, "''", "'")
	} else if strings.Contains(t.text, `\`) {
		_ = json.Unmarshal([]byte(`"`+t.text+`"`), &t.text) // With a faulty escape it stays as written.
	}
	r.at = t.End
	return t
}

// closingQuote returns the offset past the next quote, or else the end of the line.
func (r *reader) closingQuote(from int, quote byte) (end int, isMissing bool) {
	for end = from; end < len(r.text) && r.text[end] != '\n' && r.text[end] != '\r'; end++ {
		switch rest := r.text[end:]; {
		case quote == '"' && (strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`)), quote == '\'' && strings.HasPrefix(rest, "''"):
			end++
		case rest[0] == quote:
			return end + 1, false
		}
	}
	return end, true
}

// opensAnother reports whether the quote that seems to close a string belongs to the next one.
func (r *reader) opensAnother(t token) bool {
	if rest := strings.TrimLeft(r.text[t.End:], " \t"); rest == "" || strings.IndexByte(",:]}\r\n", rest[0]) >= 0 {
		return false
	}
	isOdd := false
	for end, isMissing := r.closingQuote(t.End, t.quote); !isMissing; end, isMissing = r.closingQuote(end, t.quote) {
		isOdd = !isOdd
	}
	return isOdd
}

func isWordByte(c byte) bool {
	return c == '_' || c == '.' || c == '-' || words.IsAlphanumeric(rune(c))
}
