package mask

import "strings"

// This is the general rule: a word that looks like a credential is masked although nothing names it.
// What a word looks like is decided in looks.go. Here is where it starts and ends, and what excuses it.

const (
	shortestGuess = 8
	// Longer runs of base64 are images and other files.
	longestGuess = 1024
	// passwordMarks are the symbols that a guessed word may hold.
	passwordMarks = "!@#$%^&*+?~"
)

// guess looks at the word text[start:end], together with the symbols and words that are joined to it.
func (l *layer) guess(start, end int) {
	text := l.text
	isAlone := !isOneOf(at(text, end), passwordMarks+"/.")
	isTaken := start < l.guessEnd || start < l.tokenEnd || start < l.urlEnd || l.hasMargins
	if isTaken || (isAlone && end-start < shortestGuess) {
		return
	}
	if l.encodedKey(start) {
		return
	}
	for start > l.wordsFrom && start > l.guessEnd && isOneOf(text[start-1], "!@#^&*+?~") {
		start--
	}
	end = l.guessedWordEnd(end)
	l.guessEnd = end
	word := text[start:end]
	if len(word) < shortestGuess || len(word) > longestGuess || isPercentEncoded(word) {
		return
	}
	if word[0] == '-' { // The value of a flag such as -p may be attached.
		if !l.isCommandAt(start) || !is(word[1], letter) || !is(word[2], upper|digit) {
			return
		}
		start += len("-p")
	}
	if look := lookOf(text[start:end]); look != looksOrdinary && l.fits(look, start, end) {
		l.add(start, end, kindGuess)
	}
}

// guessWhole looks at a string that is one word. Its quotes say where a password ends, whatever symbols it holds.
func (l *layer) guessWhole() {
	const longest, otherMarks = 64, "/;:,()<>"
	text := l.text
	if len(text) < shortestGuess || len(text) > longest || skip(text, 0, wordChar) == len(text) || !hasAny(text, digit) {
		return
	}
	word := []byte(text)
	for i, b := range word {
		switch {
		case isOneOf(b, otherMarks) && i > 0:
			word[i] = '+'
		case !is(b, wordChar) && !isOneOf(b, passwordMarks), b == '*', referenceLength(text, i) > 0:
			return
		}
	}
	hasOwnMark := strings.ContainsAny(text[1:], "!@#%^&") && !isPercentEncoded(text) && !strings.Contains(text, "://")
	isRule := strings.HasSuffix(text, ")") && at(text, skip(text, 0, letter)) == '('
	isCode := isRule || strings.Contains(text, "()") || text[0] == '@' || text[0] == '-'
	if hasOwnMark && !isCode && strings.ContainsAny(text, otherMarks) && hasAny(text, upper) && !l.isLoginAtHost() &&
		lookOf(string(word)) == looksLikePassword && l.fits(looksLikePassword, 0, len(text)) {
		l.add(0, len(text), kindGuess)
		l.guessEnd = len(text)
	}
}

// isLoginAtHost reports whether the text reads as user:password@host or user:password, which have rules of their own.
func (l *layer) isLoginAtHost() bool {
	user := skip(l.text, 0, lower|joiner)
	return user > 0 && isOneOf(at(l.text, user), ":/")
}

// isPercentEncoded reports whether a word has an encoded symbol. It is judged once it is decoded.
func isPercentEncoded(word string) bool {
	i := strings.IndexByte(word, '%')
	if i < 0 || !isPercentEscape(word, i) {
		return false
	}
	code := word[i+1 : i+3]
	isCommonCode := isOneOf(code[0], "2357C") || code == "40"
	return isCommonCode && !hasAny(code, lower)
}

// guessedWordEnd passes the symbols after a word, and the words that they join to it.
func (l *layer) guessedWordEnd(end int) int {
	text := l.text
	for {
		b, next := at(text, end), at(text, end+1)
		switch {
		case is(b, wordChar):
			end++
		case b == '&' && (next == '&' || !continuesValue(text, end)),
			b == '*' && (l.inRule || next == '*') && !is(next, alnum),
			b == '@' && startsHost(text[end+1:]),
			b == '$' && (isOneOf(next, "{(") || referenceLength(text, end) > 0 || isVariableName(text[end+1:skip(text, end+1, wordChar)])):
			return end
		case isOneOf(b, passwordMarks):
			end++
		default:
			return end
		}
	}
}

func isVariableName(word string) bool { return len(word) >= 3 && all(word, upper|joiner) }

// startsHost reports whether text starts with a name that has a dot, a port or a path.
func startsHost(text string) bool {
	end := skip(text, 0, wordChar)
	return (end > 0 && isOneOf(at(text, end), ".:/") && is(at(text, end+1), alnum)) || strings.HasPrefix(text, "localhost")
}

