package mask

import (
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// These are the numbers that identify a customer, and that their form gives away.

var (
	cardNumber           = lazy.Regexp(`^(?:[3-6]\d{14,15}|[3-6]\d{3}(?:[ -]\d{4}){3}|3\d{3}[ -]\d{6}[ -]\d{5})\b`)
	socialSecurityNumber = lazy.Regexp(`^\d{3}-\d{2}-\d{4}$`)
	phoneNumber          = lazy.Regexp(`^[1-9]\d{9,14}$`)
)

// personalNumber looks at the word text[start:end], which starts with a digit.
func (l *layer) personalNumber(start, end int) {
	word, before := l.text[start:end], at(l.text, start-1)
	if before == '.' {
		return
	}
	// A plus after a word is a sum, and one that starts a line is the margin of a diff.
	startsPhoneNumber := before == '+' && !is(at(l.text, start-2), wordChar|lineBreak)
	card := cardNumber().FindString(l.text[start:])
	switch {
	case startsPhoneNumber && phoneNumber().MatchString(word):
		l.add(start, end, kindPhone)
	case socialSecurityNumber().MatchString(word):
		l.add(start, end, kindSocialSecurity)
	case len(card) >= len(word) && hasLuhnCheckDigit(card):
		l.add(start, start+len(card), kindCard)
	}
}

// hasLuhnCheckDigit tells a card's number from nine in ten other numbers of its length.
func hasLuhnCheckDigit(number string) bool {
	digits := strings.NewReplacer(" ", "", "-", "").Replace(number)
	sum := 0
	for i := range len(digits) {
		value := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			value *= 2
		}
		sum += value/10 + value%10
	}
	return sum%10 == 0
}
