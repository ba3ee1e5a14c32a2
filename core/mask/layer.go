package mask

import (
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text comes in layers: a command in a JSON string holds a quoted URL that holds an encoded query.
// Each layer is decoded and searched on its own, and its hits are mapped back to the bytes around
// it. So a hit never splits an escape or swallows a closing quote.

// maxLayers bounds the work on each byte. Deeper quotes count as plain characters.
const maxLayers = 10

type encoding uint8

const (
	verbatim encoding = iota
	backslashes
	doubledQuotes
	percents
	lineNumbers // As the Read tool and `cat -n` put before each line.
	grepMargins
	diffMargins
	controls // Colour codes and zero bytes.
)

// A region is the place of an inner layer.
type region struct {
	start, end int
	next       int // After the closing quote.
	encoding   encoding
}

// opensQuote is a quick test for whether [quoted] is worth calling.
func opensQuote(b byte) bool { return b == '"' || b == '\'' || b == "“"[0] }

// quoted returns the string whose opening quote is at i. It ends with its line at the latest,
// which is right for a cut-off log, but an apostrophe without a partner opens nothing.
func quoted(text string, i int) (region, bool) {
	switch {
	case at(text, i) == '"':
		return doubleQuoted(text, i+1), true
	case at(text, i) == '\'' && at(text, i-1) != '\\':
		return singleQuoted(text, i+1)
	case strings.HasPrefix(text[i:], "“"):
		start := i + len("“")
		for end := start; end < len(text) && !is(text[end], lineBreak) && text[end] != '"'; end++ {
			if strings.HasPrefix(text[end:], "”") || strings.HasPrefix(text[end:], "“") {
				return region{start, end, end + len("”"), verbatim}, true
			}
		}
	}
	return region{}, false
}

func doubleQuoted(text string, start int) region {
	r := region{start: start}
	i := start
	for ; i < len(text); i++ {
		switch b := text[i]; {
		case b == '"':
			r.end, r.next = i, i+1
			return r
		case b == '\\' && i+1 < len(text) && !is(text[i+1], lineBreak):
			r.encoding = backslashes
			i++
		case b == '\n' || b == '\r':
			r.end, r.next = i, i
			return r
		}
	}
	r.end, r.next = i, i
	return r
}

func singleQuoted(text string, start int) (region, bool) {
	r := region{start: start}
	for i := start; i < len(text) && !is(text[i], lineBreak); i++ {
		switch {
		case text[i] == '\\' && (at(text, i+1) != '\'' || is(at(text, i+2), alnum)):
			r.encoding = max(r.encoding, backslashes)
			i++
		case text[i] == '\'' && at(text, i+1) == '\'':
			r.encoding = doubledQuotes
			i++
		case text[i] == '\'':
			r.end, r.next = i, i+1
			if r.encoding == backslashes && strings.Contains(text[start:i], `"`) { // The escapes are those of JSON inside.
				r.encoding = verbatim
			}
			return r, true
		}
	}
	return region{}, false
}

func isPercentEscape(text string, i int) bool {
	const hex = "0123456789abcdefABCDEF"
	return text[i] == '%' && isOneOf(at(text, i+1), hex) && isOneOf(at(text, i+2), hex)
}

// A shift says where the text after one escape lies, decoded and as written.
type shift struct{ decoded, written int32 }

// A collector gathers hits across layers.
type collector struct {
	hits   []hit
	depth  int
	shifts []shift // A stack: those of each open layer.
	buffer []byte
}

// within calls search with the decoded text of a region, and maps the hits that it adds to text.
func (c *collector) within(text string, r region, search func(inner string)) {
	firstHit, firstShift := len(c.hits), len(c.shifts)
	inner := text[r.start:r.end]
	switch r.encoding {
	case verbatim:
	case lineNumbers:
		inner = c.drop(inner, lineNumberLength, toNextLine)
	case grepMargins:
		inner = c.drop(inner, grepMarginLength, toNextLine)
	case diffMargins:
		inner = c.drop(inner, diffMarginLength, toNextLine)
	case controls:
		inner = c.drop(inner, controlLength, toNextControl)
	case backslashes, doubledQuotes, percents:
		inner = c.decode(inner, r.encoding)
	}
	c.depth++
	search(inner)
	c.depth--
	shifts := c.shifts[firstShift:]
	for i := firstHit; i < len(c.hits); i++ {
		h := &c.hits[i]
		h.start = r.start + written(shifts, h.start)
		if r.encoding >= lineNumbers { // What was dropped just after a hit is no part of it.
			h.end = r.start + written(shifts, h.end-1) + 1
		} else {
			h.end = r.start + written(shifts, h.end)
		}
	}
	c.shifts = c.shifts[:firstShift]
}

func written(shifts []shift, offset int) int {
	n := sort.Search(len(shifts), func(i int) bool { return int(shifts[i].decoded) > offset })
	if n == 0 {
		return offset
	}
	return offset + int(shifts[n-1].written-shifts[n-1].decoded)
}

func (c *collector) decode(text string, e encoding) string {
	mark := [...]byte{backslashes: '\\', doubledQuotes: '\'', percents: '%'}[e]
	hasControlEscapes := e == backslashes && !hasForeignEscape(text)
	out := c.buffer[:0]
	for i := 0; ; {
		plain := strings.IndexByte(text[i:], mark)
		if plain < 0 {
			out = append(out, text[i:]...)
			c.buffer = out
			return string(out)
		}
		out = append(out, text[i:i+plain]...)
		i += plain
		length := 1
		switch next := at(text, i+1); {
		case e == percents && isPercentEscape(text, i):
			b, _ := strconv.ParseUint(text[i+1:i+3], 16, 8)
			out = append(out, byte(b))
			length = 3
		case e == doubledQuotes && next == '\'', e == backslashes && isOneOf(next, `"'\/`):
			out = append(out, next)
			length = 2
		case e == backslashes && longEscape(text[i:]) >= 0:
			out = utf8.AppendRune(out, longEscape(text[i:]))
			length = 10
		case hasControlEscapes && isOneOf(next, "bfnrt"):
			out = append(out, "\b\f\n\r\t"[strings.IndexByte("bfnrt", next)])
			length = 2
		case hasControlEscapes && unicodeEscape(text[i:]) >= 0:
			r := unicodeEscape(text[i:])
			length = 6
			if pair := utf16.DecodeRune(r, unicodeEscape(text[i+6:])); pair != utf8.RuneError {
				r, length = pair, 12
			}
			out = utf8.AppendRune(out, r)
		default:
			out = append(out, mark)
		}
		i += length
		c.shifts = append(c.shifts, shift{int32(len(out)), int32(i)})
	}
}

// hasForeignEscape tells a string such as "C:\Users\nick", whose \n is no line break, from JSON.
func hasForeignEscape(text string) bool {
	for {
		_, rest, found := strings.Cut(text, `\`)
		if !found || rest == "" {
			return false
		}
		if is(rest[0], upper) && !strings.HasPrefix(rest, "U000") {
			return true
		}
		text = rest[1:]
	}
}

// unicodeEscape returns the value of the \uXXXX that text starts with, or -1.
func unicodeEscape(text string) rune { return hexEscape(text, `\u`, 6) }

// longEscape does the same for the \UXXXXXXXX of YAML and Python.
func longEscape(text string) rune { return hexEscape(text, `\U`, 10) }

func hexEscape(text, mark string, length int) rune {
	if len(text) >= length && text[:2] == mark {
		if n, err := strconv.ParseUint(text[2:length], 16, 21); err == nil {
			return rune(n)
		}
	}
	return -1
}
