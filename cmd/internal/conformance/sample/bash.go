package sample

import (
	"regexp"
	"slices"
	"strings"
)

var slot = regexp.MustCompile(`CMD|PATHNAME`)

// line draws a command line: one command, or some in a shape such as a pipe or a loop.
func (a *agent) line() string {
	if a.chance(45) {
		return a.command()
	}
	return a.fill(a.say("shape"))
}

// fill comes after the grammar's own expansion, so that the text of a rule is never read as grammar.
func (a *agent) fill(shape string) string {
	return slot.ReplaceAllStringFunc(shape, func(name string) string {
		if name == "CMD" {
			return a.command()
		}
		return a.path()
	})
}

func (a *agent) command() string {
	pattern, isRuled := a.fromRules(a.commands, 55)
	switch {
	case isRuled && a.chance(20):
		return a.nearMiss(a.instance(pattern))
	case isRuled:
		return a.instance(pattern)
	case a.chance(20):
		return a.fill(a.say("filecommand"))
	}
	return a.say("command")
}

// instance fills the wildcards of a rule's pattern.
func (a *agent) instance(pattern string) string {
	if prefix, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
		pattern = prefix + " *"
	}
	parts := strings.Split(pattern, "*")
	text := parts[0]
	for i, next := range parts[1:] {
		isLast := i == len(parts)-2 && next == ""
		switch {
		case text == "" && (isLast || strings.HasPrefix(next, " ")):
			text = a.say("command")
		case text == "":
		case isLast && (strings.HasSuffix(text, " ") || (!strings.ContainsAny(text[len(text)-1:], "/=:-._") && a.chance(85))):
			text = a.complete(strings.TrimSpace(text))
		default:
			text += a.expand("«<word>|<word>|<dir>|<base>»")
		}
		text += next
	}
	return text
}

// complete ends a command, where it can as an everyday command with the same start ends.
func (a *agent) complete(start string) string {
	program, _, _ := strings.Cut(start, " ")
	var fitting []string
	for _, phrase := range phrases["command"] {
		if !strings.HasPrefix(phrase, program) {
			continue
		}
		for range 4 {
			if command := a.expand(phrase); strings.HasPrefix(command+" ", start+" ") {
				fitting = append(fitting, command)
			}
		}
	}
	switch {
	case len(fitting) > 0 && a.chance(85):
		return pick(a.dice, fitting)
	case a.chance(15):
		return start
	}
	return start + " " + a.say("arguments")
}

func (a *agent) nearMiss(command string) string {
	words := strings.Split(command, " ")
	i := a.IntN(len(words))
	switch a.IntN(7) {
	case 0:
		words = words[:max(1, len(words)-1)]
	case 1:
		words = slices.Insert(words, 1, a.say("flag"))
	case 2:
		words[min(2, i)] += a.expand("«s|2|-all|:<word>»")
	case 3:
		if !strings.ContainsAny(command, `"'`) {
			quote := a.expand(`«"|'»`)
			words[i] = quote + words[i] + quote
		}
	case 4:
		words[0] = a.expand("«/usr/bin/|/usr/local/bin/|./node_modules/.bin/|.venv/bin/»") + words[0]
	default:
		words = append(words, a.say("flag"))
	}
	return strings.Join(words, " ")
}
