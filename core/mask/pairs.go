package mask

import (
	"slices"
	"strings"
)

var secretKinds = []string{"kind: Secret", `kind: "Secret"`, "kind: 'Secret'", `"kind": "Secret"`, `"kind":"Secret"`}

// Keys that describe an entry of env, headers or secrets, rather than being one.
var describingKeys = setOf(`type name key id description title format pattern required scope provider source
	path file url username user secret_name display_name vault_id expires_at`)

// pair looks at a word or string, which starts at from, as the name in `name: value` or
// `name=value`. It reports whether it is one.
func (l *layer) pair(key region, from int) bool {
	text := l.text
	isQuoted := from < key.start
	sign := signAfter(text, key.next)
	if isQuoted {
		sign = skip(text, key.next, space)
		if at(text, sign) == ']' && at(text, skip(text, sign+1, blank)) == '=' { // env["TOKEN"] = …
			sign = skip(text, sign+1, blank)
		}
	}
	b := at(text, sign)
	isFlagsValue := b == ':' && sign > key.next && text[from] == '-' // As in curl -u :token.
	if (b != ':' && b != '=') || isFlagsValue {
		return false
	}
	keyText := text[key.start:key.end]
	if key.encoding == backslashes {
		l.within(text, key, func(inner string) { keyText = inner })
	} else if !isQuoted && at(text, from-1) == '.' { // spring.api.key
		window := text[max(0, from-40):from]
		from -= len(window) - skipBack(window, len(window), wordChar|dot)
		keyText = text[from:key.end]
	}
	n, after := l.nameOf(keyText), at(text, sign+1)
	switch {
	case !isQuoted && strings.HasSuffix(text[:from], "${"):
		if n.role != roleNone && b == ':' && isOneOf(after, "-=") {
			if length := referenceLength(text, from-2); from-2+length > sign+2 {
				l.value(sign+2, from-2+length-1, n.role)
			}
		}
	case b == ':' && after != '=':
		l.member(keyText, n, from, sign+1, isQuoted)
	case b == ':', after != '=' && after != '~':
		l.assignment(keyText, n, from, sign, is(text[sign-1], blank) || b == ':' || is(at(text, key.next), blank))
	}
	return true
}

// assignment handles NAME=value in commands, URLs, connection strings and source code.
func (l *layer) assignment(key string, n name, from, sign int, isSpaced bool) {
	text := l.text
	start, how := sign+1, asShell
	switch {
	case isSpaced:
		if text[sign] == ':' || at(text, start) == '>' { // := and =>
			start++
		}
		start = skip(text, start, blank)
		how = asCode
	case from < l.urlEnd || isOneOf(at(text, from-1), "?&"):
		how = asQuery
		if (n.role == roleKeyLike && len(key) <= len("signature")) || strings.HasSuffix(key, "-Signature") {
			n.role = roleSecret
		} else if key == "code" || (l.endpoint && n.role == roleNone && !n.isEndpoint) {
			n.role = roleKeyLike
		}
	case at(key, 0) == '-':
		if l.flag(key, start) {
			return
		}
	}
	if n.isEndpoint {
		l.endpointAt = start
	}
	if key == "name" || key == "key" {
		l.attributes(start)
	}
	if n.role == rolePassword && how != asQuery && !l.isCommandAt(from) && indentOf(text, from) >= 0 {
		if end := lineValueEnd(text, start); end > start {
			l.value(start, end, n.role)
			return
		}
	}
	if n.role != roleNone && (!n.isCount || !is(at(text, start), digit)) {
		l.valueAt(start, n.role, how)
	} else if how == asShell && len(key) > 2 && !hasAny(key, lower) && !n.isReference {
		l.variable(start)
	}
}

// variable masks the value at i of a variable whose name tells nothing, if it can hardly be other than a key.
// One case alone is not enough, as that is how commits and checksums are written.
func (l *layer) variable(i int) {
	const shortest = 20
	l.read(i, asShell, func(inner *layer, start, end int) {
		value := inner.text[start:end]
		hasDigits := strings.IndexAny(value, "0123456789") < strings.LastIndexAny(value, "0123456789")
		if len(value) >= shortest && all(value, wordChar|base64Mark) && hasAny(value, lower) && hasAny(value, upper) && hasDigits {
			inner.value(start, end, roleKeyLike)
		}
	})
}

