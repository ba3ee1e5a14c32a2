package mask

import (
	"slices"
	"strings"
)

// These read the arguments of programs that the table in programs.go cannot describe.

func (l *layer) curl(args []argument) {
	for _, header := range valuesOf("-H", args) {
		l.inArgument(header, func(inner *layer, start, end int) { inner.entry(start, end, roleHeader) })
	}
	for _, cookies := range slices.Concat(valuesOf("-b", args), valuesOf("--cookie", args)) {
		l.inArgument(cookies, (*layer).cookies)
	}
}

// htpasswd takes the password last if -b is given: after a file and a user, or with -n after a user alone.
func (l *layer) htpasswd(args []argument) {
	hasLetter := func(letter string) bool {
		return slices.ContainsFunc(args, func(a argument) bool { return a.isFlag() && strings.Contains(a.text, letter) })
	}
	position := 2
	if hasLetter("n") {
		position = 1
	}
	operands := operandsOf(args)
	if hasLetter("C") { // The cost is a number among the operands.
		position++
	}
	if hasLetter("b") && position < len(operands) && (position == len(operands)-1 || !l.isProse(operands[position])) {
		l.password(operands[position])
	}
}

func (l *layer) lastOperand(args []argument) {
	if operands := operandsOf(args); len(operands) > 0 {
		last := operands[len(operands)-1]
		if !l.isProse(last) && !strings.HasPrefix(last.text, "sha") {
			l.password(last)
		}
	}
}

// oracle masks the password in user/password@database.
func (l *layer) oracle(args []argument) {
	for i, a := range operandsOf(args) {
		a = a.from(skipUserID(a.text))
		slash := skip(a.text, 0, wordChar)
		if slash == 0 || at(a.text, slash) != '/' {
			continue
		}
		end := strings.LastIndexByte(a.text, '@')
		if end < 0 {
			isFile := fileEnding(a.text) || strings.Count(a.text, "/") > 1
			if i > 1 || isFile || l.isProse(a.from(slash+1)) {
				continue
			}
			end = len(a.text)
		}
		l.password(a.upTo(end).from(slash + 1))
	}
}

func skipUserID(text string) int {
	if strings.HasPrefix(lowerASCII(text), "userid=") {
		return len("userid=")
	}
	return 0
}

// share masks the password that follows a network share, in `smbclient //host/share …` and `net use \\host\share …`.
func (l *layer) share(args []argument) {
	i := slices.IndexFunc(args, func(a argument) bool { return strings.HasPrefix(a.text, "//") || strings.HasPrefix(a.text, `\\`) })
	if i < 0 {
		return
	}
	for _, a := range args[i+1:] {
		if at(a.text, 0) == '/' { // A switch of Windows, such as /user:ada.
			continue
		}
		if !a.isFlag() && !l.isProse(a) {
			l.password(a)
		}
		return
	}
}

func (l *layer) openssl(args []argument) {
	for _, a := range args {
		if strings.HasPrefix(a.text, "pass:") {
			l.password(a.from(len("pass:")))
		}
	}
	if len(args) > 1 && args[0].text == "passwd" && !slices.Contains([]string{"-salt", "-in"}, args[len(args)-2].text) {
		l.lastOperand(args[1:])
	}
}

// poetry masks the last operand of `config pypi-token.NAME …` and `config http-basic.NAME USER …`.
func (l *layer) poetry(args []argument) {
	for i, a := range args {
		hasToken := strings.HasPrefix(a.text, "pypi-token.") && i+1 < len(args)
		hasLogin := strings.HasPrefix(a.text, "http-basic.") && i+2 < len(args)
		if hasToken || hasLogin {
			l.lastOperand(args)
		}
	}
}

// publish reads flags that mean something else in the other subcommands of Python's tools.
func (l *layer) publish(args []argument) {
	if indexOfWord(args, "publish") == 0 {
		l.argumentsOf(&program{flags: "-p -t -a"}, args)
	}
}

// literals masks the values of `kubectl create secret … --from-literal NAME=value`.
func (l *layer) literals(args []argument) {
	if indexOfWord(args, "secret") >= 0 {
		l.pairs(valuesOf("--from-literal", args), roleSecret)
	}
}

// namedSetting masks the value in `config set NAME value`, where the name is that of a secret.
func (l *layer) namedSetting(args []argument) {
	const furthest = 4
	for i := 0; i+1 < min(len(args), furthest+1); i++ {
		key, value := args[i].text, args[i+1]
		if args[i].isFlag() || value.isFlag() || strings.Contains(key, "=") || proseWords[value.text] {
			continue
		}
		n := l.nameOf(key[strings.LastIndexAny(key, "/:")+1:])
		isStage := harmlessValues[value.text] || value.text == "preview" // vercel env add NAME production
		isSubcommand := all(key, lower) && all(value.text, letter|joiner)
		if n.role >= roleSecret && !isStage && !isSubcommand && !l.isProse(value) && at(value.text, 0) != '=' {
			l.argumentValue(value, n.role)
		}
	}
}
