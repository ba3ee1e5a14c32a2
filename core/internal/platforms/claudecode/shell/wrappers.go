package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A wrapper is a program that runs the command after its own arguments. Deny and ask rules see through all of them.
type wrapper struct {
	// valueFlags take the next word as their value, and lineFlag takes a whole command.
	valueFlags, lineFlag string
	operands             int
	// plain matches the arguments with which allow rules see through it too.
	plain *regexp.Regexp
	// known matches the arguments that Claude Code can read. With nil, it reads any.
	known *regexp.Regexp
}

const timeoutFlags = `((--foreground|--preserve-status|--verbose|-v|(-[ks] ?|--(kill-after|signal)[= ])[\w.+-]+) )*`

var (
	noArguments   = regexp.MustCompile(`^$`)
	niceArguments = regexp.MustCompile(`^(-n -?\d+ |-\d+ )?$`)
	stdbufFlags   = regexp.MustCompile(`^(-[ioe][LN\d]+ )+$`)

	wrappers = map[string]wrapper{
		"timeout": {
			valueFlags: "-s -k --signal --kill-after", operands: 1,
			plain: regexp.MustCompile(`^` + timeoutFlags + `\d+(\.\d+)?[smhd]? $`),
			known: regexp.MustCompile(`^` + timeoutFlags + `(-- )?\d+(\.\d+)?[smhd]? $`),
		},
		"nice":    {valueFlags: "-n", plain: niceArguments, known: niceArguments},
		"stdbuf":  {valueFlags: "-i -o -e", plain: stdbufFlags, known: stdbufFlags},
		"time":    {plain: noArguments, known: noArguments},
		"nohup":   {plain: noArguments},
		"command": {plain: regexp.MustCompile(`^(-p )?(-- )?$`), known: regexp.MustCompile(`^(-p )?(-- )?$`)},
		"builtin": {plain: noArguments},
		"noglob":  {plain: noArguments},

		"sudo":      {valueFlags: "-u -g -h -p -r -t -C -D -T -U --user --group --host --prompt --chdir"},
		"doas":      {valueFlags: "-u -C"},
		"pkexec":    {valueFlags: "--user"},
		"env":       {valueFlags: "-u -C --unset --chdir", lineFlag: "-S"},
		"xargs":     {valueFlags: "-n -I -P -L -d -a -s -E --max-args --max-procs --delimiter --arg-file"},
		"exec":      {valueFlags: "-a"},
		"nocorrect": {},
		"watch":     {valueFlags: "-n --interval"},
		"flock":     {valueFlags: "-w -E --timeout", lineFlag: "-c", operands: 1},
		"script":    {lineFlag: "-c", operands: 1},
		"ionice":    {valueFlags: "-c -n"},
		"chrt":      {operands: 1},
		"taskset":   {operands: 1},
		"strace":    {valueFlags: "-e -o -p -s"},
		"ltrace":    {valueFlags: "-e -o -p -s"},
		"nsenter":   {valueFlags: "-t"},
		"unshare":   {},
		"setsid":    {},
	}
)

// unwrap splits a wrapper's words into its own arguments, each with a space after it, and the command that it runs.
func (w wrapper) unwrap(all []Word) (own string, inner []Word) {
	var arguments strings.Builder
	operands := w.operands
	for inner = all[1:]; len(inner) > 0; inner = inner[1:] {
		switch text := inner[0].Text; {
		case text == w.lineFlag && text != "" && len(inner) > 1:
			return arguments.String(), fields(inner[1].Text)
		case len(inner) > 1 && slices.Contains(strings.Fields(w.valueFlags), text):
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

// peel takes off the first safe assignment or wrapper that allow rules see through.
func (c Command) peel() (Command, bool) {
	if len(c.Assignments) > 0 {
		first := c.Assignments[0]
		c.Assignments = c.Assignments[1:]
		return c, IsSafe(first)
	}
	w := wrappers[c.Name()]
	if w.plain == nil {
		return c, false
	}
	own, inner := w.unwrap(c.Words)
	c.Words = inner
	return c, len(inner) > 0 && w.plain.MatchString(own)
}

// Uncover takes off the first thing that deny and ask rules see through, and returns it as it was written:
// an assignment, a wrapper or a program's folder. It returns "" if there is none.
func (c Command) Uncover() (inner Command, cover string) {
	switch name := c.Name(); {
	case len(c.Assignments) > 0:
		cover, c.Assignments = c.Assignments[0].Source, c.Assignments[1:]
	case len(c.Words) > 1 && strings.Index(name, "=") > 0:
		cover, c.Words = c.Words[0].Source, c.Words[1:]
	case strings.Contains(name, "/") && !strings.HasSuffix(name, "/"):
		cover, name = path.Split(name)
		c.Words = append([]Word{plainWord(name)}, c.Words[1:]...)
	default:
		if w, isWrapper := wrappers[name]; isWrapper {
			if own, rest := w.unwrap(c.Words); len(rest) > 0 && (w.known == nil || w.known.MatchString(own)) {
				cover, c.Words = strings.TrimSpace(name+" "+own), rest
			}
		}
	}
	return c, cover
}

// Inner is the command without the assignments and wrappers that allow rules see through.
func (c Command) Inner() Command {
	for {
		inner, peeled := c.peel()
		if !peeled {
			return c
		}
		c = inner
	}
}

var plainEnvArguments = regexp.MustCompile(`^(-i |-u \w+ )*$`)

// BehindEnv returns the command that `env` runs. Rules that deny files see through it, and through no other such wrapper.
func (c Command) BehindEnv() (inner Command, isBehind bool) {
	for range maxLayers {
		if path.Base(c.Name()) != "env" {
			break
		}
		own, rest := wrapper{valueFlags: "-u"}.unwrap(c.Words)
		for len(rest) > 0 && strings.Index(rest[0].Text, "=") > 0 {
			rest = rest[1:]
		}
		if len(rest) == 0 || !plainEnvArguments.MatchString(own) {
			return c, false
		}
		c, isBehind = Command{Words: rest}.Inner(), true
	}
	return c, isBehind
}

// CostlyWrapper returns the wrapper under which a read-only command no longer counts as one, or "".
func (c Command) CostlyWrapper() string {
	for {
		inner, peeled := c.peel()
		switch name := c.Name(); {
		case !peeled:
			return ""
		case name == "time", name == "nice", name == "nohup", name == "stdbuf", name == "timeout" && len(c.Words)-len(inner.Words) > 2:
			return name
		}
		c = inner
	}
}
