package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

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
	if what := c.oddOperands(); what != "" {
		return what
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

// plainFlags are the letters that may lead the variables of a builtin.
var plainFlags = map[string]string{"export": "-fnp", "unset": "-fv"}

// oddOperands names what Claude Code distrusts in a builtin's operands. Behind a wrapper that is a program, it does not look.
func (c Command) oddOperands() string {
	if slices.Contains([]string{"time", "command", "builtin"}, c.Name()) {
		c.Words = c.Words[1:]
	}
	name := c.Name()
	if name == "[" && c.hasArgument("-a", "-o") {
		return "`-a` or `-o` in a test"
	}
	letters, takesVariables := plainFlags[name]
	if !takesVariables {
		return ""
	}
	operands := c.Words[1:]
	for len(operands) > 0 && strings.HasPrefix(operands[0].Text, "-") && strings.Trim(operands[0].Text, letters) == "" {
		if strings.Contains(operands[0].Text, "f") {
			return "" // A function may have any name.
		}
		operands = operands[1:]
	}
	for _, w := range operands {
		variable, _, hasValue := strings.Cut(w.Text, "=")
		isUnchecked := name == "export" && !hasValue && strings.HasPrefix(w.Source, `"`)
		if !isUnchecked && !syntax.ValidName(variable) || name == "unset" && slices.Contains(steeringVariables, w.Text) {
			return words.Code(name) + " on something other than an ordinary variable"
		}
	}
	return ""
}
