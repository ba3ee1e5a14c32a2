package mask

import (
	"strings"
	"unicode/utf8"
)

var (
	// What stands in for a secret that is not there.
	standIns = setOf(`true false null none nil undefined yes no on off string str int bool boolean number any
		required optional redacted hidden masked todo tbd bearer basic token await new`)
	harmlessValues = setOf(`auto default enable enabled disable disabled always never debug info warn warning error trace verbose
		silent development production staging test dev prod local localhost 127.0.0.1 0.0.0.0 utf-8 utf8 json text
		http https stdio sse gzip no-cache keep-alive close low medium high`)
	// What workflows and fetch() put under names such as id-token, secrets and credentials.
	accessLevels     = setOf("read write read-all write-all inherit include omit same-origin")
	schemes          = setOf("bearer basic token bot apikey api-key key digest negotiate ntlm oauth sentry-bearer splunk ssws")
	cookieAttributes = setOf("path domain expires max-age samesite")
	mediaTypes       = setOf("application text image audio video multipart")
	idPrefixes       = setOf(`agent sesn sevt sthr sesrsc env vlt vcrd memstore skill file depl outc wrun wrph
		wrkspc whe req msg toolu srvtoolu mcptoolu`)
)

// value masks the secret part of text[start:end], given the role of the whole.
func (l *layer) value(start, end int, r role) {
	start = min(end, skip(l.text, start, space))
	end = max(start, skipBack(l.text, end, space))
	if l.inRule {
		end = start + len(strings.TrimSuffix(strings.TrimSuffix(l.text[start:end], ":*"), " *"))
	}
	text := l.text[:end]
	if word := skip(text, start, wordChar); at(text, word) == ' ' && schemes[lowerASCII(text[start:word])] && r != rolePassword {
		start = skip(text, word, blank)
		r = roleAuthorization
	}
	value := text[start:]
	switch {
	case !hasSubstance(value) && (len(value) < 6 || strings.Trim(value, "*.-_•… ") == "" || r < roleSecret):
	case strings.Contains(value, pemDashes+"BEGIN"): // Has a rule of its own.
	case r == roleCookie && strings.Contains(strings.TrimRight(value, "="), "="):
		l.cookies(start, end)
	case r != rolePassword && isURL(value):
		l.address(start, end, r)
	case hasPlaceholder(value), l.pieces(start, end, r):
	case isStandIn(value), r != rolePassword && accessLevels[value]:
	case r == roleKeyLike && (!looksRandom(value) || isID(value) || isPath(value) || hasAny(value, space)):
	case r != roleKeyLike && r < roleSecret && isHarmless(value):
	case r == roleSecret && (isPath(value) || (len(value) < 3 && all(value, digit))):
	default:
		l.add(start, end, kindOfRole[r])
	}
}

func (l *layer) cookies(start, end int) {
	for cookie := range strings.SplitSeq(l.text[start:end], ";") {
		key, value, _ := strings.Cut(cookie, "=")
		if from := start + len(key) + 1; value != "" && !cookieAttributes[lowerASCII(strings.TrimSpace(key))] && !isHarmless(value) {
			if len(value) > 2 && value[0] == '"' && strings.HasSuffix(value, `"`) {
				from, value = from+1, value[1:len(value)-1]
			}
			first := len(l.hits)
			if l.value(from, from+len(value), roleSecret); len(l.hits) == first+1 {
				l.known.add(l.hits[first].secret.text, kindCookie)
			}
		}
		start += len(cookie) + 1
	}
}

// pieces handles a value with references or wildcards in it, which stay.
// Of the text between them it masks what looks random. It reports whether the value is such a one.
func (l *layer) pieces(start, end int, r role) bool {
	text := l.text[:end]
	piece := start
	maskPiece := func(end int) {
		for i := piece; i < end; i++ {
			from := skip(text[:end], i, joiner)
			i = skip(text[:end], from, wordChar|plus)
			word := text[from:i]
			mayBePassword := r == rolePassword && len(word) >= 6 && hasAny(word, digit)
			if (looksRandom(word) || mayBePassword) && !isID(word) {
				l.add(from, i, kindOfRole[r])
			}
		}
	}
	for i := start; i < end; {
		length := referenceLength(text[start:], i-start)
		switch {
		case l.inRule && text[i] == '*':
			isLiteral := r >= roleSecret && i > start && i < end-1 && lookOf(text[start:]) >= looksLikePassword
			if !isLiteral {
				length = 1
			}
		case length > 0 && r >= roleSecret && i > start && isAmidPassword(text, i):
			length = 0
		case r == rolePassword && length < end-start && text[i] == '$' && is(at(text, i+1), lower|digit):
			length = 0 // Amid a password, `$ecret` and `$1` are more of it.
		}
		if length == 0 {
			i++
			continue
		}
		maskPiece(i)
		if name := skip(text, i+2, wordChar); strings.HasPrefix(text[i:], "${") && strings.HasPrefix(text[name:], ":-") && name+2 < i+length {
			l.value(name+2, i+length-1, r)
		}
		i += length
		piece = i
	}
	if piece > start {
		maskPiece(end)
	}
	return piece > start
}

