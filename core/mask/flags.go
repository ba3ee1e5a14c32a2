package mask

import "strings"

// These are the flags whose own name tells that they take a secret, whatever the program is.

// Words that follow a flag where it is talked about, not used.
var proseWords = setOf("flag option argument parameter switch is to or and in for with if")

// argument looks at a word or a list item that ends at i, and that more arguments may follow.
func (l *layer) argument(word string, i int) {
	switch {
	case at(word, 0) == '-':
		if next := nextArgument(l.text, i); len(word) > 1 && next > i && at(l.peek(next), 0) != '-' && !proseWords[l.peek(next)] {
			l.flag(word, next)
		}
	case word == "Bearer" || word == "bearer":
		l.read(i+1, asShell, func(inner *layer, start, end int) {
			if value := inner.text[start:end]; looksRandom(value) || (len(value) >= 8 && hasAny(value, digit)) {
				inner.value(start, end, roleAuthorization)
			}
		})
	case word == "echo" || word == "printf" || word == "Write-Output":
		l.echoed(i)
	case word == "ConvertTo-SecureString" && opensQuote(at(l.text, i+1)):
		l.valueAt(i+1, rolePassword, asShell)
	default:
		l.afterName(word, i)
	}
}

// nextArgument returns where the argument after i starts: in a command, a JSON list or a YAML list.
func nextArgument(text string, i int) int {
	i = skip(text, min(i, len(text)), blank)
	switch next := skip(text, min(i+1, len(text)), space); {
	case at(text, i) == ',':
		return next
	case at(text, i) == '\\' && is(at(text, i+1), lineBreak):
		return next
	case is(at(text, i), lineBreak) && strings.HasPrefix(text[next:], "- "):
		return skip(text, next+1, blank)
	}
	return i
}

// flag masks the value at i of a flag that takes a secret, and reports whether the flag is one.
func (l *layer) flag(flag string, i int) bool {
	const reach = 200
	switch {
	case flag == "--header":
		l.entryAt(i, roleHeader, asShell)
	case hasSuffix(flag, "-auth", "-creds") && strings.Contains(l.text[i:until(l.text[:min(len(l.text), i+reach)], i, "")], ":"):
		l.read(i, asShell, (*layer).login)
	case strings.HasPrefix(l.text[i:], "pass:") && strings.Contains(flag, "pass"): // As OpenSSL and apksigner take it.
		l.valueAt(i+len("pass:"), rolePassword, asShell)
	default:
		n := l.nameOf(flag)
		if n.role == roleNone || n.isCount || strings.HasPrefix(flag, "--no-") || strings.HasPrefix(flag, "--with-") || strings.HasPrefix(flag, "--ask-") {
			return false
		}
		how := asShell
		if strings.HasSuffix(l.text[:i], "- ") { // An item of a YAML list is one argument, blanks and all.
			how = asYAML
		}
		l.valueAt(i, n.role, how)
	}
	return true
}
