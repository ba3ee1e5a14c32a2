package risk

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

// AgainstExact judges a rule for just this command. The assignments before it can name its target.
func (c Command) AgainstExact(assignments []string) string {
	return cmp.Or(c.againstWords(), c.againstAssignments(assignments), c.againstUnknown())
}

// AgainstWildcard judges a rule for the command's head with any arguments.
func (c Command) AgainstWildcard() string {
	if c.runsTask && slices.Contains(listRunners, c.program()) {
		return "It could run any task, so only exact tasks are proposed."
	}
	head := c
	head.words = c.words[:c.Head]
	why := head.againstWords()
	switch {
	case why != "":
		return why
	case !c.isCheck:
		return "Its arguments vary, and with any arguments it could do far more than it did here."
	case head.words[c.Head-1] == "build" && slices.Contains(publishingBuilders, c.program()):
		return "With any arguments it could publish what it builds."
	}
	return ""
}

// againstWords looks for a word that is known to do harm.
func (c Command) againstWords() string {
	why := c.againstProgram()
	for at := c.programAt + 1; at < len(c.words); at++ {
		why = cmp.Or(why, c.againstArgument(at))
	}
	if why == "" && slices.ContainsFunc(c.tasks(), c.isHarmfulTask) {
		return whyName
	}
	return why
}

func (c Command) isHarmfulTask(name string) bool {
	isPackageSubcommand := slices.Contains(shortScriptRunners, c.program()) && slices.Contains(routineSubcommands, name)
	return !isPackageSubcommand && AgainstTask(name) != ""
}

func runsAnyCode(what string) string { return words.Code(what) + " can run any code." }

func (c Command) againstProgram() string {
	program := c.program()
	family, _, _ := strings.Cut(program, ".") // As of `mkfs.ext4`.
	task := program
	if path.Ext(program) != "" {
		task = c.words[c.programAt] // A script's folder tells what it is for, and that of `target/release/app` does not.
	}
	switch {
	case slices.Contains(launchers, program), slices.Contains(interpreters, program):
		return runsAnyCode(c.words[c.programAt])
	case slices.Contains(revealers, program):
		return WhySecret
	case slices.Contains(finalPrograms, family), OfTool(program) >= Exposes, isFinalTask(task):
		return whyName
	}
	return ""
}

func (c Command) againstArgument(at int) string {
	word := c.words[at]
	isOperand := c.isCheck && at >= c.Head && !isFlag(word)
	isHarmlessRun := word == "run" && at == 1 && (c.runsTask || c.isCheck || c.program() == "gh")
	switch {
	case NamesSecret(word) && !strings.Contains(word, " "), isFlag(word) && hasWord(word, []string{"token", "password"}):
		return WhySecret
	case c.sends(word):
		return whyName
	case isOperand, isHarmlessRun:
		return ""
	case slices.Contains(interpreters, programName(word)):
		return runsAnyCode(word)
	case slices.Contains(runningWords, word):
		return runsAnyCode(c.words[0] + " " + word)
	case c.isFinalArgument(word):
		return whyName
	}
	return ""
}

func (c Command) sends(argument string) bool {
	pattern := sendingArguments[c.program()]
	// Of `gh`, only `api` takes these flags for a request's body.
	isOtherUse := c.program() == "gh" && c.subcommand() != "api"
	return pattern != nil && !isOtherUse && pattern().MatchString(argument)
}

func (c Command) isFinalArgument(word string) bool {
	if slices.Contains(strings.Fields(finalForProgram[c.program()]), word) {
		return true
	}
	if isFlag(word) {
		flag, _, _ := strings.Cut(word, "=")
		return startsWithWord(flag, finalFlags) || namesFinalAction(flag)
	}
	if isFileOrText(word) {
		return false
	}
	// A remote program's verb decides, so that `gh release list` only reads.
	isJudgedByVerb := slices.Contains(remotePrograms, c.program())
	aimsAtLive := !c.isCheck && hasWord(word, liveTargets) && !slices.Contains(c.tasks(), word)
	isFinalByName := !isJudgedByVerb && (namesFinalAction(word) || aimsAtLive)
	return isFinalByName || slices.Contains(finalSubcommands, word) || OfTool(word) >= Exposes
}

func (c Command) againstAssignments(assignments []string) string {
	onlyBuilds := startsWithWord(c.words[c.Head-1], []string{"build"}) || startsWithWord(c.subcommand(), []string{"build"})
	for _, assignment := range assignments {
		name, _, _ := strings.Cut(assignment, "=")
		aimsAtLive := !onlyBuilds && !isFileOrText(assignment) && hasWord(assignment, liveTargets)
		if namesFinalAction(name) || aimsAtLive {
			return whyName
		}
	}
	return ""
}

// againstUnknown holds back all that is neither a task of the project nor known to be routine.
func (c Command) againstUnknown() string {
	program, subcommand := c.program(), c.subcommand()
	asksAboutItself := slices.Equal(c.arguments(), []string{"--version"}) || slices.Equal(c.arguments(), []string{"--help"})
	if asksAboutItself {
		return ""
	}
	if slices.Contains(remotePrograms, program) {
		return c.againstRemote()
	}
	isTask := c.runsTask || c.isScript() || slices.Contains(taskRunners, program) || slices.Contains(shortScriptRunners, program)
	isChecking := !isFileOrText(subcommand) && startsWithWord(subcommand, checkingSubcommands)
	if c.isCheck || isTask || isChecking || c.isRoutine() {
		return ""
	}
	what := strings.TrimSpace(c.words[0] + " " + subcommand)
	return "Permlens does not know what " + words.Code(what) + " does. If it is harmless, add the rule yourself."
}

func (c Command) isRoutine() bool {
	program := c.program()
	if slices.Contains(utilities, program) {
		return true
	}
	verb := c.subcommand()
	if c.Head == 3 && !slices.Contains(routineSubcommands, verb) {
		verb = c.words[2] // As in `docker compose up`.
	}
	hasSubcommands := slices.Contains(withSubcommands, program) || slices.Contains(packageManagers, program)
	return hasSubcommands && slices.Contains(routineSubcommands, verb)
}

// againstRemote wants a reading verb and no changing one, among the first words that are no flags.
func (c Command) againstRemote() string {
	const maxSubcommandWords = 4
	const why = "It may change a cloud, a registry or a database, so a person should see each call."
	if c.program() == "gh" && c.subcommand() == "api" {
		return "" // Without a flag that sends, it only fetches.
	}
	count, reads := 0, false
	for at := 1; at < len(c.words) && count < maxSubcommandWords; at++ {
		word, previous := c.words[at], c.words[at-1]
		if isFlag(word) || isFileOrText(word) {
			continue
		}
		count++
		mayBeValue := isFlag(previous) && !strings.Contains(previous, "=")
		if reads && mayBeValue {
			break
		}
		if slices.Contains(finalActions, word) || startsWithWord(word, changingVerbs) {
			return why
		}
		reads = reads || (startsWithWord(word, readingVerbs) && !mayBeValue)
	}
	if !reads {
		return why
	}
	return ""
}
