package shellquote

import "strings"

// Token is a word of a command line without its quotes, or one character of an operator.
type Token struct {
	Text string
	// Start and End are its bytes in the line.
	Start, End int
	// IsOperator tells `|`, `&`, `;`, a parenthesis, a redirect or a line break.
	IsOperator bool
	// IsGlob says that it has a `*` or a `?` outside quotes.
	IsGlob bool
}

// Operators are the characters that end a word without being part of it.
const Operators = "|&;()<>\n"

// Split cuts a command line into tokens, and leaves out comments. It expands nothing.
// unclosed is the offset of a quote that is never closed, or -1.
func Split(line string) (tokens []Token, unclosed int) {
	for at := 0; at < len(line); {
		rest := line[at:]
		switch {
		case continuation(rest) > 0:
			at += continuation(rest)
		case strings.ContainsRune(" \t\r", rune(rest[0])):
			at++
		case rest[0] == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			at += len(comment)
		case strings.ContainsRune(Operators, rune(rest[0])):
			tokens = append(tokens, Token{Text: rest[:1], Start: at, End: at + 1, IsOperator: true})
			at++
		default:
			word, unclosed := readWord(line, at)
			tokens = append(tokens, word)
			if unclosed >= 0 {
				return tokens, unclosed
			}
			at = word.End
		}
	}
	return tokens, -1
}

// continuation measures a backslash and a line break at the start of a text.
func continuation(text string) int {
	for _, form := range []string{"\\\n", "\\\r\n"} {
		if strings.HasPrefix(text, form) {
			return len(form)
		}
	}
	return 0
}

func readWord(line string, start int) (word Token, unclosed int) {
	var text strings.Builder
	var quote byte
	unclosed = -1
	at := start
	for ; at < len(line); at++ {
		c := line[at]
		if quote == 0 && strings.ContainsRune(" \t\r"+Operators, rune(c)) {
			break
		}
		mayEscape := c == '\\' && at+1 < len(line)
		escapesInQuotes := mayEscape && quote == '"' && strings.ContainsRune("\"\\$`", rune(line[at+1]))
		isEscape := (mayEscape && quote == 0) || escapesInQuotes
		switch {
		case quote != '\'' && continuation(line[at:]) > 0:
			at += continuation(line[at:]) - 1
		case isEscape:
			at++
			text.WriteByte(line[at])
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			unclosed = at
		case quote != 0 && c == quote:
			quote = 0
			unclosed = -1
		default:
			word.IsGlob = word.IsGlob || (quote == 0 && (c == '*' || c == '?'))
			text.WriteByte(c)
		}
	}
	word.Text = text.String()
	word.Start = start
	word.End = at
	return word, unclosed
}
