package risk

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// againstUnknown holds back all that is neither a task of the project nor known to be routine.
func (c Command) againstUnknown() string {
	asksAboutItself := slices.Equal(c.arguments(), []string{"--version"}) || slices.Equal(c.arguments(), []string{"--help"})
	isRemote := slices.Contains(remotePrograms, c.program())
	switch {
	case asksAboutItself, isRemote && c.onlyReads():
		return ""
	case isRemote:
		return "It may change a cloud, a registry or a database, so a person should see each call."
	case c.isCheck, c.isTask(), c.isRoutine():
		return ""
	}
	what := strings.TrimSpace(c.words[0] + " " + c.subcommand())
	return "Permlens does not know what " + words.Code(what) + " does. If it is harmless, add the rule yourself."
}

func (c Command) isTask() bool {
	return c.runsTask || c.isScript() || slices.Contains(taskRunners, c.program()) || slices.Contains(shortScriptRunners, c.program())
}

func (c Command) isRoutine() bool {
	program, verb := c.program(), c.subcommand()
	if operands := c.operands(); slices.Contains(groups, verb) && !slices.Contains(routineSubcommands, verb) && len(operands) > 1 {
		verb = operands[1] // As in `docker compose up`.
	}
	isChecking := !isFileOrText(verb) && (startsWithWord(verb, checkingSubcommands) || verb == "routes" || verb == "report")
	switch {
	case slices.Contains(utilities, program):
		return true
	case slices.Contains(goalRunners, program):
		return !slices.ContainsFunc(c.operands(), isUnknownGoal)
	case slices.Contains(toolchains, program):
		return isChecking
	}
	hasSubcommands := slices.Contains(withSubcommands, program) || slices.Contains(packageManagers, program)
	return hasSubcommands && (isChecking || slices.Contains(routineSubcommands, verb))
}

func isUnknownGoal(goal string) bool {
	if strings.HasPrefix(goal, ":") { // Gradle's path to a project, as in `:app:test`.
		goal = goal[strings.LastIndex(goal, ":"):]
	}
	return slices.ContainsFunc(wordsOf(goal), func(word string) bool { return !slices.Contains(goalWords, word) })
}

// onlyReads reports whether a remote program's verb reads, and none of the words around it changes anything.
func (c Command) onlyReads() bool {
	if c.program() == "gh" && c.subcommand() == "api" {
		return true // Without a flag that sends, it only fetches.
	}
	named := c.wordsBeforeOptions()
	changes := func(word string) bool {
		return slices.Contains(finalActions, word) || startsWithWord(word, changingVerbs)
	}
	if slices.ContainsFunc(named, changes) || slices.Contains(named, "auth") {
		return false
	}
	reads := func(word string) bool { return slices.Contains(readingVerbs, word) }
	position, isKnown := verbPositions[c.program()]
	switch {
	case isKnown:
		return position <= len(named) && startsWithWord(named[position-1], readingVerbs)
	case slices.Contains(deepPrograms, c.program()):
		return slices.ContainsFunc(named, func(word string) bool { return word == "list" || word == "describe" || word == "show" })
	}
	return slices.ContainsFunc(named[:min(len(named), 2)], reads)
}

// wordsBeforeOptions returns the first few words that are surely no flag's value.
func (c Command) wordsBeforeOptions() []string {
	const most = 4
	var named []string
	for at := 1; at < len(c.words) && len(named) < most; at++ {
		word, previous := c.words[at], c.words[at-1]
		mayBeValue := isFlag(previous) && !strings.Contains(previous, "=")
		if !isFlag(word) && !mayBeValue && !isFileOrText(word) {
			named = append(named, word)
		}
	}
	return named
}
