package doc

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
)

// A repair is a piece of text that is not JSON but has one clear meaning, and its JSON spelling.
type repair struct {
	cause *cause
	at    Span
	text  string
}

type cause struct {
	code              *codes.Finding
	message, fixTitle string
	// once says that the cause runs through a whole file, so one finding and one fix serve it.
	once bool
}

var (
	comment = &cause{
		code: codes.SyntaxComment, fixTitle: "Remove the comment",
		message: "JSON has no comments. A strict parser refuses the whole file because of this one.",
	}
	trailingComma = &cause{
		code: codes.SyntaxTrailingComma, fixTitle: "Remove the comma",
		message: "JSON allows no trailing comma. A strict parser refuses the whole file because of this one.",
	}
	looseComma = &cause{
		code: codes.SyntaxLooseComma, fixTitle: "Remove the commas", once: true,
		message: "A comma follows this value, but no array is around it, so a parser refuses the text. It was probably copied out of a list.",
	}
	pythonDump = &cause{
		code: codes.SyntaxPython, fixTitle: "Convert to JSON", once: true,
		message: "This looks like a Python dump (single quotes, `True`, `False`, `None`), which a JSON parser refuses. Print it with `json.dumps`.",
	}
	smartQuotes = &cause{
		code: codes.SyntaxSmartQuotes, fixTitle: "Use straight quotes", once: true,
		message: "These are smart quotes, as a chat tool or word processor writes them. A JSON parser accepts only the straight `\"`.",
	}
	oddSpace = &cause{
		code: codes.SyntaxOddSpace, fixTitle: "Use plain spaces", once: true,
		message: "This is a no-break or invisible space, as web pages and chat tools write them. A JSON parser accepts only plain spaces.",
	}
)

var pythonWords = map[string]string{"True": "true", "False": "false", "None": "null"}

// Past this many repairs they are no longer kept, and no fix can be offered.
const maxRepairs = 50_000

func (p *parser) repair(why *cause, at Span, text string) {
	p.liberties++
	if len(p.repairs) < maxRepairs {
		p.repairs = append(p.repairs, repair{why, at, text})
	}
}

// looseSpace skips one thing that stands where JSON has white space, and reports whether it did.
func (p *parser) looseSpace() bool {
	rest, length := p.rest(), 0
	switch r, size := utf8.DecodeRuneInString(rest); {
	case r == '\ufeff' && p.depth == 0 && p.pos > 0 && lineStart(p.text, p.pos) == p.pos:
		length = size // Files that were joined keep their marks.
	case r >= utf8.RuneSelf && unicode.In(r, unicode.Zs, unicode.Cf):
		length = size
		p.repair(oddSpace, Span{p.pos, p.pos + length}, " ")
	case r == '#' || strings.HasPrefix(rest, "//"):
		length = lineEnd(rest, 0)
		p.repair(comment, Span{p.pos, p.pos + length}, "")
	case strings.HasPrefix(rest, "/*"):
		if end := strings.Index(rest[2:], "*/"); end >= 0 {
			length = end + len("/**/")
			p.repair(comment, Span{p.pos, p.pos + length}, "")
		}
	}
	p.pos += length
	return length > 0
}

const (
	smartDoubleQuotes = "“”„‟«»"
	smartSingleQuotes = "‘’‚"
)

// looseString reads a string in Python's or in smart quotes.
func (p *parser) looseString() (string, bool) {
	opening, size := utf8.DecodeRuneInString(p.rest())
	why := smartQuotes
	var closing string
	switch {
	case opening == '\'':
		why, closing = pythonDump, "'"
	case strings.ContainsRune(smartDoubleQuotes, opening):
		closing = smartDoubleQuotes + `"`
	case strings.ContainsRune(smartSingleQuotes, opening):
		closing = smartSingleQuotes
	default:
		return "", false
	}
	var content []byte
	for rest := p.rest()[size:]; rest != "" && rest[0] >= ' '; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case strings.ContainsRune(closing, r):
			at := Span{p.pos, len(p.text) - len(rest) + size}
			p.repair(why, at, Quote(string(content)))
			p.pos = at.End
			return string(content), true
		case r == '\\':
			text, length := looseEscape(rest)
			if length == 0 {
				return "", false
			}
			content, rest = append(content, text...), rest[length:]
		default:
			content, rest = append(content, rest[:size]...), rest[size:]
		}
	}
	return "", false
}

// looseEscape decodes the escape that text starts with. Its length is 0 if it has no clear meaning.
func looseEscape(text string) (decoded string, length int) {
	switch r, size := utf8.DecodeRuneInString(text[1:]); {
	case strings.ContainsRune(smartDoubleQuotes, r):
		return `"`, 1 + size
	case r == '"' || r == '\'' || r == '/':
		return string(r), 2
	case len(text) >= 12 && r == 'u' && text[6:8] == `\u` && hexRune(text[2:6])>>10 == 0xd800>>10 && hexRune(text[8:12]) >= 0:
		return unescape(text[:12]), 12
	}
	r, _, tail, err := strconv.UnquoteChar(text, 0)
	if err != nil {
		return "", 0
	}
	return string(r), len(text) - len(tail)
}

func (p *parser) reportRepairs() {
	f, reported, listed := p.file, map[*cause]bool{}, 0
	for _, r := range p.repairs {
		if r.cause.once && reported[r.cause] || !r.cause.once && listed == MaxFindings {
			continue
		}
		reported[r.cause] = true
		found := r.cause.code.At(f.Place(r.at), "%s", r.cause.message)
		switch {
		case !r.cause.once:
			listed++
			found = found.WithFix(r.cause.fixTitle, f.Edit(removal(f.Text, r.at), ""))
		case p.faults == 0 && len(p.repairs) < maxRepairs:
			// After a fault the quotes may have been paired wrongly.
			found = found.WithFix(r.cause.fixTitle, p.editsFor(r.cause)...)
		}
		f.report(found)
	}
}

func (p *parser) editsFor(why *cause) []finding.Edit {
	var edits []finding.Edit
	for _, r := range p.repairs {
		if r.cause == why {
			edits = append(edits, p.file.Edit(r.at, r.text))
		}
	}
	return edits
}

// removal widens a span by the blanks before it, and to its whole line if nothing else is on it.
func removal(text string, at Span) Span {
	start := len(strings.TrimRight(text[:at.Start], " \t"))
	after := strings.TrimLeft(text[at.End:], " \t\r")
	if start > 0 && text[start-1] != '\n' {
		return Span{start, at.End}
	}
	if strings.HasPrefix(after, "\n") {
		return Span{start, len(text) - len(after) + 1}
	}
	return at
}
