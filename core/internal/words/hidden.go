package words

import (
	"strings"
	"unicode"

	"github.com/permlens/permlens/core/finding"
)

// FirstHidden returns the first character that shows nothing, passes for a space, reorders text or
// drives a terminal, or "". Tabs and line feeds are not among them.
func FirstHidden(text string) string {
	for _, r := range text {
		if isHidden(r) {
			return string(r)
		}
	}
	return ""
}

// HiddenWarning warns of a hidden character in a call's command, path or address, or is "".
func HiddenWarning(subject string) string {
	character := FirstHidden(strings.ReplaceAll(subject, "\r\n", "\n"))
	if character == "" {
		return ""
	}
	return "This call holds " + Code(character) + ", which does not show as itself. Elsewhere the call may look like another."
}

// WithoutHidden returns text as it looks: an odd space becomes a plain one, and other hidden characters go.
func WithoutHidden(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !isHidden(r):
			return r
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return -1
	}, text)
}

func isHidden(r rune) bool {
	if r <= '~' {
		return r < ' ' && r != '\t' && r != '\n'
	}
	return finding.Visible(string(r)) != string(r)
}
