package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/words"
)

var (
	opaqueBuiltins = strings.Fields(`. source eval exec trap alias hash bind complete enable mapfile readarray shopt nocorrect
		autoload emulate repeat sysopen zf_rm zmodload zpty ztcp`)
	loopKeywords   = strings.Fields("for while until do done")
	opaquePrograms = strings.Fields("watch flock script ionice chrt taskset strace ltrace nsenter unshare setsid")
)

// opacity names what keeps Claude Code from telling what a command runs, or is "".
func (c Command) opacity() string {
	c.Assignments = nil
	if c.joinsTests() {
		return "`-a` or `-o` in a test"
	}
	for range maxLayers {
		if c = c.Inner(); len(c.Words) == 0 {
			break
		}
		name := path.Base(c.Name())
		if what := c.ownOpacity(name); what != "" || name != "env" && name != "xargs" && !strings.Contains(name, "=") {
			return what
		}
		inner, cover := c.Uncover()
		if name == "xargs" && (inner.Name() == "find" || inner.Name() == "jq" && !strings.Contains(cover, " -I")) {
			return words.Code("xargs "+inner.Name()) + ", whose actions are known only when it runs"
		}
		if c = inner; cover == "" {
			break
		}
	}
	return ""
}

func (c Command) ownOpacity(name string) string {
	arguments := c.Words[1:]
	switch {
	case c.Name() == "", strings.HasPrefix(c.Name(), "-"), c.Words[0].IsDynamic, slices.Contains(loopKeywords, c.Name()):
		return "a command without a plain name"
	case slices.Contains(opaqueBuiltins, c.Name()), slices.Contains(opaquePrograms, name) && len(arguments) > 0:
		return words.Code(name) + ", which can run other commands"
	case name == "set" && c.hasArgument("-a", "allexport"):
		return "a `set` that exports every variable"
	case name == "env" && len(arguments) > 0 && (arguments[0].Text == "-S" || arguments[0].Text == "-C"),
		name == "timeout" && len(arguments) > 0 && (len(arguments) > 1 || !wrappers[name].known.MatchString(arguments[0].Text+" ")),
		(name == "nice" || name == "time" || name == "nohup") && len(arguments) > 1 && !niceArguments.MatchString(Command{Words: arguments}.Unquoted()+" "):
		return words.Code(name) + " with arguments that Claude Code does not know"
	}
	return ""
}

func (c Command) hasArgument(texts ...string) bool {
	return slices.ContainsFunc(c.Words[1:], func(w Word) bool { return slices.Contains(texts, w.Text) })
}

// joinsTests reports whether a command is a `[` with `-a` or `-o`.
func (c Command) joinsTests() bool {
	if slices.Contains(builtinWrappers, c.Name()) {
		c.Words = c.Words[1:]
	}
	return c.Name() == "[" && c.hasArgument("-a", "-o")
}
