package diff

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

// Cell is one side's text in a row.
type Cell struct {
	Segments []Segment `json:"segments"`
	// Place is where the text comes from. The brackets around a [List] have none.
	Place finding.Place `json:"place,omitzero"`
}

// Segment is a piece of a cell's text, or a gap in it.
type Segment struct {
	Text string `json:"text,omitempty"`
	// Omitted counts the characters that are left out here, in place of Text.
	Omitted int `json:"omitted,omitempty"`
	// Marked says that the other side lacks this piece, or some of what was left out.
	Marked bool `json:"marked,omitempty"`
}

// The limits of what is shown of one text, in bytes.
const (
	maxCellSize = 8000
	// What a cell that is too long keeps at each end of a segment.
	segmentEnd = 200
	// Longer stretches that differ are marked whole.
	maxWordDiffSize = 200_000
)

func newCell(at doc.Value, segments []Segment) *Cell {
	return &Cell{Segments: shorten(segments), Place: at.Place()}
}

// markWords cuts two texts into segments, and marks the words that the other one lacks.
func (c *comparer) markWords(left, right string) (leftSegments, rightSegments []Segment) {
	head := 0
	for head < len(left) {
		word := left[head : head+wordLength(left[head:])]
		if !strings.HasPrefix(right[head:], word) || wordLength(right[head:]) != len(word) {
			break
		}
		head += len(word)
	}
	l, r := splitWords(left, head), splitWords(right, head)
	matches := c.align(sequences{
		equal:     func(i, j int) bool { return l.word(i) == r.word(j) },
		leftHash:  func(i int) uint64 { return c.text(l.word(i)) },
		rightHash: func(j int) uint64 { return c.text(r.word(j)) },
	}, l.count(), r.count())
	i, j := 0, 0
	for n, m := range matches {
		// A lone space or sign in common between two changes is chance, and reads as noise.
		if m.length == 1 && n < len(matches)-2 && m.left > i && m.right > j && len(l.word(m.left)) == 1 {
			continue
		}
		leftSegments = l.appendSegment(l.appendSegment(leftSegments, i, m.left, true), m.left, m.left+m.length, false)
		rightSegments = r.appendSegment(r.appendSegment(rightSegments, j, m.right, true), m.right, m.right+m.length, false)
		i, j = m.left+m.length, m.right+m.length
	}
	return leftSegments, rightSegments
}

// wordList is a text and the offsets between its words.
type wordList struct {
	text   string
	bounds []int
}

// splitWords takes the text's head as one word, and likewise what lies past the limit.
func splitWords(text string, head int) wordList {
	bounds := []int{0, head}
	for at := head; at < len(text); {
		if at += wordLength(text[at:]); at-head > maxWordDiffSize {
			at = len(text)
		}
		bounds = append(bounds, at)
	}
	return wordList{text, bounds}
}

func (w wordList) count() int        { return len(w.bounds) - 1 }
func (w wordList) word(i int) string { return w.text[w.bounds[i]:w.bounds[i+1]] }

func (w wordList) appendSegment(segments []Segment, from, to int, marked bool) []Segment {
	if text := w.text[w.bounds[from]:w.bounds[to]]; text != "" {
		return append(segments, Segment{Text: text, Marked: marked})
	}
	return segments
}

// wordLength measures what text starts with: a word or flag, an escape, a line break with its
// indentation, or one character.
func wordLength(text string) int {
	if len(text) > 1 && text[0] == '\\' && strings.IndexByte(`"\nrt`, text[1]) >= 0 {
		return 2
	}
	if strings.HasPrefix(text, "\n") {
		return len(text) - len(strings.TrimLeft(text[1:], " \t"))
	}
	length := strings.IndexFunc(text, func(r rune) bool {
		return r != '_' && r != '-' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	switch length {
	case -1:
		return len(text)
	case 0:
		_, length = utf8.DecodeRuneInString(text)
	}
	return length
}

func sizeOf(segments []Segment) (size int) {
	for _, s := range segments {
		size += len(s.Text)
	}
	return size
}

// shorten leaves out the middle of each long segment of an overlong text, and then its end.
func shorten(segments []Segment) []Segment {
	if sizeOf(segments) <= maxCellSize {
		return segments
	}
	var short []Segment
	var rest Segment
	size := 0
	for _, s := range segments {
		switch {
		case size > maxCellSize:
			rest = Segment{Omitted: rest.Omitted + utf8.RuneCountInString(s.Text), Marked: rest.Marked || s.Marked}
		case len(s.Text) > 3*segmentEnd:
			from, to := runeStart(s.Text, segmentEnd), runeStart(s.Text, len(s.Text)-segmentEnd)
			short = append(short,
				Segment{Text: s.Text[:from], Marked: s.Marked},
				Segment{Omitted: utf8.RuneCountInString(s.Text[from:to]), Marked: s.Marked},
				Segment{Text: s.Text[to:], Marked: s.Marked})
			size += 2 * segmentEnd
		default:
			short = append(short, s)
			size += len(s.Text)
		}
	}
	if rest.Omitted > 0 {
		short = append(short, rest)
	}
	return short
}

func runeStart(text string, at int) int {
	for limit := at - utf8.UTFMax; at > limit && !utf8.RuneStart(text[at]); {
		at--
	}
	return at
}
