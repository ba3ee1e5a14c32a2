package rules

import "strings"

// Glob reports whether text matches a pattern in which `*` stands for any text.
func Glob(pattern, text string) bool { return matchPieces(strings.Split(pattern, "*"), text) }

// matchPieces matches the literal pieces between wildcards. Taking each at its first
// occurrence is enough, so any number of stars costs one pass.
func matchPieces(pieces []string, text string) bool {
	if len(pieces) == 1 {
		return text == pieces[0]
	}
	text, found := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if found {
			_, text, found = strings.Cut(text, piece)
		}
	}
	return found && strings.HasSuffix(text, pieces[len(pieces)-1])
}
