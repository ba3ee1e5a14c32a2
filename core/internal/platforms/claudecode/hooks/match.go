package hooks

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

// Fires reports whether a call meets a hook's matcher and its `if`. target returns the file of a file tool's call.
func Fires(c *config.Config, hook model.Hook, call policy.Call, target func(policy.Call) string) bool {
	if !MatcherCovers(hook.Matcher, call.Tool) {
		return false
	}
	if hook.Condition == "" {
		return true
	}
	r := Condition(hook)
	switch {
	case r.Tool != call.Tool, r.Fault == rules.Unclosed:
		return false
	case r.IsWholeTool():
		return true
	case rules.FileRules(call.Tool) != "":
		return coversFile(c, r, target(call))
	case call.Tool == rules.Bash:
		return coversLine(r, call.Input.Get("command").Str()) || UncertainSyntax(hook, call) != ""
	case call.Tool == rules.Skill:
		return r.MatchesSkill(call.Input.Get("skill").Str())
	case call.Tool == rules.Agent:
		return r.Specifier == rules.AgentType(call)
	}
	// A domain is never met. What else a tool makes of a specifier was not measured, so its hook is taken to fire.
	return call.Tool != rules.WebFetch
}

// Condition reads a hook's `if`: one rule, on the very tool that is called. Its path is read as that of an allow rule.
func Condition(hook model.Hook) *rules.Rule { return rules.Parse(hook.Condition, policy.Allow) }

var listOfNames = lazy.Regexp(`^[\w|, -]+$`)

// MatcherNames returns the names in a matcher that is a list of them, and not a regular expression.
func MatcherNames(matcher string) (names []string, isList bool) {
	if !listOfNames().MatchString(matcher) {
		return nil, false
	}
	for _, name := range strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' }) {
		names = append(names, strings.TrimSpace(name))
	}
	return names, true
}

// compiled keeps the test of each matcher, as a log puts thousands of calls to the same few.
var compiled sync.Map

// MatcherCovers reports whether a matcher covers a tool.
func MatcherCovers(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	covers, isKnown := compiled.Load(matcher)
	if !isKnown {
		covers = compile(matcher)
		compiled.Store(matcher, covers)
	}
	return covers.(func(string) bool)(tool)
}

func compile(matcher string) func(tool string) bool {
	if names, isList := MatcherNames(matcher); isList {
		return func(tool string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return rules.Canonical(name) == tool })
		}
	}
	pattern, err := regexp.Compile(matcher)
	if err != nil {
		// JavaScript has lookarounds and escapes that Go lacks, so such a matcher may well match.
		mayMatch := strings.Contains(matcher, "(?") || strings.Contains(matcher, `\`)
		return func(string) bool { return mayMatch }
	}
	return func(tool string) bool {
		return pattern.MatchString(tool) || (tool == rules.Agent && pattern.MatchString("Task"))
	}
}

// coversFile also tries a pattern without a directory on a file outside the working directory.
func coversFile(c *config.Config, r *rules.Rule, file string) bool {
	_, isInside := paths.Within(c.Cwd, file)
	if !isInside && !strings.Contains(strings.TrimPrefix(r.Specifier, "**/"), "/") {
		file = path.Join(c.Cwd, file)
	}
	return c.Pattern(r).Covers(file)
}

// coversLine tries a pattern on each command, behind its variables and wrappers but not behind the directory of its program.
func coversLine(r *rules.Rule, line string) bool {
	pattern := rules.ParseCommand(r.Specifier)
	return slices.ContainsFunc(shell.Parse(line).Commands, func(c shell.Command) bool {
		spellings := c.AllSpellings()
		if strings.Contains(c.Name(), "/") {
			spellings = c.Spellings()
		}
		return slices.ContainsFunc(spellings, pattern.Matches)
	})
}

// isQuotedText tells a word in double quotes that starts with plain text.
func isQuotedText(w shell.Word) bool {
	return strings.HasPrefix(w.Source, `"`) && !strings.HasPrefix(w.Source, `"$`)
}

// UncertainSyntax names what makes a hook fire for a line that its `if` does not match, or is "".
func UncertainSyntax(hook model.Hook, call policy.Call) string {
	r := Condition(hook)
	line := call.Input.Get("command").Str()
	if call.Tool != rules.Bash || r.Tool != rules.Bash || r.IsWholeTool() || coversLine(r, line) {
		return ""
	}
	program, rest, _ := strings.Cut(strings.Replace(r.Specifier, ":*", " *", 1), " ")
	namesOnlyProgram := rest == "*" && !strings.Contains(program, "*")
	isUncertain := func(c shell.Command) bool {
		inner := c.Inner()
		mayBeProgram := inner.Name() == program || (strings.Contains(program, "*") && inner.Name() != "echo")
		hasUnknownWord := slices.ContainsFunc(inner.Words, func(w shell.Word) bool { return w.IsDynamic && !isQuotedText(w) })
		return hasUnknownWord && (inner.Words[0].IsDynamic || mayBeProgram || inner.Name() == "[")
	}
	script := shell.Parse(line)
	traits := shell.TraitsOf(line)
	hasVariable := traits.HasEnclosedVariable || (traits.HasBareVariable && !namesOnlyProgram)
	switch {
	case traits.HasBraces:
		return "a brace expansion"
	case traits.HasHereDocument:
		return "a here-document"
	case traits.HasBareSubstitution && !namesOnlyProgram:
		return "a command substitution"
	case slices.ContainsFunc(script.Commands, isUncertain), traits.RedirectsToVariable:
		return "a variable"
	case hasVariable && script.IsOpaque: // The likes of `STATUS=$?` are no obstacle.
		return "a variable"
	case traits.HasLateArgument:
		return "an argument after a redirect"
	case traits.HasGroup:
		return "a group of commands"
	case traits.HasOddText, traits.IsBroken && script.Obstacle != "":
		return "text that Claude Code cannot take apart"
	}
	return ""
}
