package doc

import (
	"strings"

	"github.com/permlens/permlens/core/internal/scan"
)

// A parser reads JSON onto a file's tape. It takes the liberties that people's files need,
// and notes each as a repair. What it cannot read at all is a fault.
type parser struct {
	file  *File
	tape  *tape
	text  string // The file's text, cut where reading has to stop.
	pos   int
	depth int
	inSSE bool

	liberties  int // How much has been read that strict JSON would refuse.
	repairs    []repair
	duplicates []duplicate
	fault      fault
	faults     int
	damaged    bool // An item of the current top-level value's list was skipped.
}

func (p *parser) peek() byte {
	if p.pos < len(p.text) {
		return p.text[p.pos]
	}
	return 0
}

func (p *parser) rest() string { return p.text[p.pos:] }

// space skips white space and returns the next byte, or 0 at the end.
// A call is dear in WebAssembly, so what runs for each value peeks first.
func (p *parser) space() byte {
	for p.pos < len(p.text) {
		switch c := p.text[p.pos]; {
		case c == ' ' || c == '\t':
			p.pos++
		case c == '\n' || c == '\r':
			p.pos++
			if p.inSSE {
				p.skipFraming()
			}
		case (c != '/' && c != '#' && c < 0x80) || !p.looseSpace():
			return c
		}
	}
	return 0
}

// value reads a value into the node n, whose key is already set.
// After a fault the tape still holds a well-formed tree of what came before it.
func (p *parser) value(index int32, n *node) bool {
	first := p.peek()
	if first != '"' && first != '{' {
		first = p.space()
	}
	liberties := p.liberties
	n.start = int32(p.pos)
	var ok bool
	switch {
	case first == '"':
		var flags uint8
		flags, ok = p.quoted()
		n.typ, n.flags = String, n.flags|flags
	case first == '{' || first == '[':
		ok = p.container(index, n, first)
	case first == '-' || first >= '0' && first <= '9':
		n.typ, ok = Number, p.number()
	default:
		ok = p.word(index, n)
	}
	if !ok && n.typ < Array {
		n.typ = Missing
	}
	n.end, n.next = int32(p.pos), p.tape.count
	if p.liberties != liberties {
		n.flags |= loose
	}
	return ok
}

func (p *parser) container(index int32, n *node, bracket byte) bool {
	if p.depth == MaxDepth {
		return p.tooDeep()
	}
	p.depth++
	p.pos++
	var ok bool
	if bracket == '{' {
		n.typ = Object
		var keys keyFilter
		ok = p.members(n, &keys)
		if n.next = p.tape.count; keys.mayRepeat {
			p.duplicates = shadowDuplicates(Value{p.file, index}, p.duplicates)
		}
	} else {
		n.typ = Array
		ok = p.items(index, n)
	}
	p.depth--
	return ok
}

func (p *parser) members(object *node, keys *keyFilter) bool {
	if p.peek() != '"' && p.space() == '}' {
		p.pos++
		return true
	}
	for {
		index, n := p.tape.add()
		if !p.key(index, n, object) {
			p.tape.count = index
			return false
		}
		keys.add(p.text, n)
		if !p.value(index, n) {
			return false
		}
		if rest := p.rest(); len(rest) > 1 && rest[0] == ',' && rest[1] == '"' {
			p.pos++
			continue
		}
		if more, ok := p.separator(object, '}'); !more {
			return ok
		}
	}
}

func (p *parser) key(index int32, n, object *node) bool {
	isQuoted := p.peek() == '"' || p.space() == '"'
	start := p.pos
	if isQuoted {
		flags, ok := p.quoted()
		if !ok {
			return false
		}
		n.keyStart, n.keyLength = int32(start), uint16(p.pos-start)
		if flags&escaped != 0 || p.pos-start >= longKey {
			p.tape.setKey(index, unescape(p.text[start+1:p.pos-1]), Span{start, p.pos})
		}
	} else if key, ok := p.looseString(); ok {
		p.tape.setKey(index, key, Span{start, p.pos})
	} else {
		return p.badKey(object)
	}
	if p.peek() != ':' && p.space() != ':' {
		return p.missingColon(Value{p.file, index})
	}
	p.pos++
	return true
}

