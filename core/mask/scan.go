package mask

import "strings"

// A scanner finds the secrets that their shape or their surroundings give away.
type scanner struct {
	collector
	known *registry
	names map[string]name
	rules map[string]bool // What stands in the brackets of each permission rule.
	inKey bool            // The last string was part of a private key.
}

func newScanner(known *registry) *scanner {
	return &scanner{known: known, names: map[string]name{}, rules: map[string]bool{}}
}

func (s *scanner) find(text string, outer setting) []hit {
	s.hits, s.inKey = nil, false
	s.scan(text, outer)
	return s.hits
}

// A setting is what a layer inherits from the one around it.
type setting struct {
	inRule          bool // In a permission rule, where * is a wildcard.
	endpoint        bool // A URL here is that of a server, and its path may hold a key.
	isCommand       bool // The text is a command, or an argument of one.
	hasMargins      bool // The text has been read without its margins, which would spoil keys and guesses.
	inInput         bool // It is a member of the input of a call.
	inNamingCommand bool // It is an argument of one of the [namingPrograms].
	isPublic        bool // Its key says that it is an identifier, a checksum or the like.
}

// A layer is the state of the scan of one decoded text.
type layer struct {
	*scanner
	setting
	text string
	// hasSecretKind is nil until it is first asked for.
	hasSecretKind *bool
	nesting
	// How far the text has been read ahead. These keep the scan linear.
	tokenEnd, valueEnd, urlEnd, encodedEnd             int
	commandEnd, echoEnd, guessEnd, base64End, tableEnd int
	// commandLineEnd is the end of the last command that stands in this text as a plain value of YAML.
	commandLineEnd int
	// publicEnd is the end of the last certificate or public key.
	publicEnd int
	// wordsFrom is where the text after the last string, escape or line break starts.
	wordsFrom int
	// authorityEnd is the end of the last URL's user and host, which are no e-mail address.
	authorityEnd int
}

func (l *layer) add(start, end int, k *kind) {
	l.hits = append(l.hits, hit{start: start, end: end, secret: l.known.add(l.text[start:end], k)})
}

func (l *layer) isCommandAt(i int) bool { return l.isCommand || l.inRule || i < l.commandLineEnd }

// scan reads a tool's output as the file or the text that it shows.
func (s *scanner) scan(text string, outer setting) {
	if !hasControls(text) {
		s.scanListing(text, outer)
		return
	}
	s.within(text, region{end: len(text), encoding: controls}, func(plain string) { s.scanListing(plain, outer) })
}

func (s *scanner) scanListing(text string, outer setting) {
	scanWithout := func(margins encoding) {
		s.within(text, region{end: len(text), encoding: margins}, func(file string) { s.scanPlain(file, outer) })
	}
	if startsWithMargin(text, lineNumberLength) {
		scanWithout(lineNumbers)
		return
	}
	// These margins are a guess and may hold a secret themselves, so the text is read with them too.
	if isDiff(text) {
		scanWithout(diffMargins)
		outer.hasMargins = true
	} else if startsWithMargin(text, grepMarginLength) {
		scanWithout(grepMargins)
		outer.hasMargins = true
	}
	s.scanPlain(text, outer)
}

func (s *scanner) scanPlain(text string, outer setting) {
	l := layer{scanner: s, setting: outer, text: text}
	if s.inKey {
		l.keyLine()
	}
	l.table(0)
	l.guessWhole()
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
		if ruleTools[word] {
			l.noteRule(start, end)
		}
		if word == "login" || strings.HasSuffix(word, "BasicAuth") {
			l.userAndPassword(end)
		}
	case next == '=' && word == "auth" && at(l.text, end+1) == '(':
		l.userAndPassword(end + 1)
	case next == '/' || next == '\\':
		if word == "home" || word == "Users" || (word == "users" && at(l.text, start-2) == ':') {
			l.home(start, end)
		}
	case next == '>' && at(l.text, start-1) == '<':
		l.element(word, end)
	case next == ' ' && at(l.text, start-1) == '.':
		l.fallback(word, end)
	case next == ':' && strings.HasPrefix(l.text[end:], "://"):
		l.url(end + len("://"))
		return
	case next == ':' && at(l.text, start-1) == ':' && len(word) >= 4 && all(word, digit):
		l.pgpass(end)
	}
	if len(word) >= 4 && is(word[0], digit) {
		l.personalNumber(start, end)
	}
	hasArguments := is(next, blank) || (next == '.' && strings.HasPrefix(l.text[end:], ".exe "))
	if hasArguments && start >= l.urlEnd && isProgram(word) {
		l.command(start)
	}
	if word[0] == '-' || (len(word) > 3 && word[1] == '-') {
		l.projectFolder(start, end)
		if strings.HasSuffix(word, pemDashes+"BEGIN") && !l.hasMargins {
			l.privateKey(end)
		}
	}
	if !l.pair(region{start, end, end, verbatim}, start) && (is(next, blank) || (next == ',' && word[0] == '-')) {
		l.argument(word, end)
	}
	l.guess(start, end)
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
		l.table(i + 1)
	case '$': // A command within a command.
		if length := referenceLength(text, i); at(text, i+1) == '(' && length > 0 && l.depth < maxLayers {
			l.descend(region{start: i + 2, end: i + length - 1}, l.setting)
			return i + length
		}
	case '<':
		if at(text, i+1) == '<' {
			l.hereText(i)
		}
	case '*':
		if at(text, i-1) == ':' && at(text, i+1) == ':' {
			l.pgpass(i + 1)
		}
	case '^':
		if length := speltColourLength(text[i:]); length > 0 {
			return i + length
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
	if length := speltColourLength(l.text[i:]); length > 0 {
		l.wordsFrom = i + length
		return i + length
	}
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
	isArgument := l.top().holds == holdsArguments
	inner := setting{
		inRule:          l.inRule,
		endpoint:        (quote == l.endpointAt && quote > 0) || isArgument,
		isCommand:       l.isCommandAt(quote) || isArgument || (quote == l.commandAt && quote > 0),
		inInput:         l.top().holds == holdsInput,
		inNamingCommand: l.isCommandAt(quote) && l.isAboutNames(quote),
	}
	if !l.pair(q, quote) {
		l.item(q, quote)
	}
	if content := l.text[q.start:q.end]; len(content) >= shortestGuess && skip(content, 0, wordChar|base64Mark) >= shortestGuess {
		inner.isPublic = l.namesPublicValue(wordBefore(l.text, quote)) && !hasAny(content, blank)
	}
	l.descend(q, inner)
	l.wordsFrom = q.next
}

func (l *layer) descend(r region, inner setting) {
	if (r.end-r.start > 4 && l.depth < maxLayers) || l.inKey {
		s := l.scanner
		s.within(l.text, r, func(text string) { s.scan(text, inner) })
	}
}
