package mask

import "strings"

// A notation says where a value without quotes ends.
type notation uint8

const (
	asShell notation = iota
	asQuery
	asYAML  // To the end of the line.
	asCode  // One word that is no expression.
	asProse // One word that is not an ordinary one.
)

// valueAt masks the value that starts at i, quoted or not.
func (l *layer) valueAt(i int, r role, how notation) {
	l.read(i, how, func(inner *layer, start, end int) { inner.value(start, end, r) })
}

// entryAt masks the value in the `NAME=value` or `Name: value` that starts at i.
func (l *layer) entryAt(i int, around role, how notation) {
	l.read(i, how, func(inner *layer, start, end int) { inner.entry(start, end, around) })
}

func (l *layer) entry(start, end int, around role) {
	text := l.text[:end]
	sign := skip(text, start, wordChar)
	if sign == start || !isOneOf(at(text, sign), ":=") {
		return
	}
	r := around
	if n := l.nameOf(text[start:sign]); n.role >= roleSecret {
		r = n.role
	} else if n.isSetting {
		r = roleKeyLike
	}
	if value := skip(text, sign+1, blank); opensQuote(at(text, value)) {
		l.valueAt(value, r, asShell)
	} else {
		l.value(value, end, r)
	}
}

// read calls use with the decoded text of the value that starts at i.
func (l *layer) read(i int, how notation, use func(inner *layer, start, end int)) {
	// A value may start within the last one, but rereading a long one would take quadratic time.
	const longestReread = 256
	if i >= len(l.text) || (l.valueEnd-i > longestReread && how != asYAML) || l.valueEnd-i > 4*longestReread {
		return
	}
	if how == asYAML && isOneOf(l.text[i], "&!") { // An anchor or a tag.
		if next := skip(l.text, until(l.text, i, ""), blank); next < lineEnd(l.text, i) {
			i = next
		}
	}
	if how != asYAML {
		i += quotePrefix(l.text[i:])
	}
	q, isQuoted := quoted(l.text, i)
	if l.text[i] == '`' && (how == asCode || how == asProse) {
		end := until(l.text, i+1, "`\"'\\")
		q, isQuoted = region{i + 1, end, end + 1, verbatim}, at(l.text, end) == '`'
	}
	switch {
	case !isQuoted:
		q = region{start: i, end: l.bareEnd(i, how)}
	case q.next == q.end && (how == asQuery || is(at(l.text, q.start), blank)): // The quote closes something.
		return
	case how == asShell && l.joinsMore(q):
		q = region{start: i, end: shellWordEnd(l.text, i)}
	}
	l.decoded(q, use)
}

// joinsMore reports whether a shell word goes on after a quoted part, as `'a'b` does.
func (l *layer) joinsMore(q region) bool {
	rest := l.text[q.next:]
	wordGoesOn := is(at(rest, 0), alnum) || strings.HasPrefix(rest, `\''`) || strings.HasPrefix(rest, `"'"`)
	return l.top().bracket == 0 && q.next > q.end && wordGoesOn
}

// decoded calls use with the decoded text of a region.
func (l *layer) decoded(q region, use func(inner *layer, start, end int)) {
	inner := layer{scanner: l.scanner, setting: l.setting}
	l.within(l.text, q, func(text string) {
		inner.text = text
		use(&inner, 0, len(text))
	})
}

// quotePrefix measures what stands before the last opening quote in $'…', b"…" or """…""".
func quotePrefix(text string) int {
	switch {
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		return 2
	case isOneOf(text[0], "$brf") && isOneOf(at(text, 1), `"'`) && is(at(text, 2), alnum):
		return 1
	}
	return 0
}

// bareEnd returns the end of the unquoted value at i, and i if it is code rather than a value.
func (l *layer) bareEnd(i int, how notation) int {
	text := l.text
	inFlow := l.top().bracket != 0
	var end int
	switch {
	case inFlow && isOneOf(text[i], "{[") && at(text, skipBack(text, i, space)-1) == ',' && referenceLength(text, i) == 0:
		return i // The next item of a list is an object or a list.
	case how == asYAML:
		end = yamlEnd(text, i, inFlow)
	case how == asQuery:
		end = wordEnd(text, i, "\"'`&#<>)\\,;|]")
	case inFlow || how != asShell:
		end = wordEnd(text, i, "\"'`;&|<>)\\,]}")
	default:
		end = wordEnd(text, i, "\"'`;&|<>)\\")
	}
	l.valueEnd = max(l.valueEnd, end)
	if l.inRule && how == asYAML {
		end = i + len(strings.TrimSuffix(text[i:end], ")"))
	}
	if how != asYAML {
		end = i + len(strings.TrimRight(text[i:end], ".,:"))
	}
	value := text[i:end]
	switch {
	case how == asYAML && (isOneOf(text[i], "*#") || (strings.HasSuffix(value, ";") && !strings.Contains(value, "="))),
		how != asQuery && isExpression(value, how),
		how == asProse && all(value, letter) && !looksRandom(value) && lineEnd(text[:min(len(text), end+1)], end) != end,
		(inFlow || how == asShell) && !l.inRule && isOneOf(at(text, skip(text, end, blank)), ",)}") && isVariable(value):
		return i
	}
	return end
}

