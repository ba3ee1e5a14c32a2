// Package words builds the phrases that messages are made of.
package words

import (
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/finding"
)

const maxQuoted = 100

// Code quotes a user's text for a message: shortened, with hidden characters spelt out,
// in a Markdown code span that the text cannot close.
func Code(text string) string {
	text = finding.Visible(Shorten(text, maxQuoted))
	if text == "" {
		return "`\"\"`"
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Shorten cuts text after limit characters and marks the cut.
func Shorten(text string, limit int) string {
	for i := range text {
		if limit == 0 {
			return text[:i] + "…"
		}
		limit--
	}
	return text
}

// Codes quotes each of the texts with [Code].
func Codes(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Code(text)
	}
	return quoted
}

// Or joins phrases as "a, b or c".
func Or(phrases []string) string { return join(phrases, " or ") }

// And joins phrases as "a, b and c".
func And(phrases []string) string { return join(phrases, " and ") }

func join(phrases []string, last string) string {
	if len(phrases) < 2 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:len(phrases)-1], ", ") + last + phrases[len(phrases)-1]
}

// Count gives "1 event" or "1,200 events". The noun must take a plain "s".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number writes a count with commas between the thousands.
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Size gives a number of bytes in the unit that reads best, as in "32 MB".
func Size(bytes int) string {
	switch {
	case bytes < 1e3:
		return Count(bytes, "byte")
	case bytes < 999_950: // More would be rounded to 1000 kB.
		return strings.TrimSuffix(strconv.FormatFloat(float64(bytes)/1e3, 'f', 1, 64), ".0") + " kB"
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(bytes)/1e6, 'f', 1, 64), ".0") + " MB"
}

// Sentence makes a phrase, such as an error's text, a sentence.
func Sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	if first := phrase[0]; first >= 'a' && first <= 'z' {
		phrase = string(first-'a'+'A') + phrase[1:]
	}
	if !strings.HasSuffix(phrase, ".") && !strings.HasSuffix(phrase, "?") {
		phrase += "."
	}
	return phrase
}
