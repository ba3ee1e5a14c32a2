package mask

import (
	"slices"
	"strings"
)

// These are the ways of giving a name a value other than `name=value` and `name: value`.

// afterName looks at a word that ends at i, and that blanks and its value may follow.
func (l *layer) afterName(word string, i int) {
	text, r := l.text, roleNone
	before := text[:max(0, i-len(word))]
	switch word {
	case "password", "Password", "PASSWORD", "requirepass":
		r = rolePassword
	case "BY", "by":
		if hasSuffix(before, "IDENTIFIED ", "identified ", "_password ") {
			r = rolePassword
		}
	case "token", "secret", "key", "login", "AUTH", "authtoken", "add-authtoken":
		r = roleSecret
	default: // aws configure set aws_secret_access_key …
		if strings.Contains(word, "_") {
			r = l.nameOf(word).role
		}
	}
	if r < roleSecret || !is(at(text, i), blank) {
		return
	}
	next := skip(text, i, blank)
	isSentence := strings.HasPrefix(text[i:], " is ") || strings.HasPrefix(text[i:], " is: ")
	if isSentence {
		next = skip(text, i+len(" is:"), blank)
	}
	switch value := l.peek(next); {
	case !isSentence && r == rolePassword && at(text, next) == '\'', // SQL
		!isSentence && hasSuffix(before, "ENV ", "setx ", "setenv ", "#define ", "set -x ", "set -gx ", "set -Ux "),
		word == "password" && isNetrc(before):
		l.valueAt(next, r, asShell)
	case r == rolePassword && hasAny(value, digit) && (isSentence || (len(value) >= 7 && hasAny(value, letter) && !hasAny(value, blank))):
		l.valueAt(next, r, asProse)
	case isSentence:
		l.valueAt(next, roleKeyLike, asProse)
	default:
		l.valueAt(next, roleKeyLike, asShell)
	}
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// isNetrc reports whether a text ends in `machine HOST login USER`.
func isNetrc(text string) bool {
	const reach = 150
	words := strings.Fields(text[max(0, len(text)-reach):])
	return len(words) >= 4 && strings.HasSuffix(words[len(words)-4], "machine") && words[len(words)-2] == "login"
}

// secondArgument looks at the string that ends at i as the name in `setenv("TOKEN", "…")`.
func (l *layer) secondArgument(key string, i int) {
	next := skip(l.text, i+1, blank)
	if at(l.text, i) != ',' || hasAny(key, blank) {
		return
	}
	if strings.HasPrefix(l.text[next:], "default=") {
		next += len("default=")
	}
	if opensQuote(at(l.text, next)) {
		if r := l.nameOf(key).role; r != roleNone {
			l.valueAt(next, r, asCode)
		}
	}
}

// userAndPassword masks the second string in the `("me", "…")` at i.
func (l *layer) userAndPassword(i int) {
	if user, ok := quoted(l.text, i+1); ok && at(l.text, user.next) == ',' {
		if next := skip(l.text, user.next+1, blank); opensQuote(at(l.text, next)) {
			l.valueAt(next, rolePassword, asCode)
		}
	}
}

// fallback looks at the word that ends at i as the name in `env.TOKEN || "…"`.
func (l *layer) fallback(key string, i int) {
	for _, operator := range []string{" || ", " ?? "} {
		if next := i + len(operator); strings.HasPrefix(l.text[i:], operator) && opensQuote(at(l.text, next)) {
			if r := l.nameOf(key).role; r >= roleSecret {
				l.valueAt(next, r, asCode)
			}
		}
	}
}

// element looks at the word that ends at i as the tag in `<password>…</password>`.
func (l *layer) element(tag string, i int) {
	r := l.nameOf(tag).role
	if r == roleNone {
		return
	}
	if end := until(l.text, i+1, `<"`); strings.HasPrefix(l.text[end:], "</"+tag) {
		l.value(i+1, end, r)
	}
}

// attributes looks at the string at i as the name in `<add key="ApiKey" value="…"/>`.
func (l *layer) attributes(i int) {
	const value = " value="
	if q, ok := quoted(l.text, i); ok && strings.HasPrefix(l.text[q.next:], value) {
		if r := l.nameOf(l.text[q.start:q.end]).role; r != roleNone {
			l.valueAt(q.next+len(value), r, asShell)
		}
	}
}

// signAfter returns where the `:` or `=` is due after a bare name that ends at i.
func signAfter(text string, i int) int {
	sign := skip(text, i, blank)
	if !isOneOf(at(text, sign), ":s?[]*") {
		return sign
	}
	if length := typeLength(text[i:]); length > 0 {
		return i + length
	}
	// Go's and C's declared types, Make's ?=, a form's user[password], Markdown's bold.
	for _, between := range []string{" string =", "[] =", " ?=", "]=", "**:"} {
		if strings.HasPrefix(text[i:], between) {
			return i + len(between) - 1
		}
	}
	return sign
}

// typeLength measures the `: String ` that stands before the `=` of a declaration, or is 0.
func typeLength(text string) int {
	if !strings.HasPrefix(text, ": ") {
		return 0
	}
	for _, name := range []string{"string", "String", "String?", "str", "&str", "&'static str", "Optional[str]", "str | None", "SecretStr"} {
		if rest, found := strings.CutPrefix(text[len(": "):], name); found && strings.HasPrefix(rest, " =") {
			return len(": ") + len(name) + 1
		}
	}
	return 0
}
