package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// unwrap splits a wrapper's words into its own arguments, each with a space after it, and the command that it runs.
func unwrap(w release.Wrapper, all []Word) (own string, inner []Word) {
	var arguments strings.Builder
	operands := w.Operands
	for inner = all[1:]; len(inner) > 0; inner = inner[1:] {
		switch text := inner[0].Text; {
		case text == w.LineFlag && text != "" && len(inner) > 1:
			return arguments.String(), fields(inner[1].Text)
		case len(inner) > 1 && slices.Contains(strings.Fields(w.ValueFlags), text):
			arguments.WriteString(text + " ")
			inner = inner[1:]
		case strings.HasPrefix(text, "-"):
		case operands > 0:
			operands--
		case len(inner) == 1 && all[0].Text == "watch":
			return arguments.String(), fields(text)
		default:
			return arguments.String(), inner
		}
		arguments.WriteString(inner[0].Text + " ")
	}
	return arguments.String(), nil
}

func fields(line string) []Word {
	var all []Word
	for field := range strings.FieldsSeq(line) {
		all = append(all, plainWord(field))
	}
	return all
}

// stripSafePrefix takes off the first safe assignment or wrapper that allow rules see through.
func (c Command) stripSafePrefix() (Command, bool) {
	if len(c.Assignments) > 0 {
		first := c.Assignments[0]
		c.Assignments = c.Assignments[1:]
		return c, IsSafe(first)
	}
	w := release.Wrappers[c.Name()]
	if w.Plain == nil {
		return c, false
	}
	own, inner := unwrap(w, c.Words)
	c.Words = inner
	return c, len(inner) > 0 && w.Plain().MatchString(own)
}

// StripPrefix takes off the first thing that deny and ask rules see through, and returns it as it was written:
// an assignment, a wrapper or a program's folder. It returns "" if there is none.
func (c Command) StripPrefix() (inner Command, prefix string) {
	switch name := c.Name(); {
	case len(c.Assignments) > 0:
		prefix = c.Assignments[0].Source
		c.Assignments = c.Assignments[1:]
	case len(c.Words) > 1 && strings.Index(name, "=") > 0:
		prefix = c.Words[0].Source
		c.Words = c.Words[1:]
	case strings.Contains(name, "/") && !strings.HasSuffix(name, "/"):
		prefix, name = path.Split(name)
		c.Words = append([]Word{plainWord(name)}, c.Words[1:]...)
	default:
		w, isWrapper := release.Wrappers[name]
		if !isWrapper {
			break
		}
		own, rest := unwrap(w, c.Words)
		isReadable := w.Known == nil || w.Known().MatchString(own)
		if isReadable && len(rest) > 0 {
			prefix = strings.TrimSpace(name + " " + own)
			c.Words = rest
		}
	}
	return c, prefix
}

// Inner is the command without the assignments and wrappers that allow rules see through.
func (c Command) Inner() Command {
	for {
		inner, isStripped := c.stripSafePrefix()
		if !isStripped {
			return c
		}
		c = inner
	}
}

var plainEnvArguments = lazy.Regexp(`^(-i |-u \w+ )*$`)

// BehindEnv returns the command that `env` runs. Rules that deny files see through it, and through no other such wrapper.
func (c Command) BehindEnv() (inner Command, isBehind bool) {
	for range maxLayers {
		if path.Base(c.Name()) != "env" {
			break
		}
		own, rest := unwrap(release.Wrapper{ValueFlags: "-u"}, c.Words)
		for len(rest) > 0 && strings.Index(rest[0].Text, "=") > 0 {
			rest = rest[1:]
		}
		if len(rest) == 0 || !plainEnvArguments().MatchString(own) {
			return c, false
		}
		c = Command{Words: rest}.Inner()
		isBehind = true
	}
	return c, isBehind
}

// WrapperAgainstReadOnly returns the wrapper under which a read-only command no longer counts as one, or "".
func (c Command) WrapperAgainstReadOnly() string {
	for {
		inner, isStripped := c.stripSafePrefix()
		if !isStripped {
			return ""
		}
		isTimeoutWithFlags := c.Name() == "timeout" && len(c.Words)-len(inner.Words) > 2
		if release.Wrappers[c.Name()].VoidsReadOnly || isTimeoutWithFlags {
			return c.Name()
		}
		c = inner
	}
}