// encodedKey masks the base64 at start if it has a slash or padding, which would end a word, and reports
// whether it is such. The lines that follow a full line belong to it, as in a private key without its first line.
func (l *layer) encodedKey(start int) bool {
	const shortest, fullLine = 20, 60
	text := l.text
	if start < l.base64End {
		return false
	}
	end := skip(text, start, alnum|plus)
	for at(text, end) == '/' {
		end = skip(text, end+1, alnum|plus)
	}
	l.base64End = end
	body := text[start:end]
	for end-l.base64End < 2 && at(text, end) == '=' {
		end++
	}
	isWhole := !is(at(text, end), wordChar|base64Mark) && !isOneOf(at(text, end), passwordMarks)
	isEncoded := (end > l.base64End && (end-start)%4 == 0) || strings.Contains(body, "/") || len(body) >= fullLine
	if end-start < shortest || !isWhole || !isEncoded || !isRandomBase64(body) {
		return false
	}
	for isOneOf(at(text, start-1), "/+") && !is(at(text, start-2), wordChar|dot) && start > l.guessEnd {
		start--
	}
	fits := end-start <= longestGuess && l.fits(looksLikeKey, start, end)
	for length := end - start; length >= fullLine && is(at(text, end), lineBreak); {
		next := skip(text, end, space)
		nextEnd := skip(text, next, alnum|base64Mark)
		length = nextEnd - next
		if length == 0 || (length%4 != 0 && length < fullLine) || nextEnd != lineEnd(text[:min(len(text), nextEnd+1)], nextEnd) {
			break
		}
		end = nextEnd
	}
	l.guessEnd = end
	if fits {
		l.add(start, end, kindGuess)
	}
	return true
}

// fits reports whether the surroundings of text[start:end] allow it to be a credential.
func (l *layer) fits(look look, start, end int) bool {
	text := l.text
	before, after := at(text, start-1), at(text, end)
	isFileOrHost := (before == '.' && is(at(text, start-2), wordChar)) || (after == '.' && is(at(text, end+1), alnum))
	isCode := after == '(' || before == '$' || before == '\\' || before == '%'
	isKey := after == '=' && is(at(text, end+1), wordChar) && !hasAny(text[start:end], lower)
	switch {
	case l.isPublic || start < l.publicEnd || hasPlaceholder(text[start:end]):
		return false
	case isFileOrHost && look == looksLikeKey && end-start >= 24 && !fileEnding(text[start:until(text, end, `"',;)`)]):
		// One part of a token with dots in it.
	case isFileOrHost, isCode, isKey, after == '/':
		return false
	case before == '/' && (look != looksLikePassword || !followsUser(text, start-1)):
		return false
	}
	if l.namesPublicValue(wordBefore(text, start)) {
		return false
	}
	if look == looksLikeHash || look == looksLikeName {
		return l.isCommandAt(start) && !l.isAboutNames(start)
	}
	return true
}

// followsUser tells the slash at i in admin/password from one in a longer path.
func followsUser(text string, i int) bool {
	user := skipBack(text, i, wordChar)
	return user < i && !isOneOf(at(text, user-1), "/.~")
}

// wordBefore returns the key, flag or word that comes before the value at i in its line.
func wordBefore(text string, i int) string {
	const reach = 60
	near := strings.TrimRight(text[max(0, i-reach):i], " \t\"'`:=,")
	return near[skipBack(near, len(near), wordChar):]
}

// namesPublicValue reports whether a key, flag or word says that what follows is an identifier, a checksum or the like.
func (l *layer) namesPublicValue(word string) bool {
	return word == "h1" || l.nameOf(word).isPublic
}

// Programs whose operands are commits, containers, files and patterns.
var namingPrograms = setOf(`git gh glab hg svn jj docker podman cd ls cat head tail less mkdir rmdir rm mv cp touch find grep rg ag sed awk
	tar wc stat tree open code md5 md5sum shasum sha1sum sha256sum sha512sum go cargo npm pnpm yarn pytest nix brew apt apt-get`)

// isAboutNames reports whether the command around i is one whose hashes and numbered names are no credentials.
func (l *layer) isAboutNames(i int) bool {
	if list := len(l.frames) - 1; list > 0 && l.frames[list].holds == holdsArguments && l.frames[list-1].command != "" {
		return l.frames[list-1].command == "git"
	}
	before := l.text[max(0, i-pipeReach):i]
	before = before[strings.LastIndexAny(before, "\n;&|(")+1:]
	words := strings.Fields(before)
	if len(words) == 0 {
		return l.inNamingCommand
	}
	after := l.text[i:lineEnd(l.text[:min(len(l.text), i+pipeReach)], i)]
	isRun := len(words) > 1 && (words[1] == "run" || words[1] == "exec")
	return l.inNamingCommand || (namingPrograms[words[0]] && !isRun) || strings.Contains(after, "sum -c")
}
