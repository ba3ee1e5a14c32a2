package mask

import "strings"

// An argument is a word of a command or an item of a list, without the quotes around it.
// Its text is as written, so that offsets into it are offsets into the layer.
type argument struct {
	text     string
	start    int
	encoding encoding
}

// from returns the part of an argument from an offset on. Quotes around just that part are left out, as in -p'…'.
func (a argument) from(offset int) argument {
	rest := argument{a.text[offset:], a.start + offset, a.encoding}
	if a.encoding == verbatim {
		return unquoted(rest)
	}
	return rest
}

func (a argument) upTo(offset int) argument { return argument{a.text[:offset], a.start, a.encoding} }

func (a argument) isFlag() bool { return len(a.text) > 1 && a.text[0] == '-' }

// unquoted takes the quotes off a word that is one quoted string.
func unquoted(word argument) argument {
	text := word.text
	if len(text) < 2 {
		return word
	}
	if len(text) >= 4 && strings.HasPrefix(text, `\"`) && strings.HasSuffix(text, `\"`) {
		return argument{text[2 : len(text)-2], word.start + 2, backslashes}
	}
	if q, ok := quoted(text, quotePrefix(text)); ok && q.next == len(text) {
		return argument{text[q.start:q.end], word.start + q.start, q.encoding}
	}
	return word
}

// mostArguments bounds the work on one command.
const mostArguments = 100

// shellWords splits the simple command at i into its words, and returns where it ends.
// The shell's own parser is of no use here, as the text may be a rule, prose or a cut-off line.
func (l *layer) shellWords(i int) (words []argument, end int) {
	text := l.text
	for len(words) < mostArguments {
		i = skip(text, i, blank)
		if at(text, i) == '\\' && is(at(text, i+1), lineBreak) {
			i = skip(text, i+1, space)
		}
		wordEnd := shellWordEnd(text, i)
		isRedirection := isOneOf(at(text, wordEnd), "<>") && all(text[i:wordEnd], digit)
		if wordEnd == i || isRedirection || text[i] == '#' {
			break
		}
		word := text[i:wordEnd]
		if l.inRule {
			word = strings.TrimSuffix(word, ":*")
		}
		words = append(words, unquoted(argument{text: word, start: i}))
		i = wordEnd
	}
	return words, i
}

// shellWordEnd returns the end of the word at start, which may join quoted and unquoted parts.
func shellWordEnd(text string, start int) int {
	i := start
	for i < len(text) {
		b := text[i]
		switch {
		case is(b, wordChar):
			i++
		case is(b, space):
			return i
		case b == '\\':
			if i+1 == len(text) || is(text[i+1], lineBreak) {
				return i
			}
			i += escapeLength(text[i:])
		case b == '"' || b == '\'':
			end := closingQuote(text, i)
			if end < 0 && !is(at(text, i+1), alnum) {
				return i
			}
			i = max(end, i) + 1
		case referenceLength(text, i) > 0:
			i += referenceLength(text, i)
		case isOneOf(b, ";&|<>)`") && (i == start || !continuesValue(text, i)):
			return i
		default:
			i++
		}
	}
	return i
}

// longestQuoted bounds the search for a closing quote.
const longestQuoted = 4096

// escapeLength measures the escape that text starts with. A string in escaped quotes counts as one.
func escapeLength(text string) int {
	if strings.HasPrefix(text, `\"`) {
		line := text[:lineEnd(text[:min(len(text), longestQuoted)], 0)]
		if end := strings.Index(line[2:], `\"`); end >= 0 {
			return end + 4
		}
	}
	return 2
}

// closingQuote returns the place of the partner of the quote at i in its line, or -1.
func closingQuote(text string, i int) int {
	for end := i + 1; end < min(len(text), i+longestQuoted) && !is(text[end], lineBreak); end++ {
		switch {
		case text[end] == text[i]:
			return end
		case text[end] == '\\' && text[i] == '"':
			end++
		}
	}
	return -1
}

// continuesValue reports whether the mark at i, which would end a value, is rather a part of a
// password that nobody quoted. It is, unless a command, a file or another NAME=value follows it.
func continuesValue(text string, i int) bool {
	const mostMarks = 3
	start := i + 1
	for start-i < mostMarks && isOneOf(at(text, start), "!#%*+?@^~()") {
		start++
	}
	end := skip(text, start, wordChar)
	word, next := text[start:end], at(text, end)
	switch {
	case word == "" || word[0] == '-' || isOneOf(next, "=/[") || isCommandName(word):
		return false
	case next == '.' && is(at(text, end+1), letter):
		return false
	case hasAny(word, digit|upper):
		return true
	}
	return isOneOf(text[i], "&)") || (text[i] == ';' && !is(next, blank))
}

// listItems returns the items of the list that starts at i, in JSON or in either style of YAML, and where it ends.
func (l *layer) listItems(i int) (items []argument, end int) {
	text := l.text
	isFlow := at(text, i) == '['
	for len(items) < mostArguments {
		next := skip(text, i, space)
		if (isFlow && !isOneOf(at(text, next), "[,")) || (!isFlow && !strings.HasPrefix(text[next:], "- ")) {
			break
		}
		start := skip(text, next+1, space)
		if start == len(text) || isOneOf(text[start], "[]{") {
			break
		}
		if q, ok := quoted(text, start); ok {
			items = append(items, argument{text[q.start:q.end], q.start, q.encoding})
			i = q.next
			continue
		}
		i = yamlEnd(text, start, isFlow)
		items = append(items, argument{text: text[start:i], start: start})
	}
	return items, i
}
