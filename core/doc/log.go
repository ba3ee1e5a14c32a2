package doc

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
)

// readJSON reads any number of JSON values, and goes on after a broken one where it can.
func readJSON(f *File, within Span) {
	p := newParser(f, within)
	for p.space(); p.pos < len(p.text) && !p.givesUp(); p.space() {
		start, first := p.pos, p.tape.count
		if p.topLevel() {
			continue
		}
		next := p.nextRecord(start)
		if (next < len(p.text) && p.pos >= lineStart(p.text, next)) || (p.pos < next && p.pos == lineEnd(p.text, p.pos)) {
			p.blameOwnLines(start, next, first)
		}
		p.reportFault()
		p.salvage(Value{f, first})
		p.pos = next
	}
	p.finish()
	if len(f.Values)+p.faults > 1 && len(f.Values) > 0 {
		f.Syntax = SyntaxJSONL
	}
}

func newParser(f *File, within Span) *parser {
	return &parser{file: f, tape: &f.tape, text: f.Text[:within.End], pos: within.Start}
}

func (p *parser) finish() {
	if p.tape.count > 0 {
		p.file.Partial = Value{p.file, 0}
		if first := ListOf(p.file.Partial).Index(0); first.node().flags&broken != 0 {
			p.file.Partial = first
		}
	}
	p.reportRepairs()
	p.file.reportDuplicates(p.duplicates)
}

func (p *parser) givesUp() bool {
	if p.faults < MaxFindings {
		return false
	}
	p.file.reportLoss(codes.LimitFindings.At(p.file.Place(Span{p.pos, p.pos}), "Reading stopped here, after %d broken entries.", MaxFindings))
	return true
}

// topLevel reads one top-level value and keeps it. It reports false after a fault.
func (p *parser) topLevel() bool {
	p.file.reached("Reading", p.pos)
	index, n := p.tape.add()
	top := Value{p.file, index}
	p.damaged = false
	if !p.value(index, n) {
		return false
	}
	end := p.pos
	next := p.space()
	if top.Type() < Array && p.pos < len(p.text) && !strings.ContainsAny(p.text[end:p.pos], "\r\n") {
		return p.strayText(top)
	}
	if next == ',' {
		if after := strings.TrimLeft(p.text[p.pos+1:], " \t\r\n"); after == "" || after[0] == '{' {
			p.repair(looseComma, Span{p.pos, p.pos + 1}, "")
			p.pos++
			next = 0
		}
	}
	if next == ',' || next == ']' || next == '}' {
		return p.strayText(top)
	}
	if p.damaged {
		p.salvage(top)
	} else {
		p.file.keep(top)
	}
	return true
}

// salvage keeps the records of a list that could not be read whole.
func (p *parser) salvage(top Value) {
	for item := range ListOf(top).Items() {
		if item.node().flags&broken == 0 {
			p.file.Records = append(p.file.Records, item)
		}
	}
}

// nextRecord returns where to go on after the broken value at start: at the next line of a log,
// and at the end of any other text, whose inner lines would only give more faults.
func (p *parser) nextRecord(start int) int {
	const trials = 20
	indent := start - lineStart(p.text, start)
	if strings.TrimSpace(p.text[start-indent:start]) != "" {
		indent = 0
	}
	first := nextObjectLine(p.text, start, indent)
	if len(p.file.Values) > 0 {
		return first
	}
	for line, tried := first, 0; line < len(p.text) && tried < trials; line, tried = nextObjectLine(p.text, line, indent), tried+1 {
		trial := newParser(&File{Text: p.text}, Span{line, len(p.text)})
		if trial.topLevel() && !slices.ContainsFunc(trial.repairs, func(r repair) bool { return r.cause == looseComma }) {
			return first
		}
	}
	return len(p.text)
}

// blameOwnLines reads a broken value again without the records after it,
// so that a cut-off line is blamed, and not the sound one that it ran into.
func (p *parser) blameOwnLines(start, next int, first int32) {
	text := p.text
	p.rewind(start, first)
	p.text = text[:next]
	p.value(p.tape.add())
	p.text = text
}

// rewind forgets all that was read from offset start and node first on.
func (p *parser) rewind(start int, first int32) {
	p.pos, p.tape.count = start, first
	for len(p.repairs) > 0 && p.repairs[len(p.repairs)-1].at.Start >= start {
		p.repairs = p.repairs[:len(p.repairs)-1]
	}
	for len(p.duplicates) > 0 && p.duplicates[len(p.duplicates)-1].last.KeySpan().Start >= start {
		p.duplicates = p.duplicates[:len(p.duplicates)-1]
	}
}

// skipItem handles a broken item of a list of records: it reports whether it found another on
// a later line to go on with. If not, what was read of an object stays, for [File.Partial].
func (p *parser) skipItem(list Value, item int32) bool {
	isRecordList := p.depth == 1 || (p.depth == 2 && slices.Contains(listKeys, list.Key()))
	if !isRecordList {
		return false
	}
	start := int(p.tape.at(item).start)
	indent := start - lineStart(p.text, start)
	next := len(p.text)
	if strings.TrimSpace(p.text[start-indent:start]) == "" && p.faults < MaxFindings {
		next = nextObjectLine(p.text, start, indent)
	}
	if next == len(p.text) || next-lineStart(p.text, next) != indent {
		if n := p.tape.at(item); n.typ == Object {
			n.flags |= broken
		} else {
			p.tape.count = item
		}
		return false
	}
	if p.pos >= next {
		p.blameOwnLines(start, next, item)
	}
	p.reportFault()
	p.rewind(next, item)
	p.damaged = true
	return true
}

// nextObjectLine finds the next `{` that starts a line and is indented by at most indent.
func nextObjectLine(text string, from, indent int) int {
	for line := lineEnd(text, from) + 1; line < len(text); line = lineEnd(text, line) + 1 {
		content := len(text) - len(strings.TrimLeft(text[line:], " \t"))
		if content-line <= indent && strings.HasPrefix(text[content:], "{") {
			return content
		}
	}
	return len(text)
}

func lineStart(text string, offset int) int { return strings.LastIndexAny(text[:offset], "\r\n") + 1 }

// lineEnd returns the offset of the line break at or after offset, or the end of text.
func lineEnd(text string, offset int) int {
	if i := strings.IndexAny(text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(text)
}
