package diffview

import (
	"strings"
	"unicode/utf8"

	"github.com/permlens/permlens/core/diff"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta"
)

// The limits of what is shown of one text, in bytes.
const (
	maxCellSize = 8000
	// What a cell that is too long keeps at each end of a segment.
	segmentEnd = 200
	// Longer stretches that differ are marked whole.
	maxWordDiffSize = 200_000
)

func newCell(at doc.Value, segments []diff.Segment) *diff.Cell {
	return &diff.Cell{Segments: shorten(segments), Place: at.Place()}
}

// markWords cuts two texts into segments, and marks the words that the other one lacks.
func markWords(c *delta.Comparer, left, right string) (leftSegments, rightSegments []diff.Segment) {
	head := 0
	for head < len(left) {
		word := left[head : head+delta.WordLength(left[head:])]
		if !strings.HasPrefix(right[head:], word) || delta.WordLength(right[head:]) != len(word) {
			break
		}
		head += len(word)
	}
	l, r := splitWords(left, head), splitWords(right, head)
	matches := c.AlignWords(l.word, r.word, l.count(), r.count())
	i, j := 0, 0
	for n, m := range matches {
		// A lone space or sign in common between two changes is chance, and reads as noise.
		if m.Length == 1 && n < len(matches)-2 && m.Left > i && m.Right > j && len(l.word(m.Left)) == 1 {
			continue
		}
		leftSegments = l.appendSegment(l.appendSegment(leftSegments, i, m.Left, true), m.Left, m.Left+m.Length, false)
		rightSegments = r.appendSegment(r.appendSegment(rightSegments, j, m.Right, true), m.Right, m.Right+m.Length, false)
		i, j = m.Left+m.Length, m.Right+m.Length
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
		at += delta.WordLength(text[at:])
		if at-head > maxWordDiffSize {
			at = len(text)
		}
		bounds = append(bounds, at)
	}
	return wordList{text, bounds}
}

func (w wordList) count() int        { return len(w.bounds) - 1 }
func (w wordList) word(i int) string { return w.text[w.bounds[i]:w.bounds[i+1]] }

func (w wordList) appendSegment(segments []diff.Segment, from, to int, marked bool) []diff.Segment {
	if text := w.text[w.bounds[from]:w.bounds[to]]; text != "" {
		return append(segments, diff.Segment{Text: text, Marked: marked})
	}
	return segments
}

func sizeOf(segments []diff.Segment) (size int) {
	for _, s := range segments {
		size += len(s.Text)
	}
	return size
}

// shorten leaves out the middle of each long segment of an overlong text, and then its end.
func shorten(segments []diff.Segment) []diff.Segment {
	if sizeOf(segments) <= maxCellSize {
		return segments
	}
	var short []diff.Segment
	var rest diff.Segment
	size := 0
	for _, s := range segments {
		switch {
		case size > maxCellSize:
			rest = diff.Segment{Omitted: rest.Omitted + utf8.RuneCountInString(s.Text), Marked: rest.Marked || s.Marked}
		case len(s.Text) > 3*segmentEnd:
			from, to := runeStart(s.Text, segmentEnd), runeStart(s.Text, len(s.Text)-segmentEnd)
			short = append(short,
				diff.Segment{Text: s.Text[:from], Marked: s.Marked},
				diff.Segment{Omitted: utf8.RuneCountInString(s.Text[from:to]), Marked: s.Marked},
				diff.Segment{Text: s.Text[to:], Marked: s.Marked})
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
