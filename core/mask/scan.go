package mask

import "strings"

// A scanner finds the secrets that their shape or their surroundings give away.
type scanner struct {
	collector
	known *registry
	names map[string]name
	inKey bool // The last string was part of a private key.
}

func newScanner(known *registry) *scanner {
	return &scanner{known: known, names: map[string]name{}}
}

func (s *scanner) find(text string) []hit {
	s.hits, s.inKey = nil, false
	s.scan(text, setting{})
	return s.hits
}

// A setting is what a layer inherits from the one around it.
type setting struct {
	inRule   bool // In a permission rule, where * is a wildcard.
	endpoint bool // A URL here is that of a server, and its path may hold a key.
}

// A layer is the state of the scan of one decoded text.
type layer struct {
	*scanner
	setting
	text    string
	program program // The command whose arguments these are.
	// hasSecretKind is nil until it is first asked for.
	hasSecretKind *bool
	nesting
	// How far the text has been read ahead. These keep the scan linear.
	tokenEnd, valueEnd, urlEnd, encodedEnd int
	// wordsFrom is where the text after the last string, escape or line break starts.
	wordsFrom int
	// authorityEnd is the end of the last URL's user and host, which are no e-mail address.
	authorityEnd int
}

func (l *layer) add(start, end int, k *kind) {
	l.hits = append(l.hits, hit{start, end, l.known.add(l.text[start:end], k)})
}

// scan reads a listing as the file that it shows, since line numbers would hide its indentation.
func (s *scanner) scan(text string, outer setting) {
	if !isNumbered(text) {
		s.scanPlain(text, outer)
		return
	}
	s.within(text, region{end: len(text), encoding: lineNumbers}, func(file string) { s.scanPlain(file, outer) })
}

func (s *scanner) scanPlain(text string, outer setting) {
	l := layer{scanner: s, setting: outer, text: text}
	if s.inKey {
		l.keyLine()
	}
	for i := 0; i < len(text); {
		switch b := text[i]; {
		case is(b, wordChar):
			end := skip(text, i, wordChar)
			l.word(i, end)
			i = end
		case b == ' ':
			i++
		default:
			i = l.mark(i)
		}
	}
}

// word looks at a run of letters, digits, - and _.
func (l *layer) word(start, end int) {
	word, next := l.text[start:end], at(l.text, end)
	if len(word) >= shortestToken || next == '.' {
		l.tokens(start, end)
	}
	switch {
	case next == '(':
		l.inRule = l.inRule || word == "Bash" || word == "PowerShell" || word == "WebFetch"
		if word == "login" || strings.HasSuffix(word, "BasicAuth") {
			l.userAndPassword(end)
		}
	case next == '=' && word == "auth" && at(l.text, end+1) == '(':
		l.userAndPassword(end + 1)
	case next == '/' || next == '\\':
		if word == "home" || word == "Users" || word == "users" && at(l.text, start-2) == ':' {
			l.home(start, end)
		}
	case next == '>' && at(l.text, start-1) == '<':
		l.element(word, end)
	case next == ' ' && at(l.text, start-1) == '.':
		l.fallback(word, end)
	case next == '.' && strings.HasPrefix(l.text[end:], ".exe "):
		l.program |= programOf(word)
	case next == ':' && strings.HasPrefix(l.text[end:], "://"):
		l.url(end + len("://"))
		return
	}
	if word[0] == '-' || len(word) > 3 && word[1] == '-' {
		l.projectFolder(start, end)
		if strings.HasSuffix(word, pemDashes+"BEGIN") {
			l.privateKey(end)
		}
	}
	if !l.pair(region{start, end, end, verbatim}, start) && (is(next, blank) || next == ',' && word[0] == '-') {
		l.argument(word, end)
	}
	if word[0] == '-' {
		l.attachedArgument(start, end)
	}
}

// mark looks at a byte that is no part of a word, and returns where to go on.
func (l *layer) mark(i int) int {
	text := l.text
	switch b := text[i]; b {
	case '{', '[':
		l.open(i)
	case '}', ']':
		l.close()
	case '\n', '\r':
		l.newLine(i + 1)
	case ';', '|':
		l.program = programOther
	case '&':
		if at(text, i+1) == '&' {
			l.program = programOther
		}
	case '$': // The pipe in $(cat a | head) does not end the command around it.
		if length := referenceLength(text, i); at(text, i+1) == '(' && length > 0 && l.depth < maxLayers {
			l.descend(region{start: i + 2, end: i + length - 1}, l.setting)
			return i + length
		}
	case '<':
		if strings.HasPrefix(text[i:], "<<<") && readsPassword(text[max(0, i-pipeReach):i]) {
			l.valueAt(skip(text, i+len("<<<"), blank), rolePassword, asShell)
		}
	case '@':
		l.email(i)
	case '%':
		if i >= l.encodedEnd && isPercentEscape(text, i) {
			const unreserved = wordChar | dot | percent | plus
			l.encodedEnd = skip(text, i, unreserved)
			l.descend(region{start: skipBack(text, i, unreserved), end: l.encodedEnd, encoding: percents}, setting{})
		}
		if isPercentEscape(text, i) {
			l.wordsFrom = i + 3
			return i + 3
		}
	case '\\':
		return l.escape(i)
	default:
		if opensQuote(b) && !is(at(text, i-1), alnum) && l.depth < maxLayers {
			if q, ok := quoted(text, i); ok {
				l.string(q, i)
				return q.next
			}
		}
	}
	return i + 1
}

// escape handles a backslash outside quotes, as in a piece cut from the middle of a JSON string.
func (l *layer) escape(i int) int {
	switch next := at(l.text, i+1); {
	case next == '"' && l.depth < maxLayers:
		rest := doubleQuoted(l.text, i)
		rest.start = l.wordsFrom
		l.descend(rest, l.setting)
		l.wordsFrom = rest.next
		return rest.next
	case isOneOf(next, "nrt\\"):
		l.wordsFrom = i + 2
		return i + 2
	}
	return i + 1
}

// string looks at a quoted string, as a key or an argument and as a text of its own.
func (l *layer) string(q region, quote int) {
	inner := setting{inRule: l.inRule, endpoint: quote == l.endpointAt && quote > 0 || l.top().holds == holdsArguments}
	if !l.pair(q, quote) {
		l.item(q, quote)
	}
	l.descend(q, inner)
	l.wordsFrom = q.next
}

func (l *layer) descend(r region, inner setting) {
	if r.end-r.start > 4 && l.depth < maxLayers || l.inKey {
		s := l.scanner
		s.within(l.text, r, func(text string) { s.scan(text, inner) })
	}
}
