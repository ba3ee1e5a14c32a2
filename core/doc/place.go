package doc

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/scan"
)

// marks remembers the line and column at every markStep-th byte, so that a look-up is cheap
// even on a single line of 100 MB. It is filled only as far as look-ups reach.
type marks struct {
	sync.Mutex
	positions []position
}

const markStep = 512

type position struct{ line, column int32 }

// Place returns the lines and columns of a span.
func (f *File) Place(at Span) finding.Place {
	start, end := f.position(at.Start), f.position(at.End)
	return finding.Place{
		File: f.Name, Start: at.Start, End: at.End,
		Line: int(start.line), Column: int(start.column),
		EndLine: int(end.line), EndColumn: int(end.column),
	}
}

// LineCount counts lines as an editor does: a final line break starts an empty last line.
func (f *File) LineCount() int { return int(f.position(len(f.Text)).line) }

// Line returns a line's text without its line break. Lines count from 1.
func (f *File) Line(number int) string {
	start := sort.Search(len(f.Text), func(offset int) bool { return int(f.position(offset).line) >= number })
	return strings.TrimPrefix(f.Text[start:lineEnd(f.Text, start)], byteOrderMark)
}

func (f *File) position(offset int) position {
	m := &f.marks
	m.Lock()
	defer m.Unlock()
	if m.positions == nil {
		m.positions = append(make([]position, 0, len(f.Text)/markStep+1), position{1, 1})
	}
	for known := len(m.positions); known <= offset/markStep; known++ {
		m.positions = append(m.positions, advance(m.positions[known-1], f.Text, (known-1)*markStep, known*markStep))
	}
	return advance(m.positions[offset/markStep], f.Text, offset-offset%markStep, offset)
}

// advance counts LF, CRLF and a lone CR as one line break each, as editors do.
func advance(p position, text string, from, to int) position {
	for i := from; i < to; i++ {
		for ; i > 0 && i+scan.Block < to; i += scan.Block {
			block := text[i : i+scan.Block]
			a, b, c, d := scan.Word(block, 0), scan.Word(block, 8), scan.Word(block, 16), scan.Word(block, 24)
			if breaks(a)|breaks(b)|breaks(c)|breaks(d) != 0 {
				break
			}
			p.column += int32(scan.RuneStarts(a) + scan.RuneStarts(b) + scan.RuneStarts(c) + scan.RuneStarts(d))
		}
		for ; i > 0 && i+scan.Size < to; i += scan.Size {
			word := scan.Word(text, i)
			if marks := breaks(word); marks != 0 {
				// The bytes from the break on are shifted out, and the zeros shifted in count as characters.
				before := scan.First(marks)
				p.column += int32(scan.RuneStarts(word<<(64-8*before)) - (scan.Size - before))
				i += before
				break
			}
			p.column += int32(scan.RuneStarts(word))
		}
		switch c := text[i]; {
		case c == '\n' || (c == '\r' && (i+1 == len(text) || text[i+1] != '\n')):
			p = position{p.line + 1, 1}
		case utf8.RuneStart(c) && (i > 0 || !strings.HasPrefix(text, byteOrderMark)):
			p.column++
		}
	}
	return p
}

// breaks marks the bytes of a word that may be line breaks.
func breaks(word uint64) uint64 { return scan.Below(word, '\r'+1) }
