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
	if slices.Contains(shortScriptRunners, c.program()) && !c.runsTask {
		// Without `run`, the word may also be a subcommand, or the program of a package.
		if slices.Contains(remotePrograms, name) || slices.Contains(finalPrograms, name) {
			return true
		}
		if slices.Contains(routineSubcommands, name) {
			return false
		}
	}
	return AgainstTask(name) != ""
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
	if c.program() == "dotnet" && strings.HasPrefix(word, "/") && strings.Contains(word, ":") {
		word = "-" + word[1:] // MSBuild takes `/t:Publish` for `-t:Publish`.
	}
	isOperand := c.isChecker || (c.isCheck && at >= c.Head && !isFlag(word))
	isHarmlessRun := word == "run" && at == 1 && (c.runsTask || c.isCheck || c.program() == "gh")
	switch {
	case NamesSecret(word) && !strings.Contains(word, " "), isFlag(word) && hasWord(word, []string{"token", "password"}):
		return WhySecret
	case c.sends(word):
		return whyName
	case isOperand, isHarmlessRun:
		return ""
	case slices.Contains(interpreters, programName(word)) && !slices.Contains(remotePrograms, c.program()):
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
	isAboutBranch := c.program() == "git" && slices.Contains([]string{"branch", "switch", "worktree"}, c.subcommand())
	if isAboutBranch && forcingBranchFlags().MatchString(word) {
		return true
	}
	if isFlag(word) {
		flag, _, _ := strings.Cut(word, "=")
		return startsWithWord(flag, finalFlags) || namesFinalAction(flag)
	}
	restoresPackages := c.program() == "dotnet" && word == "restore"
	if isFileOrText(word) || restoresPackages {
		return false
	}
	if slices.Contains(c.tasks(), word) { // Its name is judged as a task's.
		return slices.Contains(finalSubcommands, word)
	}
	// A remote program's verb decides, so that `gh release list` only reads.
	isJudgedByVerb := slices.Contains(remotePrograms, c.program())
	aimsAtLive := !c.isCheck && hasWord(word, liveTargets)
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