func (p *parser) items(index int32, array *node) bool {
	if p.space() == ']' {
		p.pos++
		return true
	}
	for {
		p.file.reached("Reading", p.pos)
		item, n := p.tape.add()
		if !p.value(item, n) {
			if p.skipItem(Value{p.file, index}, item) {
				continue
			}
			return false
		}
		if more, ok := p.separator(array, ']'); !more {
			return ok
		}
	}
}

// separator reads what follows an item or a member: a comma, or the closing bracket.
func (p *parser) separator(container *node, closing byte) (more, ok bool) {
	after, next := p.pos, p.peek()
	if next != closing {
		next = p.space()
	}
	switch next {
	case closing:
	case ',':
		comma := p.pos
		p.pos++
		if p.space() != closing {
			return true, true
		}
		p.repair(trailingComma, Span{comma, comma + 1}, "")
	default:
		return false, p.missingSeparator(container, closing, after)
	}
	p.pos++
	return false, true
}

var isEscapeLetter = func() (table [256]bool) {
	for _, c := range escapeLetters {
		table[c] = true
	}
	return table
}()

// quoted reads a JSON string.
func (p *parser) quoted() (flags uint8, ok bool) {
	text, i := p.text, p.pos+1
	for {
		if i+scan.Block <= len(text) {
			block := text[i : i+scan.Block]
			plain := scan.Before(scan.StringStop(scan.Word(block, 0)), scan.StringStop(scan.Word(block, 8)),
				scan.StringStop(scan.Word(block, 16)), scan.StringStop(scan.Word(block, 24)))
			if i += plain; plain == scan.Block {
				continue
			}
		} else {
			for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
				i++
			}
		}
		switch {
		case i < len(text) && text[i] == '"':
			p.pos = i + 1
			return flags, true
		case i+1 < len(text) && text[i] == '\\' && isEscapeLetter[text[i+1]]:
			i += 2
		case i+5 < len(text) && text[i] == '\\' && text[i+1] == 'u' && hexRune(text[i+2:i+6]) >= 0:
			i += 6
		default:
			return flags, p.badString(i)
		}
		flags = escaped
	}
}

func (p *parser) number() bool {
	length := numberLength(p.rest())
	if next := p.rest()[length:]; length == 0 || next != "" && isWordByte(next[0]) {
		return p.badNumber()
	}
	p.pos += length
	return true
}

// numberLength measures the JSON number that text starts with. It is 0 if there is none.
func numberLength(text string) int {
	digitsEnd := func(i int) int {
		for i < len(text) && text[i] >= '0' && text[i] <= '9' {
			i++
		}
		return i
	}
	start := len(text) - len(strings.TrimPrefix(text, "-"))
	end := digitsEnd(start)
	if end == start || text[start] == '0' && end > start+1 {
		return 0
	}
	if end < len(text) && text[end] == '.' && digitsEnd(end+1) > end+1 {
		end = digitsEnd(end + 1)
	}
	if end+1 < len(text) && text[end]|0x20 == 'e' {
		exponent := end + 1
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if digitsEnd(exponent) > exponent {
			end = digitsEnd(exponent)
		}
	}
	return end
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '.' || c == '$' || c == '-' || c == '+'
}

// leadingWord returns the bare word that text starts with.
func leadingWord(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end]
}

// word reads null, a boolean, or a string that is not in JSON's quotes.
func (p *parser) word(index int32, n *node) bool {
	word := leadingWord(p.rest())
	switch word {
	case "true", "false", "True", "False":
		n.typ = Bool
	case "null", "None":
		n.typ = Null
	default:
		text, ok := p.looseString()
		if !ok {
			return p.badValue()
		}
		n.typ = String
		p.tape.setScalar(index, text)
		return true
	}
	if word[0] < 'a' {
		p.repair(pythonDump, Span{p.pos, p.pos + len(word)}, pythonWords[word])
		p.tape.setScalar(index, pythonWords[word])
	}
	p.pos += len(word)
	return true
}
