package mask

import (
	"slices"
	"strings"
)

// command masks the credentials of the command whose program is named at i.
func (l *layer) command(i int) {
	if i < l.commandEnd {
		return
	}
	var words []argument
	words, l.commandEnd = l.shellWords(i)
	l.arguments(words)
}

// commandList masks the credentials in the list at i, which holds a command or the arguments of one.
func (l *layer) commandList(i int) {
	if i < l.commandEnd {
		return
	}
	items, end := l.listItems(i)
	l.commandEnd = end
	name := l.top().command
	if name == "" {
		name = l.commandAfter(end)
	}
	l.arguments(append([]argument{{text: name}}, items...))
}

// commandAfter returns the value of a `command` member that follows a list of arguments, or "".
func (l *layer) commandAfter(i int) string {
	const reach = 40
	key := strings.Index(l.text[i:min(len(l.text), i+reach)], "command")
	if key < 0 || strings.ContainsAny(l.text[i:i+key], "{}") {
		return ""
	}
	value := strings.TrimLeft(l.text[i+key+len("command"):], `": `)
	return value[:until(value, 0, `",`)]
}

// arguments reads the words after each program that they name, as one may run another: `docker exec db mysql -p…`.
func (l *layer) arguments(words []argument) {
	for i, word := range words {
		name := word.text[strings.LastIndexAny(word.text, `/\`)+1:]
		if strings.Contains(word.text, "://") {
			continue
		}
		for _, p := range programsByName[strings.TrimSuffix(name, ".exe")] {
			l.argumentsOf(p, words[i+1:])
		}
	}
}

func (l *layer) argumentsOf(p *program, args []argument) {
	for flag := range strings.FieldsSeq(p.flags) {
		if values := valuesOf(flag, args); len(values) > 0 && !isPortMapping(values[0].text) {
			l.password(values[0])
		}
	}
	for flag := range strings.FieldsSeq(p.attached) {
		for _, a := range args {
			if strings.HasPrefix(a.text, flag) && !isPortMapping(a.text[len(flag):]) {
				l.password(a.from(len(flag)))
			}
		}
	}
	for flag := range strings.FieldsSeq(p.logins) {
		for _, value := range valuesOf(flag, args) {
			l.inArgument(value, (*layer).login)
		}
	}
	for run := range strings.SplitSeq(p.after, ",") {
		if a, found := operandAfter(strings.Fields(run), args); found && !l.isProse(a) {
			l.password(a)
		}
	}
	l.pairs(argumentsAfter(p.pairsAfter, args), roleSecret)
	l.pairs(argumentsAfter(p.variablesAfter, args), roleEnv)
	if p.own != nil {
		p.own(l, args)
	}
}

// inArgument calls use with the decoded text of an argument.
func (l *layer) inArgument(a argument, use func(inner *layer, start, end int)) {
	l.decoded(region{start: a.start, end: a.start + len(a.text), encoding: a.encoding}, use)
}

func (l *layer) argumentValue(a argument, r role) {
	l.inArgument(a, func(inner *layer, start, end int) { inner.value(start, end, r) })
}

func (l *layer) password(a argument) {
	if !proseWords[a.text] && !isPath(a.text) {
		l.argumentValue(a, rolePassword)
	}
}

// isProse reports whether an operand is more likely the next word of a sentence.
func (l *layer) isProse(a argument) bool {
	isQuoted := opensQuote(at(l.text, a.start-1))
	return !l.isCommandAt(a.start) && !isQuoted && all(strings.TrimRight(a.text, ".,:"), letter|joiner) && !looksRandom(a.text)
}

// pairs masks the value of each NAME=value.
func (l *layer) pairs(args []argument, r role) {
	for _, a := range args {
		if sign := strings.IndexByte(a.text, '='); sign > 0 && !a.isFlag() && at(a.text, sign+1) != '@' {
			l.argumentValue(a.from(sign+1), r)
		}
	}
}

// valuesOf returns what each use of a flag is given: `-p x`, `-p=x`, `-px`, or `-vp x` among other letters.
func valuesOf(flag string, args []argument) []argument {
	const mostLetters = 6
	var values []argument
	isLetter := len(flag) == 2 && flag[0] == '-'
	for i, a := range args {
		rest, hasFlag := strings.CutPrefix(a.text, flag)
		endsGroup := isLetter && a.isFlag() && len(a.text) <= mostLetters && all(a.text[1:], letter) &&
			a.text[len(a.text)-1] == flag[1] && !singleDashWords[a.text]
		switch {
		case a.text == flag || endsGroup:
			if i+1 < len(args) && !args[i+1].isFlag() {
				values = append(values, args[i+1])
			}
		case hasFlag && rest[0] == '=':
			values = append(values, a.from(len(flag)+1))
		case hasFlag && isLetter && !isFlagName(rest):
			values = append(values, a.from(len(flag)))
		}
	}
	return values
}

// singleDashWords are flags that read as a group of letters.
var singleDashWords = setOf("-help -host -port -out -text -cert -salt -check -list -http -smtp -data -raw -new -show -test -setup")

// isFlagName tells the rest of a longer flag, as in -key or -path=x, from an attached value.
func isFlagName(rest string) bool {
	name, _, _ := strings.Cut(rest, "=")
	return all(name, lower|joiner)
}

func isPortMapping(value string) bool {
	return strings.Contains(value, ":") && strings.Trim(value, "0123456789.:") == ""
}

func indexOfWord(args []argument, word string) int {
	return slices.IndexFunc(args, func(a argument) bool { return a.text == word })
}

// argumentsAfter returns the arguments that follow the first of some words.
func argumentsAfter(words string, args []argument) []argument {
	for word := range strings.FieldsSeq(words) {
		if i := indexOfWord(args, word); i >= 0 {
			return args[i+1:]
		}
	}
	return nil
}

// operandAfter returns the operand that follows a run of words. It passes over flags that the run does not name.
func operandAfter(run []string, args []argument) (argument, bool) {
	if len(run) == 0 {
		return argument{}, false
	}
	matched := 0
	for _, a := range args {
		switch {
		case matched < len(run) && a.text == run[matched]:
			matched++
		case a.isFlag():
			if matched > 0 && !strings.Contains(a.text, "=") { // What follows may be this flag's value.
				return argument{}, false
			}
		case matched == len(run):
			name, _, isPair := strings.Cut(strings.TrimRight(a.text, "="), "=")
			isSwitch := at(a.text, 0) == '/'
			return a, !isSwitch && (!isPair || !all(name, letter|joiner))
		case run[matched] == "_":
			matched++
		default:
			matched = 0
		}
	}
	return argument{}, false
}

func operandsOf(args []argument) []argument {
	return slices.DeleteFunc(slices.Clone(args), argument.isFlag)
}
