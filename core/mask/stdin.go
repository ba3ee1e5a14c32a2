package mask

import (
	"slices"
	"strings"
)

// These are the secrets that a command gets on its standard input, or that are written to a file.

// pipeReach is how far apart a secret and the command that reads it may be.
const pipeReach = 300

var (
	// A command with one of these words reads a secret.
	readerWords = setOf(`passwd chpasswd smbpasswd vncpasswd htpasswd mkpasswd kinit su login signin auth secret secrets cryptsetup
		keyring secret-tool encrypt_string openconnect unlock --with-token --with-api-key --passphrase-fd --passwd-on-stdin`)
	readerPhrases = []string{"sudo -S", "sudo -kS", "env add", "env update", "pass insert", "variable set", "kv put", "ssh-add -"}
	// These only pass their input on or search it, whatever their arguments say.
	filters = setOf("grep egrep rg sed awk jq tr cut head tail sort wc xargs tee cat claude")
)

// readsSecret reports whether a pipeline has a command that takes a secret on its standard input.
func readsSecret(pipeline string) bool {
	for command := range strings.SplitSeq(pipeline, "|") {
		words := strings.Fields(command)
		if len(words) == 0 || filters[words[0]] {
			continue
		}
		hasPhrase := slices.ContainsFunc(readerPhrases, func(phrase string) bool { return strings.Contains(command, phrase) })
		if hasPhrase || slices.ContainsFunc(words, isReaderWord) {
			return true
		}
	}
	return false
}

func isReaderWord(word string) bool {
	word = strings.TrimRight(word, ":*)")
	flag, isStdin := strings.CutSuffix(word, "-stdin")
	return readerWords[word] || (isStdin && classify(flag).role != roleNone)
}

// echoed masks what the echo or printf that ends at i prints, if it goes to a reader of secrets or to a file named for one.
func (l *layer) echoed(i int) {
	if i < l.echoEnd {
		return
	}
	var args []argument
	args, l.echoEnd = l.shellWords(i)
	printed := operandsOf(args)
	if len(printed) > 1 && strings.Contains(printed[0].text, "%s") {
		if strings.Trim(printed[0].text, `%s\n`) != "" { // The format makes something else of them.
			return
		}
		printed = printed[1:]
	}
	rest := l.text[l.echoEnd:min(len(l.text), l.echoEnd+pipeReach)]
	if end := strings.IndexAny(rest, "\n;&"); end >= 0 {
		rest = rest[:end]
	}
	isPiped := at(rest, 0) == '|' && at(rest, 1) != '|'
	for _, a := range printed {
		isOneWord := len(a.text) >= 6 && !strings.ContainsAny(a.text, "= ")
		switch {
		case isPiped && strings.Contains(rest, "chpasswd"):
			l.inArgument(a, (*layer).login)
		case isPiped && readsSecret(rest):
			l.inArgument(a, (*layer).answers)
		case isPiped && strings.Contains(rest, "base64") && isLogin(a.text):
			l.inArgument(a, (*layer).login)
		case at(rest, 0) == '>' && len(printed) == 1 && isOneWord && l.isSecretFile(strings.TrimLeft(rest, "> ")):
			l.password(a)
		}
	}
}

// answers masks each line of what is typed into a program's prompts, but for a yes or no.
func (l *layer) answers(start, end int) {
	text := l.text[start:end]
	if isOneOf(at(text, 0), "{[") && strings.Contains(text, `":`) { // JSON is read by its keys.
		return
	}
	for line := range strings.Lines(text) {
		if len(strings.TrimSpace(line)) > 1 {
			l.value(start, start+len(line), rolePassword)
		}
		start += len(line)
	}
}

func isLogin(text string) bool {
	user, _, found := strings.Cut(text, ":")
	return found && all(strings.ReplaceAll(user, "@", ""), wordChar|dot) && !hasAny(text, blank) && !isURL(text)
}

// isSecretFile reports whether text starts with a path such as ~/.vault_pass or token.txt.
func (l *layer) isSecretFile(text string) bool {
	path := strings.Trim(text[:until(text, 0, ")")], `"':*`)
	name := strings.TrimSuffix(path[strings.LastIndexByte(path, '/')+1:], ".txt")
	return l.nameOf(name).role >= roleSecret || strings.HasSuffix(name, ".key") || strings.Contains(path, "secrets/")
}

// hereText masks the here-string or the one-word here-document at i, if its command reads a secret.
func (l *layer) hereText(i int) {
	text := l.text
	command := text[max(0, i-pipeReach):i]
	command = command[strings.LastIndexAny(command, "\n;&")+1:]
	if at(text, i-1) == '<' || !readsSecret(command) {
		return
	}
	if strings.HasPrefix(text[i:], "<<<") {
		use := (*layer).answers
		if strings.Contains(command, "chpasswd") {
			use = (*layer).login
		}
		l.read(skip(text, i+len("<<<"), blank), asShell, use)
		return
	}
	near := text[:min(len(text), i+pipeReach)]
	start := skip(near, lineEnd(near, i), space)
	if end := until(near, start, ""); is(at(near, end), lineBreak) && !strings.HasSuffix(near[start:end], ":") {
		l.answers(start, end)
	}
}
