package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

// obstacle names what keeps Claude Code from telling what a command runs, or is "".
func (c Command) obstacle() string {
	c.Assignments = nil
	if c.joinsTests() {
		return "`-a` or `-o` in a test"
	}
	for range maxLayers {
		c = c.Inner()
		if len(c.Words) == 0 {
			break
		}
		name := path.Base(c.Name())
		if what := c.programObstacle(name); what != "" {
			return what
		}
		isLookedBehind := name == "env" || name == "xargs" || strings.Contains(name, "=")
		if !isLookedBehind {
			break
		}
		inner, prefix := c.StripPrefix()
		takesActions := inner.Name() == "find" || (inner.Name() == "jq" && !strings.Contains(prefix, " -I"))
		if name == "xargs" && takesActions {
			return words.Code("xargs "+inner.Name()) + ", whose actions are known only when it runs"
		}
		if prefix == "" {
			break
		}
		c = inner
	}
	return ""
}

// programObstacle is about the outermost program alone, whose name without a directory is given.
func (c Command) programObstacle(name string) string {
	arguments := c.Words[1:]
	switch {
	case c.Name() == "", strings.HasPrefix(c.Name(), "-"), c.Words[0].IsDynamic, slices.Contains(release.LoopKeywords, c.Name()):
		return "a command without a plain name"
	case slices.Contains(release.OpaqueBuiltins, c.Name()), slices.Contains(release.OpaquePrograms, name) && len(arguments) > 0:
		return words.Code(name) + ", which can run other commands"
	case name == "set" && c.hasArgument("-a", "allexport"):
		return "a `set` that exports every variable"
	case hasUnknownArguments(name, arguments):
		return words.Code(name) + " with arguments that Claude Code does not know"
	}
	return ""
}

// hasUnknownArguments reports whether a wrapper that could not be stripped may still run a command.
func hasUnknownArguments(wrapper string, arguments []Word) bool {
	if len(arguments) == 0 {
		return false
	}
	switch first := arguments[0].Text; wrapper {
	case "env":
		return first == "-S" || first == "-C"
	case "timeout":
		return len(arguments) > 1 || !release.Wrappers[wrapper].Known().MatchString(first+" ")
	case "nice", "time", "nohup":
		return len(arguments) > 1 && !release.NiceArguments().MatchString(Command{Words: arguments}.Unquoted()+" ")
	}
	return false
}

func (c Command) hasArgument(texts ...string) bool {
	return slices.ContainsFunc(c.Words[1:], func(w Word) bool { return slices.Contains(texts, w.Text) })
}

// joinsTests reports whether a command is a `[` with `-a` or `-o`.
func (c Command) joinsTests() bool {
	if slices.Contains(release.BuiltinWrappers, c.Name()) {
		c.Words = c.Words[1:]
	}
	return c.Name() == "[" && c.hasArgument("-a", "-o")
}
