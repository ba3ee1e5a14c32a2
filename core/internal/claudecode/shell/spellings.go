package shell

import (
	"path"
	"slices"
	"strings"
)

// A wrapper is a program that runs the command after its own arguments.
type wrapper struct {
	// valueFlags take the next word as their value.
	valueFlags []string
	operands   int
	// isTransparent says that allow rules see through it too, and not only deny and ask rules.
	isTransparent bool
}

var wrappers = map[string]wrapper{
	"timeout": {valueFlags: []string{"-s", "-k", "--signal", "--kill-after"}, operands: 1, isTransparent: true},
	"nice":    {valueFlags: []string{"-n"}, isTransparent: true},
	"stdbuf":  {valueFlags: []string{"-i", "-o", "-e"}, isTransparent: true},
	"time":    {isTransparent: true},
	"nohup":   {isTransparent: true},
	"command": {isTransparent: true},
	"builtin": {isTransparent: true},
	"noglob":  {isTransparent: true},
	"sudo":    {valueFlags: []string{"-u", "-g", "-h", "-p", "-C", "-D", "-U"}},
	"env":     {valueFlags: []string{"-u", "-C"}},
	"xargs":   {valueFlags: []string{"-n", "-I", "-P", "-L", "-d", "-a", "-s", "-E"}},
	"watch":   {valueFlags: []string{"-n"}},
	"flock":   {valueFlags: []string{"-w", "-E"}, operands: 1},
	"ionice":  {valueFlags: []string{"-c", "-n"}},
	"strace":  {valueFlags: []string{"-e", "-o", "-p", "-s"}},
	"setsid":  {},
}

// safeVariables are those whose assignment before a command does not keep an allow rule from matching.
var safeVariables = strings.Fields("NODE_ENV LANG NO_COLOR RUST_LOG GOOS TZ CI PYTHONUNBUFFERED")

// IsSafe reports whether allow rules see past an assignment.
func IsSafe(assignment Word) bool {
	name, _, _ := strings.Cut(assignment.Text, "=")
	return slices.Contains(safeVariables, name)
}

// peel takes the first assignment or wrapper off a command. With all, it takes any that deny rules see through.
func (c Command) peel(all bool) (Command, bool) {
	if len(c.Assignments) > 0 {
		first := c.Assignments[0]
		c.Assignments = c.Assignments[1:]
		return c, all || IsSafe(first)
	}
	if name := c.Name(); all && strings.Contains(name, "/") && path.Base(name) != name {
		c.Words = append([]Word{{Text: path.Base(name), Source: path.Base(name)}}, c.Words[1:]...)
		return c, true
	}
	w, isWrapper := wrappers[c.Name()]
	if !isWrapper || !all && !w.isTransparent {
		return c, false
	}
	rest := c.Words[1:]
	for len(rest) > 0 && (strings.HasPrefix(rest[0].Text, "-") || !w.isTransparent && strings.Contains(rest[0].Text, "=")) {
		if c.Name() == "command" && strings.ContainsAny(rest[0].Text, "vV") {
			return c, false // It looks the command up, and runs nothing.
		}
		if slices.Contains(w.valueFlags, rest[0].Text) && len(rest) > 1 {
			rest = rest[1:]
		}
		rest = rest[1:]
	}
	c.Words = rest[min(w.operands, len(rest)):]
	return c, len(c.Words) > 0
}

// Inner is the command without the assignments and wrappers that allow rules see through.
func (c Command) Inner() Command {
	for {
		inner, peeled := c.peel(false)
		if !peeled {
			return c
		}
		c = inner
	}
}

// Spellings are the texts that an allow rule is tried on. Only the program's name loses its quotes.
func (c Command) Spellings() []string {
	inner := c.Inner()
	if len(inner.Words) > 0 {
		inner.Words = slices.Clone(inner.Words)
		inner.Words[0].Source = inner.Words[0].Text
	}
	return slices.Compact([]string{c.String(), inner.String()})
}

// AllSpellings are the texts that a deny or ask rule is tried on.
func (c Command) AllSpellings() []string {
	var texts []string
	for more := true; more; c, more = c.peel(true) {
		var plain []string
		for _, w := range c.all() {
			plain = append(plain, w.Text)
		}
		texts = append(texts, c.String(), strings.Join(plain, " "))
	}
	return slices.Compact(texts)
}
