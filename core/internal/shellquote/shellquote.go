// Package shellquote writes text into a command for a POSIX shell, and cuts such a command into its words.
package shellquote

import (
	"fmt"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// plain has no `=` or `%`, which some shells read specially at the start of a word.
const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,"

// Word returns text as one word that the shell does not expand. No word can hold a NUL.
func Word(text string) string {
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	var word strings.Builder
	for _, r := range text {
		switch character := string(r); {
		case r == '\'':
			word.WriteString(`'\''`)
		case words.FirstHidden(character) != "":
			word.WriteString(`'` + printed(character) + `'`)
		default:
			word.WriteString(character)
		}
	}
	return "'" + word.String() + "'"
}

// printed has the shell produce a hidden character, so that the command shows all that it holds.
// Not every shell knows `$'…'`.
func printed(character string) string {
	var octal strings.Builder
	for _, b := range []byte(character) {
		fmt.Fprintf(&octal, `\%03o`, b)
	}
	return `"$(printf '` + octal.String() + `')"`
}
