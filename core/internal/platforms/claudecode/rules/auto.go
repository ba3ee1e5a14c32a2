package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/policy"
)

// IsSetAsideInAuto reports whether a rule allows so much that the mode `auto` leaves its calls to the classifier.
func (r *Rule) IsSetAsideInAuto() bool {
	switch {
	case r.List != policy.Allow:
		return false
	case r.Tool == Bash, r.Tool == PowerShell:
		return r.IsWholeTool() || runsAnyCode(r.Specifier)
	}
	return r.Tool == Agent || r.Tool == Monitor
}

// runsAnyCode reports whether a command pattern leaves open which program or script runs.
func runsAnyCode(pattern string) bool {
	if prefix, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
		pattern = prefix + " *"
	}
	fields := strings.Fields(strings.ToLower(pattern))
	if len(fields) == 0 || strings.HasPrefix(fields[0], "*") {
		return true
	}
	fields[0] = strings.TrimRight(path.Base(fields[0]), "0123456789.*")
	if fields[0] == "claude" { // Whatever its arguments.
		return true
	}
	command := strings.Join(fields, " ") + " "
	return slices.ContainsFunc(release.CodeRunners, func(runner string) bool {
		rest, found := strings.CutPrefix(command, runner)
		endsName := strings.HasPrefix(rest, " ") || rest == "* "
		if !found || !endsName {
			return false
		}
		arguments := strings.Fields(rest)
		first := slices.IndexFunc(arguments, func(argument string) bool { return !strings.HasPrefix(argument, "-") })
		switch {
		case first < 0, strings.HasPrefix(arguments[first], "*"):
			return true
		case first == 0, arguments[0] == "-m" && strings.Contains(arguments[first], "."):
			return false
		}
		return strings.Contains(rest, "*")
	})
}
