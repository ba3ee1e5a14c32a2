package assist

import (
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/lazy"
)

// An entry is a key or a dash, which the lines that are indented further belong to.
type entry struct {
	*node
	column int
	isKey  bool
	// isDone says that its value began on its own line, so that further lines only continue that.
	isDone bool
}

var (
	yamlKey        = lazy.Regexp(`^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s"'#{\[&*!|>](?:[^#]|\S#)*?)[ \t]*:(?:[ \t]+|$)`)
	yamlDash       = lazy.Regexp(`^-(?:[ \t]+|$)`)
	yamlProperties = lazy.Regexp(`^(?:[&!]\S*[ \t]*)*`)
	yamlComment    = lazy.Regexp(`(?:^|[ \t])#`)
)

// readYAML goes by indentation alone, which a half-typed line does not upset. Aliases are not followed.
func (r *reader) readYAML(isFrontMatter bool) {
	open, markers := []*entry{{node: &node{}, column: -1}}, 0
	for r.at <= len(r.text) {
		start, end := r.at, r.lineEnd(r.at)
		if line := strings.TrimRight(r.text[start:end], " \t"); line != "---" && line != "..." {
			open = r.readLine(open, start, end)
		} else if markers++; r.cursor <= end || (isFrontMatter && markers == 2) {
			return
		} else {
			open = []*entry{{node: &node{}, column: -1}}
		}
		r.at = end + 1
		if strings.HasPrefix(r.text[end:], "\r\n") {
			r.at++
		}
	}
}

func (r *reader) readLine(open []*entry, start, end int) []*entry {
	r.at = end - len(strings.TrimLeft(r.text[start:end], " \t"))
	isBlank := r.at == end
	if (isBlank && (r.cursor < start || r.cursor > end)) || r.peek() == '#' {
		return open
	}
	if isBlank {
		// The blank line at the cursor ends nothing for the lines after it.
		r.at = r.cursor
		r.readEntries(append([]*entry(nil), open...), start, r.cursor)
		return open
	}
	return r.readEntries(open, start, end)
}

func (r *reader) readEntries(open []*entry, start, end int) []*entry {
	for len(open) < doc.MaxDepth {
		column, dash := r.at-start, yamlDash().FindString(r.text[r.at:end])
		top := open[len(open)-1]
		// A list may be indented no further than its key.
		for top.column > column || (top.column == column && (dash == "" || !top.isKey)) {
			open = open[:len(open)-1]
			top = open[len(open)-1]
		}
		key := yamlKey().FindStringSubmatch(r.text[r.at:end])
		switch {
		case top.isDone, top.brackets == "{}" && dash != "", top.brackets == "[]" && dash == "":
			return open
		case dash != "":
			top.brackets = "[]"
			open = append(open, &entry{node: top.add(""), column: column})
			r.at += len(dash)
			if dash == "-" {
				return open
			}
			continue
		case key != nil:
			afterColon := r.at + len(key[0])
			name := r.readPlain(r.at + len(key[1]))
			top.brackets = "{}"
			member := &entry{node: top.add(name.text), column: column, isKey: true}
			r.note(member.node, name, true)
			r.at = afterColon
			if !strings.HasSuffix(key[0], ":") {
				r.readInline(member, end, false)
			}
			return append(open, member)
		case top.brackets == "{}":
			if name := r.readPlain(end); name.Start <= r.cursor && r.cursor <= name.End {
				r.note(top.add(name.text), name, true)
			}
		default:
			r.readInline(top, end, true)
		}
		break
	}
	return open
}

// readInline reads the value that follows a colon or a dash, or stands on a line of its own.
func (r *reader) readInline(e *entry, end int, mayBeKey bool) {
	r.at += len(yamlProperties().FindString(r.text[r.at:end]))
	if isEmpty := r.at == end || r.peek() == '#'; isEmpty && 0 < r.cursor && r.cursor < r.at && strings.Trim(r.text[r.cursor-1:r.at], " \t") == "" {
		r.at = r.cursor // The value is to go in the middle of the white space.
	}
	switch r.peek() {
	case '|', '>', '*':
		e.isDone = true
	case '{', '[':
		inner := *r
		inner.text = r.text[:r.blockEnd(end, e.column)]
		inner.readBrackets(e.node)
		r.found = inner.found
		r.token = inner.token
		r.isKey = inner.isKey
		e.isDone = true
	case '#':
	default:
		t := r.readPlain(end)
		t.mayBeKey = mayBeKey
		e.literal = t.literal()
		r.note(e.node, t, false)
		e.isDone = e.literal != "" && !(mayBeKey && r.found == e.node)
	}
}

// blockEnd returns the end of the last line, from the one that ends at end, that is indented past a column.
func (r *reader) blockEnd(end, column int) int {
	for end < len(r.text) {
		next := r.lineEnd(end + 1)
		line := r.text[end+1 : next]
		if rest := strings.TrimLeft(line, " \t"); rest != "" && len(line)-len(rest) <= column {
			break
		}
		end = next
	}
	return end
}

// readPlain reads a scalar outside brackets, which goes on to the end or to a comment.
func (r *reader) readPlain(end int) token {
	text := r.text[r.at:end]
	if comment := yamlComment().FindStringIndex(text); comment != nil {
		text = text[:comment[0]]
	}
	text = strings.TrimRight(text, " \t")
	t := token{Span: doc.Span{Start: r.at, End: r.at + len(text)}, text: text}
	if r.peek() == '"' || r.peek() == '\'' {
		t = r.readString()
	}
	t.inBlock = true
	return t
}
