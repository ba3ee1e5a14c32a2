// Package commands holds what Claude Code knows of single programs: which only read, and which
// of their arguments are files.
package commands

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/claudecode/shell"
)

// Access is one file that a command names.
type Access struct {
	Path shell.Word
	// Reads and Writes say which rules reach it. Removes marks the target of `rm` or `rmdir`.
	Reads, Writes, Removes bool
}

var (
	readers = strings.Fields("cd ls cat head tail wc sort uniq cut diff stat file base64 strings nl tac du sha256sum find grep sed awk jq")
	// takesScript are the programs whose first operand is no file.
	takesScript = strings.Fields("grep sed awk jq")
	valueFlags  = map[string]string{"head": "-n -c", "tail": "-n -c", "cut": "-d -f -c", "grep": "-A -B -C -m", "sort": "-k -t -o", "mkdir": "-m"}
)

func operands(c shell.Command) []shell.Word {
	var found []shell.Word
	for args := c.Words[1:]; len(args) > 0; args = args[1:] {
		switch arg := args[0].Text; {
		case !strings.HasPrefix(arg, "-"):
			found = append(found, args[0])
		case c.Name() == "find":
			return found
		case slices.Contains(strings.Fields(valueFlags[c.Name()]), arg) && len(args) > 1:
			args = args[1:]
		}
	}
	if slices.Contains(takesScript, c.Name()) && len(found) > 0 {
		return found[1:]
	}
	return found
}

func has(c shell.Command, flags string) bool {
	return slices.ContainsFunc(c.Words[1:], func(w shell.Word) bool { return slices.Contains(strings.Fields(flags), w.Text) })
}

// Files returns the files that Claude Code sees a command name.
func Files(c shell.Command) []Access {
	var kind Access
	switch name := c.Name(); {
	case name == "rm", name == "rmdir":
		kind = Access{Writes: true, Removes: true}
	case name == "mkdir", name == "touch", name == "tee":
		kind = Access{Writes: true}
	case name == "cp", name == "mv", name == "sed" && has(c, "-i"):
		kind = Access{Reads: true, Writes: true}
	case slices.Contains(readers, name), name == "git" && has(c, "diff"):
		kind = Access{Reads: true}
	default:
		return nil
	}
	var files []Access
	for _, operand := range operands(c) {
		kind.Path = operand
		files = append(files, kind)
	}
	if c.Name() == "cp" && len(files) > 0 {
		files[len(files)-1].Reads = false
	}
	return files
}

// IsEdit reports whether `acceptEdits` lets the command run on files of the workspace.
func IsEdit(c shell.Command) bool {
	return slices.Contains(strings.Fields("mkdir touch rm rmdir mv cp sed"), c.Name())
}

// NeedsExactRule reports whether only a rule without a wildcard can allow the command.
func NeedsExactRule(c shell.Command) bool {
	return slices.Contains(strings.Fields("watch setsid ionice flock"), c.Name()) ||
		c.Name() == "find" && (has(c, "-exec -execdir -ok -okdir -delete -fprint -files0-from") || hasGlob(c))
}

func hasGlob(c shell.Command) bool {
	return slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsGlob })
}

var (
	alwaysReadOnly = strings.Fields(`cd ls cat echo pwd head tail grep wc which diff stat du df cut tr jq tree whoami uname ps sleep true false
		test basename dirname realpath readlink seq sha256sum base64 strings nl tac man history type`)
	readingGit = strings.Fields("status log diff show blame rev-parse reflog describe")
)

// IsReadOnly reports whether Claude Code runs a command unasked, as long as its files are in the workspace.
func IsReadOnly(c shell.Command) bool {
	if len(c.Words) == 0 || len(c.Assignments) > 0 || slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsDynamic }) {
		return false
	}
	rest := operands(c)
	switch c.Name() {
	case "find":
		return !NeedsExactRule(c)
	case "sort":
		return !has(c, "-o") && !hasGlob(c)
	case "sed":
		return !has(c, "-i") && !hasGlob(c)
	case "file":
		return !has(c, "-f -m")
	case "uniq", "date":
		return len(rest) == 0
	case "node":
		return len(c.Words) == 2 && has(c, "-v --version")
	case "docker":
		return len(c.Words) > 1 && slices.Contains([]string{"ps", "images", "logs"}, c.Words[1].Text)
	case "git":
		return len(c.Words) > 1 && !hasGlob(c) && isReadingGit(c, c.Words[1].Text, rest)
	}
	return slices.Contains(alwaysReadOnly, c.Name())
}

func isReadingGit(c shell.Command, verb string, operands []shell.Word) bool {
	switch verb {
	case "branch", "tag", "remote":
		return len(operands) == 1
	case "stash":
		return has(c, "list")
	case "config":
		return has(c, "--get")
	}
	return slices.Contains(readingGit, verb)
}