// isAmidPassword reports whether what reads as $NAME or %NAME% at i follows what no template would put before it.
func isAmidPassword(text string, i int) bool {
	if text[i] == '%' {
		return is(text[i-1], alnum)
	}
	return text[i] == '$' && !isOneOf(at(text, i+1), "{(") && isOneOf(text[i-1], "!#%^&*+?~(<>")
}

const longestReference = 512

// referenceLength returns the length of the ${VAR}, $VAR, $(command), {{var}} or %VAR% at i, or 0.
func referenceLength(text string, i int) int {
	if b := text[i]; b != '$' && b != '{' && b != '%' {
		return 0
	}
	rest := text[i:min(len(text), i+longestReference)]
	switch {
	case strings.HasPrefix(rest, "${"), strings.HasPrefix(rest, "{{"):
		return bracketsLength(rest, '{', '}')
	case strings.HasPrefix(rest, "$("):
		return bracketsLength(rest, '(', ')')
	case rest[0] == '%':
		if end := skip(rest, 1, upper|joiner); end > 3 && at(rest, end) == '%' {
			return end + 1
		}
	case rest[0] == '$' && !is(at(text, i-1), alnum) && at(text, i-1) != '$' && at(text, i-1) < utf8.RuneSelf: // Not pa$$WORD.
		start := 1
		if strings.HasPrefix(rest, "$env:") {
			start = len("$env:")
		}
		end := start
		for is(at(rest, end), alnum) || at(rest, end) == '_' {
			end++
		}
		name := rest[start:end]
		isName := !is(at(name, 0), digit) && (!hasAny(name, lower) || !hasAny(name, digit))
		if start == 1 && hasAny(name, lower) { // $apiKey and $db are names, but P@$sword and $Uperman are passwords.
			isName = isName && !isOneOf(at(text, i-1), "@!#") && (!hasAny(name, upper) || classify(name).role != roleNone)
		}
		if name != "" && (isName || (len(name) == 1 && end == len(rest))) {
			return end
		}
	}
	return 0
}

func bracketsLength(text string, open, closing byte) int {
	depth := 0
	for i := 0; i < len(text) && !is(text[i], lineBreak); i++ {
		switch text[i] {
		case open:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// isStandIn reports whether a value only shows where a secret would go.
func isStandIn(value string) bool {
	lowered := lowerASCII(value)
	isBracketed := len(value) > 2 && strings.Contains("<> [] {}", value[:1]+value[len(value)-1:]) && all(value[1:len(value)-1], letter|joiner|blank|dot)
	isInstruction := (strings.HasPrefix(lowered, "your-") || strings.HasPrefix(lowered, "your_")) && all(value, letter|joiner)
	isCutShort := (strings.HasSuffix(value, "...") || strings.HasSuffix(value, "…")) && !looksRandom(value)
	isCrossedOut := len(value) > 2 && strings.Trim(lowered, "x") == ""
	isCommand := strings.HasPrefix(value, "`") && strings.HasSuffix(value, "`")
	return standIns[lowered] || isBracketed || isInstruction || isCutShort || isCrossedOut || isCommand
}

// isHarmless reports whether the value of a header or variable is plainly no secret.
func isHarmless(value string) bool {
	family, _, isMediaType := strings.Cut(value, "/")
	switch {
	case len(value) < 3, harmlessValues[lowerASCII(value)], isID(value), isPath(value):
		return true
	case all(value, digit):
		return len(value) < 6 || (len(value) < 10 && strings.HasSuffix(value, "000"))
	case all(value, digit|dot|joiner): // A version or a date.
		return len(value) <= len("2026-01-01") && strings.Count(value, ".") < 3
	}
	return isMediaType && mediaTypes[family] && !looksRandom(value)
}

func isPath(value string) bool {
	for _, start := range []string{"/", "./", "../", "~/"} {
		if strings.HasPrefix(value, start) {
			return !looksRandom(value) || strings.HasPrefix(value, "/home/") || strings.HasPrefix(value, "/Users/")
		}
	}
	return is(at(value, 0), letter) && strings.HasPrefix(value[1:], `:\`)
}

// isID reports whether a value is one of the platforms' identifiers, which pair events up.
func isID(value string) bool {
	prefix, rest, _ := strings.Cut(value, "_")
	return idPrefixes[prefix] && rest != "" && all(rest, alnum)
}
