package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/mask"
)

const (
	// Shorter secrets, and shorter ends of a secret that was cut, cannot be told from other text.
	shortestSecret = 3
	// A secret of this length is starred out even within a longer word.
	distinctLength = 8
	ellipsis       = "…"
)

// secrets are the credentials of a case in each spelling that a line of output may give them.
type secrets struct {
	spellings map[string]bool
	// lengths has the lengths of the spellings by their first bytes.
	lengths map[string][]int
	// forwards has the spellings in order, and backwards each of them reversed, in order.
	forwards, backwards []string
}

func secretsOf(subject doc.Case) *secrets {
	s := &secrets{spellings: map[string]bool{}, lengths: map[string][]int{}}
	texts := map[string]string{}
	for _, d := range subject.Documents {
		texts[d.Name] = d.Text
	}
	for _, r := range mask.Case(subject, mask.Options{}).Replacements {
		if r.Category == mask.Private {
			continue
		}
		s.add(r.Secret)
		for _, at := range r.Places {
			// A private key or a block of YAML is shown line by line, and a secret in deltas piece by piece.
			written := texts[at.File][at.Start:at.End]
			s.add(written)
			for _, line := range lineBreaks.Split(written, -1) {
				line = strings.TrimSpace(line)
				if len(line) >= distinctLength {
					s.add(line)
				}
			}
		}
	}
	s.forwards = slices.Sorted(maps.Keys(s.spellings))
	for _, spelling := range s.forwards {
		s.backwards = append(s.backwards, reverse(spelling))
		start := spelling[:shortestSecret]
		if !slices.Contains(s.lengths[start], len(spelling)) {
			s.lengths[start] = append(s.lengths[start], len(spelling))
		}
	}
	slices.Sort(s.backwards)
	return s
}

var lineBreaks = regexp.MustCompile(`[\r\n]|\\+[rn]`)

// add notes a secret as it is, in a JSON string, and in a JSON string within another.
func (s *secrets) add(text string) {
	if len(text) < shortestSecret {
		return
	}
	for range 3 {
		s.spellings[finding.Visible(text)] = true
		quoted := doc.Quote(text)
		text = quoted[1 : len(quoted)-1]
	}
}

var styleCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// starOut gives a star for each column that a secret takes in a line, so that carets stay in place.
// The style may change within a secret, as where a diff marks the part that differs.
func (s *secrets) starOut(line string) string {
	if len(s.spellings) == 0 {
		return line
	}
	stretches, codes := styleCode.Split(line, -1), styleCode.FindAllString(line, -1)
	hidden := s.find(strings.Join(stretches, ""))
	var out strings.Builder
	for i, stretch := range stretches {
		for offset, character := range stretch {
			if hidden[offset] {
				out.WriteString(strings.Repeat("*", uniseg.StringWidth(string(character))))
			} else {
				out.WriteRune(character)
			}
		}
		hidden = hidden[len(stretch):]
		if i < len(codes) {
			out.WriteString(codes[i])
		}
	}
	return out.String()
}

// find tells for each byte of a text whether it belongs to a secret.
func (s *secrets) find(text string) []bool {
	hidden := make([]bool, len(text))
	hide := func(start, end int) {
		for i := start; i < end; i++ {
			hidden[i] = true
		}
	}
	for start := 0; start+shortestSecret <= len(text); start++ {
		for _, length := range s.lengths[text[start:start+shortestSecret]] {
			end := start + length
			if end <= len(text) && s.spellings[text[start:end]] && (length >= distinctLength || standsAlone(text, start, end)) {
				hide(start, end)
			}
		}
	}
	// An ellipsis marks where text was left out, which may be in the middle of a secret.
	pieces := strings.Split(text, ellipsis)
	start := 0
	for i, piece := range pieces {
		isCutBefore, isCutAfter := i > 0, i < len(pieces)-1
		from, to := start, start+len(piece)
		start = to + len(ellipsis)
		// A diff writes a gap as […12 characters…].
		if isCutBefore && strings.HasPrefix(piece, "]") {
			from++
		}
		if isCutAfter && to > from && strings.HasSuffix(piece, "[") {
			to--
		}
		if isCutAfter {
			hide(to-overlap(text[from:to], s.forwards), to)
		}
		if isCutBefore {
			hide(from, from+overlap(reverse(text[from:to]), s.backwards))
		}
		if isCutBefore && isCutAfter && s.holds(text[from:to]) {
			hide(from, to)
		}
	}
	return hidden
}

// standsAlone reports whether text[start:end] is a whole word, or the value that is attached to a flag such as -p.
func standsAlone(text string, start, end int) bool {
	isWordPart := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	isAttached := start >= 2 && text[start-2] == '-'
	return (isAttached || !isWordPart(before)) && !isWordPart(after)
}

// overlap measures the longest end of a text that one of the sorted spellings starts with.
func overlap(text string, spellings []string) int {
	for start := 0; start+shortestSecret <= len(text); start++ {
		i, _ := slices.BinarySearch(spellings, text[start:])
		if i < len(spellings) && strings.HasPrefix(spellings[i], text[start:]) {
			return len(text) - start
		}
	}
	return 0
}

// holds reports whether a piece of text lies in the middle of a secret.
func (s *secrets) holds(piece string) bool {
	return len(piece) >= distinctLength && slices.ContainsFunc(s.forwards, func(spelling string) bool { return strings.Contains(spelling, piece) })
}

func reverse(text string) string {
	bytes := []byte(text)
	slices.Reverse(bytes)
	return string(bytes)
}