// wordEnd is [until], but takes references such as $(cat file) and escaped characters whole.
func wordEnd(text string, i int, stops string) int {
	start := i
	for i < len(text) {
		b := text[i]
		switch {
		case is(b, wordChar):
			i++
		case b == '\\' && isOneOf(at(text, i+1), " !$&#()*;<>?|"):
			i += 2
		case referenceLength(text, i) > 0:
			i += referenceLength(text, i)
		case b == '\'' && is(at(text, i-1), alnum) && is(at(text, i+1), alnum): // An apostrophe, or the start of a quoted part.
			i = max(i, closingQuote(text[:until(text, i, `"`)], i)) + 1
		case isOneOf(b, ";&|<>)#") && i > start && continuesValue(text, i):
			i++
		case is(b, space) || isOneOf(b, stops):
			return i
		default:
			i++
		}
	}
	return i
}

// lineValueEnd returns the end of the line if all of it from i on is a value, as in a .env or INI file,
// where a password needs no quotes around its blanks. It returns i if the line is rather a command or code.
func lineValueEnd(text string, i int) int {
	const longest, mostWords = 200, 24
	end := lineEnd(text[:min(len(text), i+longest)], i)
	value, _, _ := strings.Cut(text[i:end], " #")
	words := strings.Fields(value)
	if end-i == longest || len(words) < 2 || len(words) > mostWords || isCommandName(words[1]) || isExpression(words[0], asCode) {
		return i
	}
	for _, word := range words {
		if strings.ContainsAny(word, "=/\"'`;|()[]{}<>\\") || !is(word[0], alnum|nonASCII) || codeWords[word] {
			return i
		}
	}
	return i + len(strings.TrimRight(value, " \t"))
}

var codeWords = setOf("await new if else or not as")

// yamlEnd returns the end of a plain scalar or of a header's value.
func yamlEnd(text string, i int, inFlow bool) int {
	start := i
	for i < len(text) && !is(text[i], lineBreak) {
		b := text[i]
		if length := referenceLength(text, i); length > 0 {
			i += length
			continue
		}
		closesQuote := isOneOf(b, "\"'`") && !is(at(text, i+1), alnum) && at(text, i-1) != '=' && !strings.Contains(text[max(start, i-200):i], "="+text[i:i+1])
		endsItem := inFlow && isOneOf(b, ",]}")
		startsComment := b == '#' && is(at(text, i-1), blank)
		isEscapedEnd := b == '\\' && isOneOf(at(text, i+1), `nr"`)
		if closesQuote || endsItem || startsComment || isEscapedEnd {
			break
		}
		i++
	}
	return max(start, skipBack(text, i, blank))
}

// isExpression reports whether a value is source code, such as getToken() or config.token.
func isExpression(value string, how notation) bool {
	end := skip(value, 0, wordChar|dot)
	switch {
	case end == 0 || !is(value[0], letter|joiner) || looksRandom(value[:end]):
		return false
	case isOneOf(at(value, end), "(["):
		return !hasAny(value[:end], digit) && (how != asShell || end+1 == len(value) || strings.Contains(value[:end], "."))
	case end < len(value):
		return false
	}
	first, _, isDotted := strings.Cut(value, ".")
	if isDotted && codeObjects[first] {
		return true
	}
	if how != asCode || hasAny(value, digit) {
		return false
	}
	return isDotted || isVariable(value) || all(value, upper|joiner)
}

// isVariable reports whether a word reads as the name of a secret, as in login(api_key=api_key).
func isVariable(word string) bool {
	if !all(word, letter|joiner) || strings.Contains(word, "-") {
		return false
	}
	return len(word) == 1 || (len(word) < 20 && classify(word).role != roleNone)
}

var codeObjects = setOf("process os self this config settings env args options opts props params req request var local secrets data user")