// member handles `key: value` in JSON, YAML, headers and prose. The colon ends at i.
func (l *layer) member(key string, n name, from, i int, isQuoted bool) {
	text, f := l.text, l.top()
	start := skip(text, i, blank)
	if strings.HasPrefix(text[i:], "** ") { // **Password:** …
		start = skip(text, i+2, blank)
	}
	if isQuoted && f.bracket != 0 {
		start = skip(text, start, space)
	}
	if f.holds == holdsSchemas {
		n = name{}
	}
	if key == "data" && l.hasSecretManifest() {
		n.holds = holdsSecretData
	}
	if n.isCommand {
		l.commandValue(key, from, start)
		n.holds = holdsArguments
	}
	if n.isEndpoint && f.holds != holdsInput {
		l.endpointAt = start
	}
	l.next, l.nextAt = n.holds, start
	if first := skip(text, start+1, space); f.holds == holdsHeaders && at(text, start) == '[' && at(text, first) == '"' {
		start = first // Go and AWS give each header a list of values.
	}
	if isOneOf(at(text, start), "{[") && !strings.HasPrefix(text[start:], "{{") {
		return
	}
	indent := -1
	if f.bracket == 0 || !isQuoted {
		indent = indentOf(text, from)
	}
	if f.bracket == 0 && indent >= 0 && opensBlock(text, start) {
		l.block(n, start, indent)
		return
	}
	if key == "apiKeyHelper" {
		l.read(start, asYAML, func(inner *layer, start, _ int) {
			if strings.HasPrefix(inner.text[start:], "echo ") {
				inner.valueAt(start+len("echo "), roleSecret, asShell)
			}
		})
	}
	r := l.roleOfMember(f, key, n, start)
	if r == roleNone || (n.isCount && is(at(text, start), digit)) {
		return
	}
	isHeader := r >= roleAuthorization || (strings.Contains(key, "-") && key[0] != '-')
	switch {
	case isQuoted, isHeader && (indent >= 0 || start > i):
		l.valueAt(start, r, asYAML)
	case start == i && !opensQuote(at(text, start)): // secret:name in an ARN, test:token in a script's name.
		l.valueAt(start, roleKeyLike, asShell)
	case (indent >= 0 && (is(key[0], lower) || !is(at(key, 1), lower))) || f.bracket == '{':
		l.valueAt(start, r, asYAML)
	case indent >= 0 && r == rolePassword && lineValueEnd(text, start) > start:
		l.value(start, lineValueEnd(text, start), r)
	default:
		l.valueAt(start, r, asProse)
	}
}

// commandValue notes that the value at i of the key at from is a command.
func (l *layer) commandValue(key string, from, i int) {
	text := l.text
	l.commandAt = i
	if key == "command" {
		const longestPath = 200
		name := strings.TrimLeft(text[i:min(len(text), i+longestPath)], `"'`)
		l.top().command = name[:until(name, 0, `"',`)]
	}
	if indent := indentOf(text, from); l.top().bracket == 0 && indent >= 0 && i >= l.commandLineEnd {
		l.commandLineEnd = blockEnd(text, lineEnd(text, i), indent)
	}
}

// blockEnd returns the end of the lines after i that are indented further than a key.
func blockEnd(text string, i, indent int) int {
	for next := skip(text, i, space); next < len(text) && next-skipBack(text, next, blank) > indent; next = skip(text, i, space) {
		i = lineEnd(text, next)
	}
	return i
}

// hasSecretManifest reports whether the text has a Kubernetes Secret anywhere, as its `kind` can come after its `data`.
func (l *layer) hasSecretManifest() bool {
	if l.hasSecretKind == nil {
		l.hasSecretKind = new(slices.ContainsFunc(secretKinds, func(kind string) bool { return strings.Contains(l.text, kind) }))
	}
	return *l.hasSecretKind
}

