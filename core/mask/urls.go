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
	isEndpoint := l.endpoint || l.endpointAt > 0 && l.endpointAt == skipBack(text, i-len("://"), alnum)
	isNested := i < l.urlEnd
	if !isNested {
		l.urlEnd = until(text, i, stops)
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
	if (isEndpoint || mayHoldKey(text[i:pathEnd])) && !publicHosts[text[i:hostEnd]] {
		l.pathKeys(hostEnd, pathEnd)
	}
}

// mayHoldKey reports whether an address is of a sort that has its key in the path: an MCP server, a webhook, a hosted node.
func mayHoldKey(address string) bool {
	return strings.HasPrefix(address, "mcp.") || strings.HasSuffix(address, "/mcp") || strings.HasSuffix(address, "/sse") ||
		slices.ContainsFunc([]string{"/mcp/", "/webhook", "/hooks/", ".infura.io/", ".alchemy.com/v2/"}, func(part string) bool { return strings.Contains(address, part) })
}

// userInfo masks the password in user:password@host, and returns the end of the host.
func (l *layer) userInfo(text string, start int) int {
	end := until(text, start, "/?#")
	colon := strings.IndexByte(text[start:end], ':')
	sign := strings.LastIndexByte(text[start:end], '@')
	port := start + colon + 1
	isPort := all(strings.TrimRight(text[port:end], "'),;.*:"), digit) && (port < end || colon == 1) // Or the drive in file://C:/.
	if sign < 0 && colon >= 0 && !isPort && !isOneOf(at(text, port), "${") && text[start] != '[' {
		// No port follows the colon, so this is a password with a / or # that is not encoded.
		if sign = strings.IndexByte(text[start:min(len(text), end+100)], '@'); sign >= 0 {
			end = until(text, start+sign, "/?#")
		}
	}
	switch {
	case sign < 0:
	case colon < 0 || colon > sign:
		l.value(start, start+sign, roleKeyLike)
	default:
		l.login(start, start+sign)
	}
	return end
}

// login masks the password of user:password. Some services take the key as the user.
func (l *layer) login(start, end int) {
	text := l.text[:end]
	colon := start
	for colon < end && text[colon] != ':' {
		colon += max(1, referenceLength(text, colon))
	}
	l.value(start, colon, roleKeyLike)
	if colon < end && text[colon+1:] != "x-oauth-basic" {
		l.value(colon+1, end, rolePassword)
	}
}

func (l *layer) pathKeys(start, end int) {
	const shortestKey = 16
	for i := start; i < end; i++ {
		from := i
		i = skip(l.text[:end], i, wordChar|percent|plus)
		for i < end && l.text[i] == '=' {
			i++
		}
		if segment := l.text[from:i]; len(segment) >= shortestKey && looksRandom(segment) && !isID(segment) && !hasPlaceholder(segment) {
			l.add(from, i, kindURLKey)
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
