package mask

import (
	"fmt"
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
	stemUser = "maskeduser"
	stemWord = "maskedword"
	// A number stays a number, so that JSON stays valid and keeps its types.
	stemNumber = "999000999"
)

var stems = []string{stemToken, stemSecret, stemPassword, stemKey, stemValue, stemEmail, stemUser, stemWord, stemNumber}

// placeholderLength returns the length of the placeholder that text starts with, or 0.
func placeholderLength(text string) int {
	if len(text) <= len(stemNumber) || text[:3] != "MAS" && text[:3] != "mas" && text[:3] != "999" {
		return 0
	}
	for _, stem := range stems {
		if strings.HasPrefix(text, stem) {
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
}

func newPlaceholders(fields []*field) placeholders {
	p := placeholders{map[string]bool{}, map[string]int{}}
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
	stem := s.kind.stem
	if isNumber(s.text) {
		stem = stemNumber
	}
	for {
		p.last[stem]++
		name := stem + strconv.Itoa(p.last[stem])
		if stem == stemNumber {
			name = fmt.Sprintf("%s%03d", stem, p.last[stem])
		}
		if !p.taken[name] {
			return name
		}
	}
}
