package risk

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A Command is the words of one command, with what is known of its program.
type Command struct {
	words []string
	// programAt is 0, but where a runner starts a checker, as in `npx tsc`.
	programAt int
	// Head counts the words that say what it does, as in `gh pr view`.
	Head int
	// isCheck says that the head checks, builds or looks, so that the words after it are only operands.
	isCheck bool
	// isChecker says that the program itself only checks, so that its flags are harmless too.
	isChecker bool
	// runsTask says that the name of a task follows `run`.
	runsTask bool
}

// ReadCommand takes at least one word.
func ReadCommand(words []string) Command {
	c := Command{words: words, Head: 1}
	if at := checkerPosition(words); at >= 0 {
		c.programAt = at
		c.Head = at + 1
		c.isCheck = true
		c.isChecker = true
		return c
	}
	program := words[0]
	isRun := len(words) > 2 && words[1] == "run" && !isFlag(words[2])
	if isRun && slices.Contains(listRunners, program) && !strings.ContainsAny(words[2], "./") {
		c.Head = 2
		c.runsTask = true
		return c
	}
	if len(words) < 2 || !slices.Contains(withSubcommands, program) {
		return c
	}
	c.runsTask = isRun && slices.Contains(scriptRunners, program)
	isWorkflowRun := isRun && program == "gh"
	isGroup := len(words) > 2 && slices.Contains(groups, words[1])
	c.Head = 2
	if c.runsTask || isWorkflowRun || isGroup {
		c.Head = 3
	}
	verb, _, _ := strings.Cut(words[c.Head-1], ":") // A script such as `test:unit`.
	c.isCheck = slices.Contains(checkingSubcommands, verb) || slices.Contains(checkingPairs, strings.Join(words[:c.Head], " "))
	return c
}

// checkerPosition finds a program that only checks, tests or formats, and is -1 for any other command.
func checkerPosition(words []string) int {
	if slices.Contains(checkers, path.Base(words[0])) {
		return 0
	}
	for _, runner := range checkerRunners {
		at := strings.Count(runner, " ") + 1
		if at >= len(words) || strings.Join(words[:at], " ") != runner {
			continue
		}
		// `ruff` has subcommands, but none that does harm.
		if slices.Contains(checkers, words[at]) || words[at] == "ruff" {
			return at
		}
	}
	return -1
}

// program is without its folder, version and `.exe`.
func (c Command) program() string { return programName(c.words[c.programAt]) }

func programName(word string) string {
	name := strings.TrimSuffix(path.Base(word), ".exe")
	return cmp.Or(strings.TrimRight(name, "0123456789."), word)
}

func (c Command) arguments() []string { return c.words[c.programAt+1:] }

// isScript reports whether the program is named by a path within the project.
func (c Command) isScript() bool {
	written := c.words[c.programAt]
	isElsewhere := path.IsAbs(written) || strings.HasPrefix(written, "~") || strings.Contains(written, "node_modules/") || strings.Contains(written, "venv/")
	return strings.Contains(written, "/") && !isElsewhere && !slices.Contains(wrappers, c.program())
}

// tasks returns the names of the tasks that it runs.
func (c Command) tasks() []string {
	named := slices.DeleteFunc(slices.Clone(c.arguments()), isFlag)
	switch {
	case slices.Contains(taskRunners, c.program()):
		return named
	case c.runsTask && slices.Contains(listRunners, c.program()):
		return named[1:]
	case c.runsTask:
		return named[1:2]
	case slices.Contains(shortScriptRunners, c.program()) && !c.isCheck:
		return named
	case slices.Contains(shortScriptRunners, c.program()):
		return named[:1]
	}
	return nil
}

// subcommand returns the first argument that is surely no flag's value. Where each may be one, it returns the last.
func (c Command) subcommand() string {
	found, mayBeValue := "", false
	for _, word := range c.arguments() {
		if isFlag(word) {
			mayBeValue = !strings.Contains(word, "=")
			continue
		}
		if strings.HasPrefix(word, "+") { // A toolchain, as in `cargo +nightly`.
			continue
		}
		found = word
		if !mayBeValue {
			break
		}
		mayBeValue = false
	}
	return found
}

// operands returns the arguments but for flags, and the values of the flags that are known to take one.
func (c Command) operands() []string {
	var operands []string
	for at := c.programAt + 1; at < len(c.words); at++ {
		if !isFlag(c.words[at]) && !slices.Contains(valueFlags, c.words[at-1]) {
			operands = append(operands, c.words[at])
		}
	}
	return operands
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

// isFileOrText reports whether a word says nothing of what a command does. The name of a configuration file may.
func isFileOrText(word string) bool {
	isConfiguration := slices.Contains([]string{".yml", ".yaml", ".toml", ".mk"}, path.Ext(word))
	return strings.Contains(word, " ") || (strings.ContainsAny(word, "/.") && !isConfiguration)
}
