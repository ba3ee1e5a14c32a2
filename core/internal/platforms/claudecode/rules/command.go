package rules

import "strings"

// CommandPattern is the specifier of a Bash rule.
type CommandPattern struct {
	// Pieces are the literal texts around the wildcards. An exact rule has one.
	Pieces []string
	// Bare is what matches as well, with no argument: `go` for `go *`. It may be "".
	Bare string
	// Collapsed are the pieces with each `/**/` standing for no folder, which match as well. They may be nil.
	Collapsed []string
}

// ParseCommand reads the specifier of a Bash rule.
func ParseCommand(specifier string) CommandPattern {
	if prefix, isPrefix := strings.CutSuffix(specifier, ":*"); isPrefix && prefix != "" {
		// Before `:*`, a star is only a character.
		prefix = squeeze(prefix)
		return CommandPattern{Pieces: []string{prefix + " ", ""}, Bare: prefix}
	}
	pieces := splitAtStars(squeeze(strings.TrimSpace(specifier)))
	if len(pieces) == 1 {
		return CommandPattern{Pieces: []string{specifier}}
	}
	pattern := CommandPattern{Pieces: pieces}
	if strings.Contains(specifier, "/**/") {
		pattern.Collapsed = splitAtStars(squeeze(strings.TrimSpace(strings.ReplaceAll(specifier, "/**/", "/"))))
	}
	if bare, hasSpace := strings.CutSuffix(pieces[0], " "); hasSpace && len(pieces) == 2 && pieces[1] == "" {
		pattern.Bare = bare
	}
	return pattern
}

func splitAtStars(pattern string) []string {
	var pieces []string
	var piece strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern) && (pattern[i+1] == '*' || pattern[i+1] == '\\'):
			i++
			piece.WriteByte(pattern[i])
		case c == '*':
			pieces = append(pieces, piece.String())
			piece.Reset()
		default:
			piece.WriteByte(c)
		}
	}
	return append(pieces, piece.String())
}

// squeeze turns each run of spaces and tabs into one space.
func squeeze(text string) string {
	text = strings.ReplaceAll(text, "\t", " ")
	for strings.Contains(text, "  ") {
		text = strings.ReplaceAll(text, "  ", " ")
	}
	return text
}

// IsExact reports whether the pattern has no wildcard.
func (p CommandPattern) IsExact() bool { return len(p.Pieces) == 1 }

// Matches reports whether one spelling of a command fits the pattern.
func (p CommandPattern) Matches(command string) bool { return p.matches(command, squeeze(command)) }

// matches takes the command also with its spaces squeezed, as wildcards see it.
func (p CommandPattern) matches(command, squeezed string) bool {
	if p.IsExact() {
		return command == p.Pieces[0]
	}
	if p.Bare != "" && squeezed == p.Bare {
		return true
	}
	return matchPieces(p.Pieces, squeezed) || (p.Collapsed != nil && matchPieces(p.Collapsed, squeezed))
}

// firstWord is the word that every matching command starts with, or "" if there is none.
func (p CommandPattern) firstWord() string {
	if word := firstWord(p.Pieces[0]); p.IsExact() || word != p.Pieces[0] {
		return word
	}
	return ""
}

func firstWord(command string) string {
	if end := strings.IndexAny(command, " \t"); end >= 0 {
		return command[:end]
	}
	return command
}
