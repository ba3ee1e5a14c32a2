package mask

import (
	"encoding/json"
	"strings"
	"unicode"
)

// A class is a set of bytes.
type class uint16

const (
	lower class = 1 << iota
	upper
	digit
	joiner // _ and -
	dot
	base64Mark // + / =
	blank      // Space and tab.
	lineBreak
	nonASCII
	percent
	plus

	letter   = lower | upper
	alnum    = letter | digit
	wordChar = alnum | joiner
	space    = blank | lineBreak
)

var classes = func() (table [256]class) {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	for c, members := range map[class]string{
		lower: alphabet, upper: strings.ToUpper(alphabet), digit: "0123456789", joiner: "_-", dot: ".",
		base64Mark: "+/=", blank: " \t", lineBreak: "\r\n", percent: "%", plus: "+",
	} {
		for i := range len(members) {
			table[members[i]] |= c
		}
	}
	for b := 0x80; b < len(table); b++ {
		table[b] = nonASCII
	}
	return table
}()

// at returns text[i], or 0 outside the text.
func at(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func is(b byte, c class) bool { return classes[b]&c != 0 }

func isOneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// skip returns the end of the run of c that starts at i.
func skip(text string, i int, c class) int {
	for i < len(text) && is(text[i], c) {
		i++
	}
	return i
}

// skipBack returns the start of the run of c that ends at i.
func skipBack(text string, i int, c class) int {
	for i > 0 && is(text[i-1], c) {
		i--
	}
	return i
}

// until returns the place of the first blank, line break or byte of stops from i on.
func until(text string, i int, stops string) int {
	for i < len(text) && (is(text[i], wordChar) || (!is(text[i], space) && !isOneOf(text[i], stops))) {
		i++
	}
	return i
}

func lineEnd(text string, i int) int {
	for i < len(text) && !is(text[i], lineBreak) {
		i++
	}
	return i
}

func all(text string, c class) bool { return skip(text, 0, c) == len(text) }

func hasAny(text string, c class) bool {
	for i := range len(text) {
		if is(text[i], c) {
			return true
		}
	}
	return false
}

// hasSubstance reports whether text is more than punctuation.
func hasSubstance(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// isNumber reports whether text is a number as JSON writes it.
func isNumber(text string) bool {
	return is(at(strings.TrimPrefix(text, "-"), 0), digit) && is(text[len(text)-1], digit) && json.Valid([]byte(text))
}

func lowerByte(b byte) byte {
	if is(b, upper) {
		return b + 'a' - 'A'
	}
	return b
}

// lowerASCII keeps every byte in its place, which strings.ToLower does not.
func lowerASCII(text string) string {
	if !hasAny(text, upper) {
		return text
	}
	out := []byte(text)
	for i, b := range out {
		out[i] = lowerByte(b)
	}
	return string(out)
}

// looksRandom tells a generated key from words, versions and dates, by how often a stretch of
// letters and digits changes between digits, capitals and small letters.
func looksRandom(text string) bool {
	for i := 0; i < len(text); i++ {
		start, changes := i, 0
		for ; is(at(text, i), alnum); i++ {
			if i > start && classes[text[i]] != classes[text[i-1]] && (is(text[i], upper|digit) || is(text[i-1], digit)) {
				changes++
			}
		}
		length := i - start
		changesOften := length >= 8 && changes >= 3 && changes*4 >= length
		isLongAndMixed := length >= 12 && hasAny(text[start:i], digit) && hasAny(text[start:i], letter)
		if changesOften || (isLongAndMixed && (length >= 16 || changes >= 2)) {
			return true
		}
	}
	return isUUID(text)
}

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && strings.Trim(text, "0123456789abcdefABCDEF-") == ""
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func upperByte(b byte) byte {
	if is(b, lower) {
		return b - 'a' + 'A'
	}
	return b
}
