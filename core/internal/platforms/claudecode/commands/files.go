package commands

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
)

// Access is one file that a command names.
type Access struct {
	Path shell.Word
	// Reads and Writes say which rules reach it. Removes marks the target of `rm` or `rmdir`.
	Reads, Writes, Removes bool
	IsRedirect             bool
	// IsCopied marks a source of `cp`. It is asked about as if it were written, but no Edit rule denies it.
	IsCopied bool
}

// Files returns the files that Claude Code sees a command name.
func Files(c shell.Command) []Access {
	var kind Access
	switch name := c.Name(); {
	case Removes(c):
		kind = Access{Writes: true, Removes: true}
	case isOneOf(name, release.Creators):
		kind = Access{Writes: true}
	case name == "cp", name == "mv", IsWritingSed(c):
		kind = Access{Reads: true, Writes: true, IsCopied: isPlainCopy(c)}
	case ReadsOperands(c):
		kind = Access{Reads: true}
	default:
		return nil
	}
	var files []Access
	for _, operand := range fileOperands(c) {
		isDevice := c.Name() == "tee" && isOneOf(operand.Text, "/dev/null /dev/stdout /dev/stderr /dev/tty")
		if !isDevice {
			kind.Path = operand
			files = append(files, kind)
		}
	}
	if isOneOf(c.Name(), "cp mv") && len(files) > 0 {
		target := &files[len(files)-1]
		target.Reads = false
		target.IsCopied = false
	}
	return files
}

// Destinations returns where the sources of `cp` or `mv` would land if its target were a folder.
func Destinations(c shell.Command) (destinations []Access) {
	if !isOneOf(c.Name(), "cp mv") {
		return nil
	}
	files := Files(c)
	if len(files) < 2 {
		return nil
	}
	for _, source := range files[:len(files)-1] {
		if !source.Path.IsDynamic {
			destination := files[len(files)-1]
			destination.Path.Text += "/" + path.Base(source.Path.Text)
			destinations = append(destinations, destination)
		}
	}
	return destinations
}

// isPlainCopy reports whether a `cp` ends in its target, makes no links, enters no folders and expands no path.
func isPlainCopy(c shell.Command) bool {
	if c.Name() != "cp" || hasFlag(c, "rRalst", "--recursive --archive --link --symbolic-link --target-directory") {
		return false
	}
	return !slices.ContainsFunc(c.Words, looksExpanded)
}

// looksExpanded reports whether a word has a variable, a wildcard or a home folder. Quotes hide only the variable.
func looksExpanded(w shell.Word) bool {
	hasQuotedDollar := !w.IsDynamic && strings.Contains(w.Text, "$")
	hasVariable := strings.Contains(w.Source, "$") && !hasQuotedDollar
	hasHome := strings.HasPrefix(w.Text, "~") || strings.HasPrefix(w.Source, "~") || strings.Contains(w.Text, "=~")
	return hasVariable || hasHome || strings.ContainsAny(w.Source, "*?[")
}

func hasFlag(c shell.Command, letters, longFlags string) bool {
	return slices.ContainsFunc(c.Words, func(w shell.Word) bool {
		isShortFlag := strings.HasPrefix(w.Text, "-") && !strings.HasPrefix(w.Text, "--")
		return isOneOf(w.Text, longFlags) || (isShortFlag && strings.ContainsAny(w.Text, letters))
	})
}

// ReadsOperands reports whether a command's operands are checked as reads.
func ReadsOperands(c shell.Command) bool {
	return isOneOf(c.Name(), release.Readers) || isGitOnFiles(c)
}

func isGitOnFiles(c shell.Command) bool {
	return c.Name() == "git" && len(c.Words) > 1 && isOneOf(c.Words[1].Text, "diff grep")
}

// MayWriteOperands reports whether further arguments could make a command that Claude Code knows write or run something.
func MayWriteOperands(c shell.Command) bool {
	return isOneOf(c.Name(), release.UnsafeUnderXargs) || isGitOnFiles(c) || lacksGitSubcommand(c)
}

// lacksGitSubcommand tells a `git` that does not start with its subcommand. Claude Code looks for none behind a flag.
func lacksGitSubcommand(c shell.Command) bool {
	return c.Name() == "git" && (len(c.Words) == 1 || strings.HasPrefix(c.Words[1].Text, "-"))
}

// ReadsOwnFolder reports whether a command names no file, and so reads the folder that it runs in.
func ReadsOwnFolder(c shell.Command) bool {
	isRecursiveGrep := isOneOf(c.Name(), "grep egrep fgrep") && hasFlag(c, "rR", "--recursive")
	return (isOneOf(c.Name(), "ls find rg") || isRecursiveGrep) && len(Files(c)) == 0
}

// FedByXargs returns the command to which an `xargs` adds arguments.
func FedByXargs(c shell.Command) (fed shell.Command, found bool) {
	if c.Name() != "xargs" || len(c.Assignments) > 0 {
		return c, false
	}
	fed, prefix := c.StripPrefix()
	return fed, prefix != ""
}

// Removes reports whether a command is `rm` or `rmdir`, by any path.
func Removes(c shell.Command) bool { return isOneOf(path.Base(c.Name()), release.Removers) }

// OpaqueFlag returns a flag of `cp` or `mv`: with any, Claude Code does not work out which files change.
func OpaqueFlag(c shell.Command) string {
	if !isOneOf(c.Name(), "cp mv") || !release.CopyFlagHidesFiles.Applies() {
		return ""
	}
	if i := slices.IndexFunc(c.Words, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") }); i >= 0 {
		return c.Words[i].Text
	}
	return ""
}

// IsWritingSed reports whether a command is a `sed` that Claude Code does not know to only read.
func IsWritingSed(c shell.Command) bool {
	if c.Name() != "sed" {
		return false
	}
	a := flags(release.SedReadFlags).parse(c.Words[1:], "sed")
	return a.badFlag != "" || checkSed(a) != ""
}

func fileOperands(c shell.Command) []shell.Word {
	name := c.Name()
	rest := c.Words[1:]
	known := flags(release.ValueFlags[name])
	if name == "git" {
		name = rest[0].Text
		rest = rest[1:]
		if name == "diff" {
			known = ""
		}
	}
	a := known.parse(rest, name)
	if isOneOf(c.Name(), release.Searches) && release.LateValuesAreFiles.Applies() {
		a.operands = append(a.operands, a.lateValues...)
	}
	switch {
	case name == "find" && release.FindPaths.Applies():
		return findPaths(rest)
	case name == "cd" && len(rest) == 0:
		return []shell.Word{{Text: "~", Source: "~"}}
	case name == "cd" && len(a.operands) > 1:
		return nil
	case !isOneOf(name, release.ScriptFirst):
		return a.operands
	case a.has("-f"):
		return append(a.operands, a.values["-f"])
	case a.has("--regexp --expression"), a.has("-e") && name != "jq", len(a.operands) == 0:
		return a.operands
	case name == "sed" && a.operands[0].Text == "" && len(a.operands) > 1: // The empty suffix of `-i ''`.
		return a.operands[2:]
	}
	return a.operands[1:]
}
