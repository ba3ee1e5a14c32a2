package agent

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
)

// A typed line such as `grep TODO` names a tool and its input, and `grep TODO notes.txt | wc -l`
// runs a program of the same name. This file tells the two apart.

var (
	// shellSyntax finds what joins, redirects or substitutes commands.
	shellSyntax = lazy.Regexp("[|&;<>`\n]|\\$\\(")
	// quotedWord is one quoted word in which the shell would run nothing.
	quotedWord = lazy.Regexp("^(?:'[^']*'|\"[^\"`$]*\")$")
)

// isShellLine reports whether a line that starts with a tool's name and a blank is a shell command.
func isShellLine(name, line string) bool {
	rest := strings.TrimLeft(line[len(name):], " \t")
	isNoProgram := strings.EqualFold(name, webFetch) || strings.EqualFold(name, webSearch) || strings.HasPrefix(name, mcpPrefix)
	if isNoProgram || startsObject(strings.TrimSpace(rest)) || quotedWord().MatchString(rest) {
		return false
	}
	arguments := strings.Fields(rest)
	if len(arguments) == 0 {
		return false
	}
	if shellSyntax().MatchString(rest) || isOption(arguments[0]) {
		return true
	}
	switch name {
	case "bash":
		// The program is given a script, and the tool a command.
		return strings.ContainsAny(arguments[0], "./")
	case "grep":
		// The tool's pattern is one word, and the program's is followed by files.
		return len(arguments) > 1
	case "read", "write", "edit", "glob":
		// A path may hold blanks, so several words are the program's only if they look like no path.
		hasPath := strings.ContainsAny(rest, "./*")
		return slices.ContainsFunc(arguments, isOption) || (len(arguments) > 1 && !hasPath)
	}
	return false
}

func isOption(word string) bool { return len(word) > 1 && word[0] == '-' }

// startsObject tells the start of a JSON object from a shell's `{a,b}`.
func startsObject(text string) bool {
	inside, hasBrace := strings.CutPrefix(text, "{")
	inside = strings.TrimSpace(inside)
	return hasBrace && (inside == "}" || strings.HasPrefix(inside, `"`))
}

// unquoted strips the quotes from one quoted word, and leaves any other text as it is.
func unquoted(text string) string {
	if quotedWord().MatchString(text) {
		return text[1 : len(text)-1]
	}
	return text
}
