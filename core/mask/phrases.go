package mask

import "strings"

// These are the ways of giving a name a value other than `name=value` and `name: value`.

// afterName looks at a word that ends at i, and that a space and its value may follow.
func (l *layer) afterName(word string, i int) {
	text, r := l.text, roleNone
	switch word {
	case "password", "Password", "PASSWORD":
		r = rolePassword
	case "BY", "by":
		if strings.HasSuffix(text[:i], "IDENTIFIED BY") || strings.HasSuffix(text[:i], "identified by") {
			r = rolePassword
		}
	case "token", "secret", "key", "login", "AUTH":
		r = roleSecret
	default: // aws configure set aws_secret_access_key …
		if strings.Contains(word, "_") {
			r = l.nameOf(word).role
		}
	}
	if r < roleSecret || at(text, i) != ' ' {
		return
	}
	before, next := text[:max(0, i-len(word))], i+len(" is ")
	switch {
	case r == rolePassword && at(text, i+1) == '\'', // SQL
		strings.HasSuffix(before, "ENV "), strings.HasSuffix(before, "setx "), strings.HasSuffix(before, "setenv "):
		l.valueAt(i+1, r, asShell)
	case !strings.HasPrefix(text[i:], " is "):
		l.valueAt(i+1, roleKeyLike, asShell)
	case r == rolePassword && hasAny(l.peek(next), digit):
		l.valueAt(next, r, asProse)
	default:
		l.valueAt(next, roleKeyLike, asProse)
	}
}

// secondArgument looks at the string that ends at i as the name in `setenv("TOKEN", "…")`.
func (l *layer) secondArgument(key string, i int) {
	next := skip(l.text, i+1, blank)
	if at(l.text, i) == ',' && opensQuote(at(l.text, next)) && !hasAny(key, blank) {
		if r := l.nameOf(key).role; r != roleNone {
			l.valueAt(next, r, asCode)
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
	if !isOneOf(at(text, sign), ":s?]*") {
		return sign
	}
	// A declared type, Make's ?=, a form's user[password], Markdown's bold.
	for _, between := range []string{": string =", " string =", " ?=", "]=", "**:"} {
		if strings.HasPrefix(text[i:], between) {
			return i + len(between) - 1
		}
	}
	return sign
}
