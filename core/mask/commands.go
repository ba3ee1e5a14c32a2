package mask

import (
	"slices"
	"strings"
)

// A program is a set of families of commands whose short flags carry a secret. It is a set, since
// one command may name several, as in `docker exec mongo curl …` or `redis-cli -h mysql …`.
type program uint16

const programOther program = 0

const (
	programCurl program = 1 << iota
	programHTTPie
	programMySQL // -pPASSWORD
	programLogin
	programRedis
	programCapitalP
	programLDAP
	programOpenSSL
	programKeygen
	programSecret // gh secret set
)

// passwordFlags are the flags whose next argument is a password, in some programs.
var passwordFlags = map[string]program{
	"-p": programLogin, "-a": programRedis, "-P": programCapitalP, "-w": programLDAP, "-k": programOpenSSL,
	"-b": programSecret, "--body": programSecret, "--value": programSecret, "-N": programKeygen,
}

func programOf(word string) program {
	switch word {
	case "curl":
		return programCurl
	case "http", "https", "xh":
		return programHTTPie
	case "mysql", "mysqldump", "mysqladmin", "mysqlimport", "mysqlcheck", "mysqlshow", "mysqlsh", "mariadb", "mariadb-dump", "mariadb-admin", "7z":
		return programMySQL
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "mongoexport", "mongoimport", "twine", "unlock-keychain", "create-keychain":
		return programLogin
	case "redis-cli", "valkey-cli":
		return programRedis
	case "sqlcmd", "bcp", "zip", "unzip", "mosquitto_pub", "mosquitto_sub": //nolint:misspell // The MQTT broker.
		return programCapitalP
	case "ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami":
		return programLDAP
	case "openssl":
		return programOpenSSL
	case "ssh-keygen":
		return programKeygen
	case "secret", "put-parameter":
		return programSecret
	}
	return programOther
}

func (l *layer) runs(p program) bool { return l.program&p != 0 }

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
	case word == "echo" || word == "printf":
		l.piped(i)
	case word == "ConvertTo-SecureString" && opensQuote(at(l.text, i+1)):
		l.valueAt(i+1, rolePassword, asShell)
	default:
		if i > l.urlEnd {
			l.program |= programOf(word)
		}
		l.afterName(word, i)
	}
}

// pipeReach is how far apart a password and the command that reads it may be.
const pipeReach = 300

// piped masks the argument after i if it is echoed to a command that reads a password.
func (l *layer) piped(i int) {
	rest := l.text[i:min(len(l.text), i+pipeReach)]
	if end := strings.IndexAny(rest, "\n;&"); end >= 0 {
		rest = rest[:end]
	}
	_, reader, _ := strings.Cut(rest, "|")
	start := i + 1
	for _, lead := range []string{" -n ", " %s ", ` '%s' `, ` "%s" `, ` '%s\n' `, ` "%s\n" `} {
		if strings.HasPrefix(rest, lead) {
			start = i + len(lead)
		}
	}
	switch {
	case strings.Contains(reader, "chpasswd"):
		l.read(start, asShell, (*layer).login)
	case readsPassword(reader) && !strings.Contains(rest[min(len(rest), start-i):], "%s"):
		l.valueAt(start, rolePassword, asShell)
	}
}

var passwordReaders = []string{"--password-stdin", "--with-token", "sudo -S", "secret set", "secret put", "secrets create", "secrets versions add"}

// readsPassword reports whether the last line of a text has a command that takes a secret on its standard input.
func readsPassword(text string) bool {
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return slices.ContainsFunc(passwordReaders, func(reader string) bool { return strings.Contains(line, reader) })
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
	case flag == "--header" || flag == "-H" && l.runs(programCurl):
		l.entryAt(i, roleHeader)
	case l.runs(programCurl) && (flag == "--user" || flag == "--proxy-user" || isShort && len(flag) < 7 && isOneOf(flag[len(flag)-1], "uU")),
		(flag == "--auth" || flag == "-a" && l.runs(programHTTPie)) && strings.Contains(l.text[i:until(l.text[:min(len(l.text), i+200)], i, "")], ":"):
		l.read(i, asShell, (*layer).login)
	case l.runs(programCurl) && flag == "-b":
		l.read(i, asShell, (*layer).cookies)
	case l.runs(passwordFlags[flag]):
		l.valueAt(i, rolePassword, asShell)
		l.program &^= passwordFlags[flag] // In `sshpass -p … ssh -p 22`, the second is a port.
	case (flag == "-pass" || flag == "-passin" || flag == "-passout") && strings.HasPrefix(l.text[i:], "pass:"):
		l.valueAt(i+len("pass:"), rolePassword, asShell)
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
	case flag == "-p" && l.runs(programMySQL|programLogin):
		l.valueAt(start+2, rolePassword, asShell)
	case flag == "-u" && l.runs(programCurl):
		l.read(start+2, asShell, (*layer).login)
	}
}
