package shell

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// InlineScript returns the script of a `sh -c`, wherever Claude Code finds one: after any of the shell's
// options, and behind each wrapper but `xargs`.
func (c Command) InlineScript() (script string, found bool) {
	for c.Name() != "xargs" {
		inner, prefix := c.StripPrefix()
		if prefix == "" {
			break
		}
		c = inner
	}
	if c.Name() == "busybox" || c.Name() == "toybox" {
		c.Words = c.Words[1:]
	}
	isShell := slices.Contains(release.SearchedShells, strings.TrimSuffix(c.Name(), ".exe"))
	if !isShell || !release.InlineScript.Applies() {
		return "", false
	}
	operands, hasScript := skipShellOptions(c.Words[1:])
	if !hasScript || len(operands) == 0 {
		return "", false
	}
	return operands[0].Text, true
}

// skipShellOptions returns the words after a shell's options, and whether `-c` is among those.
func skipShellOptions(arguments []Word) (operands []Word, hasScript bool) {
	for len(arguments) > 0 {
		option := arguments[0].Text
		var takesValue bool
		switch {
		case option == "-", option == "--":
			return arguments[1:], hasScript
		case strings.HasPrefix(option, "--"):
			takesValue = option == "--rcfile" || option == "--init-file"
		case strings.HasPrefix(option, "-"), strings.HasPrefix(option, "+"):
			takesValue = strings.ContainsAny(option, "oO")
			hasScript = hasScript || (option[0] == '-' && strings.Contains(option, "c"))
		default:
			return arguments, hasScript
		}
		arguments = arguments[1:]
		if takesValue && len(arguments) > 0 {
			arguments = arguments[1:]
		}
	}
	return nil, hasScript
}
