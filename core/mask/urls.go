package mask

import (
	"slices"
	"strings"
)

// Webhooks whose path is the credential.
var webhooks = []struct {
	start string
	kind  *kind
}{
	{"hooks.slack.com/services/", tokenKind("Slack webhook")},
	{"hooks.slack.com/workflows/", tokenKind("Slack webhook")},
	{"hooks.slack.com/triggers/", tokenKind("Slack webhook")},
	{"discord.com/api/webhooks/", tokenKind("Discord webhook")},
	{"discordapp.com/api/webhooks/", tokenKind("Discord webhook")},
	{"hooks.zapier.com/hooks/catch/", tokenKind("Zapier webhook")},
	{"api.telegram.org/bot", tokenKind("Telegram bot token")},
}

// Sites whose long path segments are commits and documents.
var publicHosts = setOf("github.com api.github.com raw.githubusercontent.com gist.github.com gitlab.com")

func isURL(value string) bool {
	scheme, _, found := strings.Cut(value[:min(len(value), 40)], "://")
	return found && scheme != "" && all(strings.ReplaceAll(scheme, ":", ""), alnum|plus) && !hasAny(value, space)
}

// url masks the credentials of the URL whose authority starts at i.
// The scan goes on within it, and reads its query as assignments.
func (l *layer) url(i int) {
	const stops = "\"`<>\\"
	text := l.text
	isEndpoint := l.endpoint || (l.endpointAt > 0 && l.endpointAt == skipBack(text, i-len("://"), alnum))
	isNested := i < l.urlEnd
	if !isNested {
		l.urlEnd = until(text, passwordEnd(text, i), stops)
	}
	text = text[:l.urlEnd]
	hostEnd := l.userInfo(text, i)
	l.authorityEnd = hostEnd
	if isNested {
		return
	}
	pathEnd := until(text, hostEnd, "?#')")
	for _, hook := range webhooks {
		if strings.HasPrefix(text[i:], hook.start) {
			start := i + len(hook.start)
			end := until(text, start, "?#')*,;$&|]{")
			if strings.HasSuffix(hook.start, "bot") {
				end = min(end, until(text, start, "/"))
			}
			if key := strings.TrimRight(text[start:end], ".:/"); len(key) >= 12 && !hasPlaceholder(key) {
				l.add(start, start+len(key), hook.kind)
			}
			return
		}
	}
	if !publicHosts[text[i:hostEnd]] {
		l.pathKeys(hostEnd, pathEnd, isEndpoint || mayHoldKey(text[i:pathEnd]))
	}
	l.queryKeys(pathEnd, l.urlEnd)
}

// passwordEnd returns the place of the @ that ends the password in the authority at start, or start.
// People leave a password unencoded, so it may hold any of / ? # @ and blanks.
func passwordEnd(text string, start int) int {
	const longest = 128
	colon := skip(text, start, wordChar|dot|percent|plus)
	if at(text, colon) != ':' || isOneOf(at(text, colon+1), "${") || (colon == start+1 && at(text, colon+1) == '/') { // Or file://C:/.
		return start
	}
	isWeb := hasSuffix(text[:start], "http://", "https://", "ws://", "wss://")
	port := skip(text, colon+1, digit)
	hasPort := port > colon+1 && !is(at(text, port), letter) && !isOneOf(at(text, port), "!$%^&+=@")
	if (hasPort && (isWeb || !isOneOf(at(text, port), "/#"))) || at(text, colon+1) == '*' {
		return start
	}
	end := start
	for i := colon + 1; i < min(len(text), colon+longest) && !is(text[i], lineBreak) && text[i] != '"'; i++ {
		isQuery := text[i] == '?' && at(text, skip(text, i+1, wordChar)) == '=' && (end > start || hasPort)
		isNextWord := is(text[i], blank) && (end > start || hasPort || i == colon+1)
		hostEnd := skip(text, end+1, wordChar|dot)
		isPath := isWeb && end > start && text[i] == '/' && strings.Contains(text[end:hostEnd], ".")
		if isQuery || isNextWord || isPath || strings.HasPrefix(text[i:], "://") {
			break
		}
		if text[i] == '@' && (is(at(text, i+1), alnum) || isOneOf(at(text, i+1), "$[{/")) {
			end = i
		}
	}
	return end
}

// mayHoldKey reports whether an address is of a sort that has its key in the path: an MCP server, a webhook, a hosted node.
func mayHoldKey(address string) bool {
	return strings.HasPrefix(address, "mcp.") || strings.HasSuffix(address, "/mcp") || strings.HasSuffix(address, "/sse") ||
		slices.ContainsFunc([]string{"/mcp/", "/webhook", "/hooks/", ".infura.io/", ".alchemy.com/v2/"}, func(part string) bool { return strings.Contains(address, part) })
}

// userInfo masks the password in user:password@host, and returns the end of the host.
func (l *layer) userInfo(text string, start int) int {
	end := until(text, passwordEnd(text, start), "/?#")
	colon := strings.IndexByte(text[start:end], ':')
	sign := strings.LastIndexByte(text[start:end], '@')
	switch {
	case sign < 0:
	case colon < 0 || colon > sign:
		l.value(start, start+sign, roleKeyLike)
	default:
		l.login(start, start+sign)
	}
	return end
}

