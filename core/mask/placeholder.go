package mask

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	stemToken    = "MASKED_TOKEN_"
	stemSecret   = "MASKED_SECRET_"
	stemPassword = "MASKED_PASSWORD_"
	stemKey      = "MASKED_KEY_"
	stemValue    = "MASKED_VALUE_"
	stemEmail    = "MASKED_EMAIL_"
	// Names end up in hosts and project folders, which keep only lower-case letters and digits.
	namePrefix = "masked"
	stemUser   = namePrefix + "user"
	stemWord   = namePrefix + "word"
	stemHost   = namePrefix + "host"
	stemPath   = namePrefix + "path"
	// A number stays a number, so that JSON stays valid and keeps its types.
	stemNumber = "999000999"
)

var stems = []string{stemToken, stemSecret, stemPassword, stemKey, stemValue, stemEmail, stemUser, stemWord, stemHost, stemPath, stemNumber}

func isNameStem(stem string) bool { return strings.HasPrefix(stem, namePrefix) }

// placeholderLength returns the length of the placeholder that text starts with, or 0.
func placeholderLength(text string) int {
	if len(text) <= len(stemNumber) || (text[:3] != "999" && (lowerByte(text[0]) != 'm' || !strings.EqualFold(text[:len(namePrefix)], namePrefix))) {
		return 0
	}
	for _, stem := range stems {
		if strings.HasPrefix(text, stem) || (isNameStem(stem) && text[0] != '9' && strings.HasPrefix(text[len(namePrefix):], stem[len(namePrefix):])) {
			if end := skip(text, len(stem), digit); end > len(stem) {
				return end
			}
		}
	}
	return 0
}

func hasPlaceholder(text string) bool {
	for i := range len(text) {
		if placeholderLength(text[i:]) > 0 {
			return true
		}
	}
	return false
}

// placeholders hands out those that the case does not hold yet.
type placeholders struct {
	taken map[string]bool
	last  map[string]int
	// homes has the placeholder of each home folder name in lower case.
	homes map[string]string
	// spellings lists how each name was written, by its placeholder.
	spellings map[string][]string
	// stems has another stem for each that a rule would match.
	stems map[string]string
}

func newPlaceholders(fields []*field, relied *reliance) placeholders {
	p := placeholders{map[string]bool{}, map[string]int{}, map[string]string{}, map[string][]string{}, map[string]string{}}
	interchangeable := []string{stemValue, stemSecret, stemToken, stemKey, stemPassword}
	if free := slices.IndexFunc(interchangeable, func(stem string) bool { return !relied.wouldMatch(stem) }); free >= 0 {
		for _, stem := range interchangeable {
			if relied.wouldMatch(stem) {
				p.stems[stem] = interchangeable[free]
			}
		}
	}
	for _, f := range fields {
		for _, start := range []string{"MASKED_", "masked", stemNumber} {
			for text := f.text; ; {
				i := strings.Index(text, start)
				if i < 0 {
					break
				}
				length := placeholderLength(text[i:])
				p.taken[text[i:i+length]] = true
				text = text[i+max(length, 1):]
			}
		}
	}
	return p
}

func (p placeholders) next(s *secret) string {
	stem := cmp.Or(p.stems[s.kind.stem], s.kind.stem)
	if isNumber(s.text) {
		stem = stemNumber
	}
	if name := p.homes[lowerASCII(s.text)]; name != "" && s.kind == kindHome {
		return name
	}
	for {
		p.last[stem]++
		name := stem + strconv.Itoa(p.last[stem])
		if stem == stemNumber {
			name = fmt.Sprintf("%s%03d", stem, p.last[stem])
		}
		if !p.taken[name] {
			if s.kind == kindHome {
				p.homes[lowerASCII(s.text)] = name
			}
			return name
		}
	}
}

// spell gives each way of capitalising a name its own way of capitalising the placeholder. So two
// spellings stay equal where case is ignored, as in a host, and stay apart where it is not, as in a command.
func (p placeholders) spell(placeholder, written string) string {
	known := p.spellings[placeholder]
	variant := slices.Index(known, written)
	if variant < 0 {
		// One that differs by more than case, as by an escape, counts as the first.
		if (len(known) > 0 && !strings.EqualFold(known[0], written)) || len(known) == 1<<len(namePrefix) {
			return placeholder
		}
		variant = len(known)
		p.spellings[placeholder] = append(known, written)
	}
	spelled := []byte(placeholder)
	for i := range len(namePrefix) {
		if variant>>i&1 == 1 {
			spelled[i] = upperByte(spelled[i])
		}
	}
	return string(spelled)
}
