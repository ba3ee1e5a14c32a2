// Package commands holds what Claude Code knows of single programs: which only read, with which
// flags, and which of their arguments are files.
package commands

import (
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
)

// A program is a command, or a subcommand, that can be read-only.
type program struct {
	// flags are all that it may be given. If there are none, it may be given anything.
	flags flags
	// takesGlobs says that an unquoted glob leaves it read-only.
	takesGlobs bool
	// check returns what else keeps a use of it from being read-only, or "".
	check func(arguments) string
}

// lookUp finds the program that a command's first words name, and returns the other words.
func lookUp(c shell.Command) (p program, rest []shell.Word, found bool) {
	for n := min(len(c.Words), 3); n > 0; n-- {
		name := strings.Join(texts(c.Words[:n]), " ")
		for _, family := range []map[string]program{textTools, systemTools, gitCommands} {
			if p, found := family[name]; found {
				return p, c.Words[n:], true
			}
		}
	}
	return program{takesGlobs: true}, c.Words[1:], isOneOf(c.Name(), harmless)
}

// IsReadOnly reports whether Claude Code runs a command unasked, as long as its files are in the workspace.
func IsReadOnly(c shell.Command) bool {
	isKnown, obstacle := judge(c)
	return isKnown && obstacle == ""
}

// Obstacle names what keeps a normally read-only program from being so here, as in "the flag `-o`".
// It is "" for a read-only command, and for a program that never is one.
func Obstacle(c shell.Command) string {
	_, obstacle := judge(c)
	return obstacle
}

func judge(c shell.Command) (isKnown bool, obstacle string) {
	if len(c.Words) == 0 {
		return false, ""
	}
	if slices.Contains(exactLines, strings.Join(texts(c.Words), " ")) {
		return len(c.Assignments) == 0, ""
	}
	p, rest, found := lookUp(c)
	if !found {
		return false, ""
	}
	if len(c.Assignments) > 0 {
		return true, "the assignment " + words.Code(c.Assignments[0].Source)
	}
	if p.takesGlobs && slices.ContainsFunc(rest, func(w shell.Word) bool { return w.IsGlob }) {
		p.flags = "" // Beside a glob, only the program's name is looked at.
	}
	// Recorded as "quoted-expansion" for the two programs that have no list of flags.
	distrustsQuotes := p.flags != "" || isOneOf(c.Name(), "xargs test")
	for _, w := range rest {
		switch {
		case w.IsDynamic, strings.HasPrefix(w.Source, "~"), w.Source == w.Text && c.Name() == "git" && strings.Contains(w.Text, "{"):
			return true, words.Code(w.Source) + ", which the shell expands"
		case w.IsGlob && !p.takesGlobs:
			return true, "the unquoted glob " + words.Code(w.Source)
		case w.Source == "!", w.IsGlob && strings.Contains(w.Text, "["):
			return true, "the unquoted " + words.Code(w.Source)
		case distrustsQuotes && looksExpandable(w.Text), c.Name() == "printf" && strings.Contains(w.Text, "$"):
			return true, words.Code(w.Text) + ", which looks like an expansion even in quotes"
		}
	}
	args := p.flags.parse(rest, c.Name())
	if p.flags != "" && args.stray != "" {
		return true, theFlag(args.stray)
	}
	if p.check != nil {
		return true, p.check(args)
	}
	return true, ""
}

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
		return flags("").parse(c.Words[1:], "touch").stray == ""
	}
	return isOneOf(c.Name(), "mkdir rm rmdir cp")
}

// awkRuns matches the ways in which an awk program runs a command.
var awkRuns = regexp.MustCompile(`system\s*\(|print[^;}|]*\|[^|]|\|&?\s*getline`)

// NeedsExactRule reports whether only a rule without a wildcard can allow the command.
func NeedsExactRule(c shell.Command) bool {
	switch c.Name() {
	case "find":
		return firstOf(c.Words, findActions) != "" || slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsGlob })
	case "jq":
		return firstOf(c.Words, jqFileFlags) != ""
	case "awk":
		return firstOf(c.Words, "-f --file") != "" || slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsGlob || awkRuns.MatchString(w.Text) })
	}
	return isOneOf(c.Name(), "watch setsid ionice flock")
}

func isOneOf(word, list string) bool {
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
