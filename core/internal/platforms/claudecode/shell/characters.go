package shell

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

var (
	escapedSpace = lazy.Regexp(`\\[ \t]|[^ \t\n\\]\\\n`)
	zshExpansion = lazy.Regexp(`~\[|(^|[\s;&|])=[a-zA-Z_]|<\d*-\d*>`)
)

// textObstacle names an obstacle that Claude Code finds in the bare text, here-documents and comments included.
func textObstacle(line string) string {
	switch {
	case strings.ContainsFunc(line, isOddSpace):
		return "an unusual or invisible space"
	case strings.Contains(line, `\`) && escapedSpace().MatchString(line):
		return "a backslash before a space, or at the end of a word and its line"
	case strings.ContainsAny(line, "~=<") && zshExpansion().MatchString(line):
		return words.Code(strings.TrimLeft(zshExpansion().FindString(line), " \t\n;&|")) + ", which zsh would expand"
	case hasQuoteInBraces(line) && release.QuoteAfterBrace.Applies():
		return "a quote after an unquoted `{`"
	}
	return ""
}

func isOddSpace(r rune) bool {
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff')
}

// unquoted yields the offset of each character outside quotes and escapes, and of each opening quote.
func unquoted(line string) iter.Seq[int] {
	return func(yield func(int) bool) {
		var quote byte
		isComment := false // A quote in a comment opens nothing.
		for i := 0; i < len(line); i++ {
			switch c := line[i]; {
			case c == '\\' && quote != '\'':
				if !strings.HasPrefix(line[i+1:], "\n") {
					i++
				}
			case quote != 0:
				if c == quote {
					quote = 0
				}
			case !yield(i):
				return
			case c == '\n', c == '#' && (i == 0 || strings.IndexByte(" \t\n;&|", line[i-1]) >= 0):
				isComment = c == '#'
			case !isComment && (c == '\'' || c == '"'):
				quote = c
			}
		}
	}
}

func hasQuoteInBraces(line string) bool {
	isOpen := false
	for i := range unquoted(line) {
		switch line[i] {
		case '{', '}':
			isOpen = line[i] == '{'
		case '\'', '"':
			if isOpen {
				return true
			}
		}
	}
	return false
}

// firstExtraSyntax names the first thing outside quotes that a plain line does not have.
func firstExtraSyntax(line string) string {
	for i := range unquoted(line) {
		rest := line[i:]
		startsWord := i == 0 || strings.IndexByte(" \t;&|<>", line[i-1]) >= 0
		followsName := i > 0 && strings.IndexByte(alphanumerics, line[i-1]) >= 0 && release.TildeAfterName.Applies()
		switch c := line[i]; {
		case c == '\n':
			return "a line break"
		case c == '#' && startsWord:
			return "a comment"
		case c == ';' && strings.TrimSpace(rest) == ";":
			return "a final `;`"
		case strings.HasPrefix(rest, "<<<"):
			return "a here-string"
		case c == '=' && startsWord:
			return "a word that starts with `=`"
		case strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "|&"), strings.HasPrefix(rest, "&>"):
			return words.Code(rest[:2])
		case c == '~' && !followsName, strings.IndexByte(alphanumerics+" \t'\"-_./=:,@%+^*?#~;&|<>", c) < 0:
			r, _ := utf8.DecodeRuneInString(rest)
			return "an unquoted " + words.Code(string(r))
		}
	}
	return ""
}
