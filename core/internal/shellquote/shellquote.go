// Package shellquote writes text into a command for a POSIX shell.
package shellquote

import "strings"

// plain has no `=` or `%`, which some shells read specially at the start of a word.
const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,"

// Word returns text as one word that the shell does not expand. No word can hold a NUL.
func Word(text string) string {
	if text != "" && strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
