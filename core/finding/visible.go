package finding

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Visible spells out every character that could hide text, reorder it or drive a
// terminal, as in `\u202e`. Line breaks and tabs become `\n`, `\r` and `\t`.
func Visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[i])
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case !isHidden(r):
			out.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
		i += size
	}
	return out.String()
}

func isHidden(r rune) bool {
	const emojiStyle = '\ufe0f' // The one variation selector in everyday text. The others can smuggle bytes.
	return !unicode.IsPrint(r) ||
		(r >= utf8.RuneSelf && r != emojiStyle && unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector))
}

// VisibleJSON writes the hidden characters of a JSON text as escapes, which changes no value.
func VisibleJSON(text string) string {
	var out strings.Builder
	done := 0
	for i, r := range text {
		// Control characters below DEL are white space here, or escaped already.
		if r <= '~' || !isHidden(r) {
			continue
		}
		out.WriteString(text[done:i])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
		done = i + utf8.RuneLen(r)
	}
	return out.String() + text[done:]
}
