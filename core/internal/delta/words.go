package delta

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// AlignWords returns the runs of words that two texts share, in order, and an empty run at the end of both.
func (c *Comparer) AlignWords(leftWord, rightWord func(index int) string, leftCount, rightCount int) []Match {
	return c.align(sequences{
		equal:     func(i, j int) bool { return leftWord(i) == rightWord(j) },
		leftHash:  func(i int) uint64 { return c.text(leftWord(i)) },
		rightHash: func(j int) uint64 { return c.text(rightWord(j)) },
	}, leftCount, rightCount)
}

// WordLength measures what text starts with: a word or flag, an escape, a line break with its
// indentation, or one character.
func WordLength(text string) int {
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
