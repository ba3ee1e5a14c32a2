package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/words"
)

// IsSafe reports whether allow rules see past an assignment: a harmless name, and a plain value without quotes.
func IsSafe(assignment Word) bool {
	name, value, _ := strings.Cut(assignment.Source, "=")
	if value == "" || strings.Trim(value, alphanumerics+"_./:-") != "" {
		return false
	}
	if slices.Contains(release.LocaleVariables, name) {
		return value == "C" || value == "POSIX" || strings.HasSuffix(strings.ReplaceAll(strings.ToLower(value), "-", ""), ".utf8")
	}
	return slices.Contains(release.SafeVariables, name)
}

// A variable is one that the line itself sets.
type variable struct {
	// value is "" where it is not known.
	value string
	// isTracked says that it may stand inside quoted text, though its value is not known.
	isTracked bool
}

func (p *parser) set(name string, v variable) {
	if slices.Contains(release.SensitiveVariables, name) || strings.HasPrefix(name, "LD_") || strings.HasPrefix(name, "DYLD_") {
		p.giveUp("an assignment to " + words.Code(name))
	}
	p.variables[name] = v
}

// remember notes an assignment that stands alone.
func (p *parser) remember(a *syntax.Assign, assignment Word) {
	if a.Name != nil {
		p.set(a.Name.Value, p.assigned(a, assignment))
	}
}

// assigned is a variable after an assignment. Claude Code trusts a value only if it is the
// variable's first, and is sure to be set before any command has run.
func (p *parser) assigned(a *syntax.Assign, assignment Word) variable {
	_, isSet := p.variables[a.Name.Value]
	isFirstValue := !isSet && !a.Append
	isSureToBeSet := !p.hasBranched && len(p.script.Commands) == 0
	if assignment.IsDynamic || !isFirstValue || !isSureToBeSet {
		return variable{isTracked: true}
	}
	_, value, _ := strings.Cut(assignment.Text, "=")
	return variable{value: value}
}

// maxValue keeps variables that are made of each other from growing without end.
const maxValue = 1_000

func (p *parser) addVariable(b *wordBuilder, n *syntax.ParamExp, isInsideText bool) {
	obstacle := "the variable " + excerpt(p.source(n))
	if !n.Short || n.Param == nil {
		p.addUnknown(b, n, obstacle)
		return
	}
	name := n.Param.Value
	b.hasVariable = b.hasVariable || syntax.ValidName(name)
	v, isSet := p.variables[name]
	staysOneWord := b.isInQuotes || !strings.ContainsAny(v.value, " \t\n")
	hasKnownValue := v.value != "" && len(v.value) < maxValue && staysOneWord
	isSetByShell := !isSet && slices.Contains(release.ShellVariables, name)
	switch {
	case hasKnownValue: // No allow rule matches, but deny rules see the value.
		p.filledVariable = cmp.Or(p.filledVariable, obstacle)
		b.text.WriteString(v.value)
		b.isFilled = true
	case name == "HOME" && p.home != "":
		b.text.WriteString(p.home)
		b.isFilled = true
	case name == "!" && isInsideText: // No allow rule matches, but each command is still checked.
		p.filledVariable = cmp.Or(p.filledVariable, obstacle)
		p.addUnknown(b, n, "")
		b.isTracked = true
	case name == "HOME", isInsideText && (v.isTracked || isSetByShell):
		p.addUnknown(b, n, "")
		b.isTracked = name != "HOME"
	default:
		p.addUnknown(b, n, obstacle)
	}
}