// roleOfMember weighs a key together with the object that it is in.
func (l *layer) roleOfMember(f *frame, key string, n name, start int) role {
	if f.holds == holdsSecretData {
		return max(n.role, roleSecret)
	}
	switch key {
	case "PASS": // The result of a test.
		if f.holds == holdsAnything {
			return roleNone
		}
	case "type":
		f.isThinking = f.isThinking || strings.HasPrefix(l.text[start:], `"thinking"`) || strings.HasPrefix(l.text[start:], `"signature_delta"`)
	case "thinking":
		f.isThinking = true
	case "signature": // That of a thinking block proves where the block came from, and opens nothing.
		after := l.text[min(len(l.text), start+len(l.peek(start))):]
		if f.isThinking || strings.Contains(after[:min(len(after), 40)], `"thinking"`) {
			return roleNone
		}
	case "name", "Name", "key", "Key":
		f.named = l.nameOf(l.peek(start))
		f.hasName = true
		if r := roleWithin(f.holds, f.named); f.valueAt > 0 && f.named.role != roleNone {
			l.valueAt(f.valueAt, r, asYAML)
			f.valueAt = 0
		}
	case "element", "selector", "locator", "label", "field": // What a browser tool types into.
		f.isPasswordField = strings.Contains(lowerASCII(l.peek(start)), "password")
	case "text":
		if f.isPasswordField {
			f.isPasswordField = false
			return rolePassword
		}
	case "value", "Value":
		if f.isPasswordField {
			f.isPasswordField = false
			return rolePassword
		}
		if !f.hasName {
			f.valueAt = start
			return roleOfHolds[f.holds]
		}
		f.hasName = false
		return roleWithin(f.holds, f.named)
	}
	isNoVariable := f.holds == holdsVariables && hasAny(key, lower)
	if f.holds == holdsAnything || describingKeys[key] || at(key, 0) == '$' || isNoVariable {
		return n.role
	}
	return roleWithin(f.holds, n)
}

func roleWithin(h holds, n name) role {
	around := roleOfHolds[h]
	switch {
	case n.role >= roleSecret || around == roleNone:
		return n.role
	case n.isSetting:
		return roleKeyLike
	case h == holdsSecrets:
		return roleEnv
	}
	return around
}

// peek returns the word or the undecoded string at i.
func (l *layer) peek(i int) string {
	if q, ok := quoted(l.text, i); ok {
		return l.text[q.start:q.end]
	}
	return l.text[i:skip(l.text, i, wordChar)]
}

// opensBlock reports whether a YAML value at i is on the lines that follow.
func opensBlock(text string, i int) bool {
	if isOneOf(at(text, i), "|>") {
		i = skip(text, i+1, joiner|plus|digit)
	} else if at(text, i) == '&' {
		i = skip(text, i+1, wordChar)
	}
	i = skip(text, i, blank)
	return i == len(text) || isOneOf(text[i], "\r\n#")
}

// block handles a YAML key whose value is indented below it: a mapping, a list or a text.
func (l *layer) block(n name, i, indent int) {
	text := l.text
	r := roleWithin(l.top().holds, n)
	first := skip(text, lineEnd(text, i), space)
	word := until(text, first, "")
	isText := isOneOf(at(text, i), "|>") ||
		(!isOneOf(at(text, first), "#{[") && text[first:word] != "-" && !strings.Contains(text[first:lineEnd(text, first)], ":"))
	if n.holds == holdsArguments {
		l.commandList(lineEnd(text, i))
		l.commandLineEnd = max(l.commandLineEnd, l.commandEnd)
	}
	if l.top().holds == holdsSecretData {
		r = roleSecret
	}
	if !isText || r == roleNone {
		l.push(frame{holds: n.holds, indent: indent})
		return
	}
	end := blockEnd(text, lineEnd(text, i), indent)
	if end > first && first >= l.valueEnd {
		if opensQuote(text[first]) && !isOneOf(at(text, i), "|>") {
			l.valueAt(first, r, asYAML)
		} else {
			l.value(first, end, r)
		}
		l.valueEnd = end
	}
}
