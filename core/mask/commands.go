package mask

import "strings"

// A program is a family of commands whose short flags carry a secret.
type program uint8

const (
	programOther program = iota
	programCurl
	programMySQL // -pPASSWORD
	programLogin // -p PASSWORD
	programRedis
)

func programOf(word string) program {
	switch word {
	case "curl":
		return programCurl
	case "mysql", "mysqldump", "mysqladmin", "mysqlimport", "mysqlsh", "mariadb", "mariadb-dump", "7z":
		return programMySQL
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore":
		return programLogin
	case "redis-cli":
		return programRedis
	}
	return programOther
}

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
			if value := inner.text[start:end]; looksRandom(value) || len(value) >= 8 && hasAny(value, digit) {
				inner.value(start, end, roleAuthorization)
			}
		})
	case word == "password" || word == "PASSWORD" || word == "BY" && strings.HasSuffix(l.text[:i], "IDENTIFIED BY"):
		if at(l.text, i+1) == '\'' { // SQL
			l.valueAt(i+1, rolePassword, asShell)
		} else if next := i + len(" is "); strings.HasPrefix(l.text[i:], " is ") && hasAny(l.peek(next), digit) {
			l.valueAt(next, rolePassword, asProse)
		} else {
			l.valueAt(i+1, roleKeyLike, asShell)
		}
	case len(word) > 10 && strings.Contains(word, "_"): // aws configure set aws_secret_access_key …
		if l.nameOf(word).role >= roleSecret {
			l.valueAt(i+1, roleKeyLike, asShell)
		}
	default:
		if p := programOf(word); p != programOther {
			l.program = p
		}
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
	isShort := !strings.HasPrefix(flag, "--")
	switch {
	case flag == "--header" || flag == "-H" && l.program == programCurl:
		l.entryAt(i, roleHeader)
	case l.program == programCurl && (flag == "--user" || flag == "--proxy-user" || isShort && len(flag) < 7 && isOneOf(flag[len(flag)-1], "uU")),
		flag == "--auth" && strings.Contains(l.text[i:until(l.text[:min(len(l.text), i+200)], i, "")], ":"):
		l.read(i, asShell, (*layer).login)
	case l.program == programCurl && flag == "-b":
		l.read(i, asShell, (*layer).cookies)
	case l.program == programLogin && flag == "-p", l.program == programRedis && flag == "-a":
		l.valueAt(i, rolePassword, asShell)
		l.program = programOther
	default:
		n := l.nameOf(flag)
		if n.role == roleNone || n.isCount || strings.HasPrefix(flag, "--no-") || strings.HasPrefix(flag, "--with-") || strings.HasPrefix(flag, "--ask-") {
			return false
		}
		l.valueAt(i, n.role, asShell)
	}
	return true
}

// attachedArgument looks at a short flag with its value in the same word, text[start:end].
func (l *layer) attachedArgument(start, end int) {
	if end-start < 2 {
		return
	}
	switch flag := l.text[start : start+2]; {
	case flag == "-p" && (l.program == programMySQL || l.program == programLogin):
		l.valueAt(start+2, rolePassword, asShell)
	case flag == "-u" && l.program == programCurl:
		l.read(start+2, asShell, (*layer).login)
	}
}