// login masks the password of user:password, or of user%password and user,password as some programs have it.
// Some services take the key as the user.
func (l *layer) login(start, end int) {
	text := l.text[:end]
	colon := start
	separators := ":"
	if user := until(text, start, ":%,"); at(text, user) != ':' && !l.isURLUser(start) {
		separators = "%,"
	}
	for colon < end && (!isOneOf(text[colon], separators) || (colon == start && referenceLength(text, colon) > 0)) {
		colon += max(1, referenceLength(text, colon))
	}
	l.value(start, colon, roleKeyLike)
	if colon < end && text[colon+1:] != "x-oauth-basic" {
		l.value(colon+1, end, rolePassword)
	}
}

func (l *layer) isURLUser(i int) bool { return strings.HasSuffix(l.text[:i], "://") }

// pathKeys masks the segments of a path that look like keys. In an endpoint's, any that looks random is one.
func (l *layer) pathKeys(start, end int, isEndpoint bool) {
	const shortestKey = 16
	for i := start; i < end; i++ {
		from := i
		i = skip(l.text[:end], i, wordChar|percent|plus)
		for i < end && l.text[i] == '=' {
			i++
		}
		segment := l.text[from:i]
		if len(segment) < shortestGuess || isID(segment) || hasPlaceholder(segment) {
			continue
		}
		if (isEndpoint && len(segment) >= shortestKey && looksRandom(segment)) || l.isKeySegment(from, i) {
			l.add(from, i, kindURLKey)
		}
	}
}

// These segments come before a key, though they read as the name of a collection.
var keyCollections = setOf("keys tokens secrets hooks webhooks services triggers status s ws wss rss")

// isKeySegment judges a segment of any URL's path. A hash or a UUID counts in a command only, and not as a member of a collection.
func (l *layer) isKeySegment(start, end int) bool {
	text := l.text
	segment, parent := text[start:end], text[skipBack(text, start-1, wordChar):start-1]
	look := lookOf(strings.TrimRight(segment, "="))
	if look >= looksLikePassword {
		return !strings.Contains(segment, "%")
	}
	isMember := (strings.HasSuffix(parent, "s") && !keyCollections[parent]) || l.namesPublicValue(parent)
	isFile := at(text, end) == '.'
	hasKeyShape := look == looksLikeHash || isUUID(segment)
	isInCall := l.isCommandAt(start) || l.inInput
	return hasKeyShape && isInCall && !isMember && !isFile
}

// queryKeys masks the values in a query or a fragment that look like credentials, whatever their names are.
func (l *layer) queryKeys(start, end int) {
	text := l.text[:end]
	for i := start; i < end; i++ {
		if !isOneOf(text[i], "?#=") {
			continue
		}
		valueEnd := skip(text, i+1, wordChar)
		look := lookOf(text[i+1 : valueEnd])
		isKey := look >= looksLikePassword || (look == looksLikeHash && (l.isCommandAt(i) || l.inInput))
		if isKey && !isOneOf(at(text, valueEnd), "%/") && !l.namesPublicValue(wordBefore(text, i+1)) && !hasPlaceholder(text[i:valueEnd]) {
			l.add(i+1, valueEnd, kindURLKey)
		}
	}
}

// address masks a URL that is the whole value of a variable or a secret key: its credentials if it
// shows any, and otherwise all of it. A bare host stays, as hosts do everywhere.
func (l *layer) address(start, end int, r role) {
	first, s := len(l.hits), l.scanner
	if s.depth < maxLayers {
		s.within(l.text, region{start: start, end: end}, func(text string) { s.scan(text, setting{endpoint: true}) })
	}
	_, rest, _ := strings.Cut(l.text[start:end], "://")
	_, path, _ := strings.Cut(rest, "/")
	if len(l.hits) == first && r != roleKeyLike && path != "" && !hasPlaceholder(rest) && !l.pieces(start, end, r) {
		l.add(start, end, kindOfRole[r])
	}
}

// bareLogin masks the password before the @ at i in user:password@host or user/password@host, where no
// scheme comes first. It reports whether it did. The password must not read as a mailbox, a package or a tag.
func (l *layer) bareLogin(i int) bool {
	const reach = 100
	text := l.text
	from := max(min(l.wordsFrom, i), i-reach)
	from += strings.LastIndexAny(text[from:i], " \t=(") + 1
	if strings.HasPrefix(text[from:i], "jdbc:oracle:thin:") {
		from += len("jdbc:oracle:thin:")
	}
	separator := skip(text, from, wordChar|dot)
	hasUser := separator > from && separator < i && isOneOf(text[separator], ":/")
	if !hasUser || (!is(at(text, i+1), letter) && !startsHost(text[i+1:])) {
		return false
	}
	password := text[separator+1 : i]
	isOracle := hasSuffix(text[:from], "thin:")
	isLastSign := !strings.Contains(text[i+1:until(text[:min(len(text), i+reach)], i, `"'`)], "@")
	look := lookOf(asPasswordMarks.Replace(password))
	isPassword := look >= looksLikePassword || (look == looksLikeName && hasAny(password, upper))
	isPath := text[separator] == '/' && strings.Contains(password, "/")
	isLogin := isOracle || (isPassword && !isPath)
	if !isLastSign || !isLogin {
		return false
	}
	l.value(separator+1, i, rolePassword)
	return true
}

// asPasswordMarks turns what would end a word into what [lookOf] reads.
var asPasswordMarks = strings.NewReplacer("/", "!", ":", "!", ".", "-")
