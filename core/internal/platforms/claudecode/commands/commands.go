// Package commands judges single programs by the tables of package release: whether a use of one only
// reads, and which of its arguments are files.
package commands

import (
	"maps"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

// lookUp finds the read-only command that a command's first words name, and returns the other words too.
func lookUp(c shell.Command) (name string, known release.ReadOnlyCommand, rest []shell.Word, found bool) {
	const maxNameWords = 3 // As in `git stash list`.
	for n := min(len(c.Words), maxNameWords); n > 0; n-- {
		name := strings.Join(texts(c.Words[:n]), " ")
		for _, family := range []map[string]release.ReadOnlyCommand{release.TextTools, release.SystemTools, release.GitCommands} {
			if known, found := family[name]; found {
				return name, known, c.Words[n:], true
			}
		}
	}
	return c.Name(), release.ReadOnlyCommand{TakesGlobs: true}, c.Words[1:], isOneOf(c.Name(), release.AlwaysReadOnly)
}

// IsReadOnly reports whether Claude Code runs a command unasked, as long as its files are in the workspace.
func IsReadOnly(c shell.Command) bool {
	isKnown, obstacle := checkReadOnly(c)
	return isKnown && obstacle == ""
}

// Obstacle names what keeps a normally read-only program from being so here, as in "the flag `-o`".
// It is "" for a read-only command, and for a program that never is one.
func Obstacle(c shell.Command) string {
	_, obstacle := checkReadOnly(c)
	return obstacle
}

// checkReadOnly reports whether the program can be read-only at all, and what keeps this use from being so.
func checkReadOnly(c shell.Command) (isKnown bool, obstacle string) {
	if len(c.Words) == 0 {
		return false, ""
	}
	if slices.Contains(release.ReadOnlyLines, strings.Join(texts(c.Words), " ")) {
		return len(c.Assignments) == 0, ""
	}
	name, known, rest, found := lookUp(c)
	if !found {
		return false, ""
	}
	if len(c.Assignments) > 0 {
		return true, "the assignment " + words.Code(c.Assignments[0].Source)
	}
	permitted := flags(known.Flags)
	if known.TakesGlobs && slices.ContainsFunc(rest, isGlob) && release.GlobHidesFlags.Applies() {
		permitted = ""
	}
	for _, w := range rest {
		if obstacle := argumentObstacle(c.Name(), w, known.TakesGlobs, permitted != ""); obstacle != "" {
			return true, obstacle
		}
	}
	args := permitted.parse(rest, c.Name())
	if permitted != "" && args.badFlag != "" {
		return true, theFlag(args.badFlag)
	}
	if check := checks[name]; check != nil {
		return true, check(args)
	}
	return true, ""
}

// argumentObstacle says why one argument keeps a program from being read-only, or returns "".
func argumentObstacle(program string, w shell.Word, takesGlobs, hasFlagList bool) string {
	hasGitBraces := program == "git" && w.Source == w.Text && strings.Contains(w.Text, "{")
	distrustsQuotes := (hasFlagList || isOneOf(program, "xargs test")) && release.QuotedExpansion.Applies()
	switch {
	case w.IsDynamic, strings.HasPrefix(w.Source, "~"), hasGitBraces:
		return words.Code(w.Source) + ", which the shell expands"
	case w.IsGlob && !takesGlobs:
		return "the unquoted glob " + words.Code(w.Source)
	case w.Source == "!":
		return "the unquoted " + words.Code(w.Source)
	case distrustsQuotes && looksExpandable(w.Text), program == "printf" && strings.Contains(w.Text, "$"):
		return words.Code(w.Text) + ", which looks like an expansion even in quotes"
	}
	return ""
}

func isGlob(w shell.Word) bool { return w.IsGlob }

func looksExpandable(text string) bool {
	_, braced, _ := strings.Cut(text, "{")
	return strings.ContainsAny(text, "$`") || strings.Contains(braced, ",") || strings.Contains(braced, "..")
}

// IsEdit reports whether `acceptEdits` lets the command run on files of the workspace.
func IsEdit(c shell.Command) bool {
	if c.Name() == "sed" {
		return isPlainSedEdit(c.Words[1:])
	}
	if c.Name() == "touch" {
		return flags("").parse(c.Words[1:], "touch").badFlag == ""
	}
	return isOneOf(c.Name(), release.AcceptedEdits)
}

// awkRuns matches the ways in which an awk program runs a command.
var awkRuns = lazy.Regexp(`system\s*\(|print[^;}|]*\|[^|]|\|&?\s*getline`)

// NeedsExactRule reports whether only a rule without a wildcard can allow the command.
func NeedsExactRule(c shell.Command) bool {
	switch c.Name() {
	case "find":
		return firstOf(c.Words, release.FindActions) != "" || slices.ContainsFunc(c.Words, isGlob)
	case "jq":
		return firstOf(c.Words, release.JqFileFlags) != ""
	case "awk":
		return firstOf(c.Words, "-f --file") != "" || slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsGlob || awkRuns().MatchString(w.Text) })
	}
	return isOneOf(c.Name(), release.ExactRuleOnly)
}

func isOneOf(word, list string) bool {
	// Most words are in no list, and a search for a substring tells that far sooner.
	if !strings.Contains(list, word) {
		return false
	}
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

// firstOf returns the first word that is in a list, or "".
func firstOf(among []shell.Word, list string) string {
	for _, w := range among {
		if isOneOf(w.Text, list) {
			return w.Text
		}
	}
	return ""
}

func texts(of []shell.Word) []string {
	all := make([]string, len(of))
	for i, w := range of {
		all[i] = w.Text
	}
	return all
}

// MayBeReadOnly reports whether some command that starts with these words counts as read-only.
func MayBeReadOnly(start []string) bool {
	if len(start) == 0 || isOneOf(start[0], release.AlwaysReadOnly) {
		return true
	}
	if _, isWrapper := release.Wrappers[start[0]]; isWrapper || start[0] == "xargs" {
		return true
	}
	own := strings.Join(start, " ") + " "
	overlaps := func(name string) bool { return strings.HasPrefix(own, name+" ") || strings.HasPrefix(name+" ", own) }
	for _, family := range []map[string]release.ReadOnlyCommand{release.TextTools, release.SystemTools, release.GitCommands} {
		if slices.ContainsFunc(slices.Collect(maps.Keys(family)), overlaps) {
			return true
		}
	}
	return slices.ContainsFunc(release.ReadOnlyLines, overlaps)
}

// MayBeEdit reports whether `acceptEdits` lets some command of a program run.
func MayBeEdit(program string) bool {
	return program == "sed" || program == "touch" || isOneOf(program, release.AcceptedEdits)
}
