package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/permlens/permlens/core/internal/words"
)

var (
	// safeVariables may be assigned before a command without keeping an allow rule from matching.
	safeVariables = strings.Fields(`ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS
		DEBIAN_FRONTEND FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANGUAGE
		LC_TIME LINES LSCOLORS LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE
		PYTHONUNBUFFERED RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ`)
	// localeVariables are safe too, as long as they choose ASCII or UTF-8.
	localeVariables = strings.Fields("LANG LC_ALL LC_CTYPE")
	// shellVariables are set by the shell itself, and may stand amid quoted text.
	shellVariables = strings.Fields(`BASHPID BASH_VERSION EUID HISTFILE HOME HOSTNAME IFS LINENO LOGNAME OLDPWD PATH PPID PWD RANDOM
		SECONDS SHELL SHLVL TMPDIR UID USER ? $ # -`)
	// steeringVariables change how the commands after them are found or run.
	steeringVariables = strings.Fields("BASHOPTS BASH_ENV CDPATH ENV GLOBIGNORE HOME IFS LANG OLDPWD PATH PWD RANDOM SHELL SHELLOPTS TMPDIR USER path")
)

// IsSafe reports whether allow rules see past an assignment: a harmless name, and a plain value without quotes.
func IsSafe(assignment Word) bool {
	name, value, _ := strings.Cut(assignment.Source, "=")
	if value == "" || strings.Trim(value, alphanumerics+"_./:-") != "" {
		return false
	}
	if slices.Contains(localeVariables, name) {
		return value == "C" || value == "POSIX" || strings.HasSuffix(strings.ReplaceAll(strings.ToLower(value), "-", ""), ".utf8")
	}
	return slices.Contains(safeVariables, name)
}

// A variable is one that the line itself sets.
type variable struct {
	// value is "" where it is not known.
	value string
	// isTracked says that it may stand amid quoted text, though its value is not known.
	isTracked bool
}

func (p *parser) set(name string, v variable) {
	if slices.Contains(steeringVariables, name) || strings.HasPrefix(name, "LD_") || strings.HasPrefix(name, "DYLD_") {
		p.obstruct("an assignment to " + words.Code(name))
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
	if assignment.IsDynamic || isSet || a.Append || p.hasBranched || len(p.script.Commands) > 0 {
		return variable{isTracked: true}
	}
	_, value, _ := strings.Cut(assignment.Text, "=")
	return variable{value: value}
}

// maxValue keeps variables that are made of each other from growing without end.
const maxValue = 1_000

func (p *parser) addVariable(d *draft, n *syntax.ParamExp, isAmidText bool) {
	obstacle := "the variable " + excerpt(p.source(n))
	if !n.Short || n.Param == nil {
		p.addUnknown(d, n, obstacle)
		return
	}
	name := n.Param.Value
	d.hasVariable = d.hasVariable || syntax.ValidName(name)
	switch v, isSet := p.variables[name]; {
	case v.value != "" && len(v.value) < maxValue && (d.isInQuotes || !strings.ContainsAny(v.value, " \t\n")): // No allow rule matches, yet deny rules see the value.
		p.resolved = cmp.Or(p.resolved, obstacle)
		d.text.WriteString(v.value)
		d.isFilled = true
	case name == "HOME" && p.home != "":
		d.text.WriteString(p.home)
		d.isFilled = true
	case name == "!" && isAmidText: // No allow rule matches, yet the line is followed.
		p.resolved = cmp.Or(p.resolved, obstacle)
		p.addUnknown(d, n, "")
		d.isTracked = true
	case name == "HOME", isAmidText && (v.isTracked || !isSet && slices.Contains(shellVariables, name)):
		p.addUnknown(d, n, "")
		d.isTracked = name != "HOME"
	default:
		p.addUnknown(d, n, obstacle)
	}
}
