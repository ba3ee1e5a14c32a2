package shell

import (
	"regexp"
	"slices"
	"strings"
)

// maxLayers bounds the spellings of a command under a pile of wrappers. The innermost is always among them.
const maxLayers = 12

// Spellings are the texts that an allow rule is tried on: the command, and its [Command.Inner].
func (c Command) Spellings() []string {
	inner := c.Inner()
	return slices.Compact([]string{c.seen(), c.withPlainName().seen(), inner.seen(), inner.withPlainName().seen()})
}

// AllSpellings are the texts that a deny or ask rule is tried on: with and without quotes, and
// without each thing that [Command.Uncover] takes off. An empty word at either end does not count.
func (c Command) AllSpellings() []string {
	var texts []string
	if c.fromRedirect != "" {
		texts = append(texts, c.fromRedirect)
	}
	for layer := 0; ; layer++ {
		inner, cover := c.Uncover()
		if layer < maxLayers || cover == "" {
			texts = append(texts, c.seen(), c.Unquoted(), strings.TrimSpace(c.Unquoted()))
		}
		if cover == "" {
			if slices.IndexFunc(c.Words, mayVanish) > 0 {
				texts = append(texts, Command{Words: slices.DeleteFunc(slices.Clone(c.Words), mayVanish)}.Unquoted())
			}
			return slices.Compact(texts)
		}
		c = inner
	}
}

// mayVanish reports whether deny and ask rules are also tried without a word, so that `Bash(make clean)`
// stops `make clean $A`. Recorded as "vanishing-words".
func mayVanish(w Word) bool { return w.isExpansion && !w.isFilled }

// HasVariable reports whether one of the command's words names a variable.
func (c Command) HasVariable() bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool { return w.hasVariable })
}

// Unfilled is the command with the names of its variables in the place of their values.
func (c Command) Unfilled() Command {
	c.Words = slices.Clone(c.Words)
	for i, w := range c.Words {
		if w.isFilled {
			c.Words[i].Text = strings.ReplaceAll(w.Source, `"`, "")
			c.Words[i].isFilled = false
		}
	}
	return c
}

// Unquoted is the command without quotes, and with one space between its words.
func (c Command) Unquoted() string { return c.join(func(w Word) string { return w.Text }) }

// withPlainName takes the quotes off the assignments and the program's name.
func (c Command) withPlainName() Command {
	c.Assignments, c.Words = slices.Clone(c.Assignments), slices.Clone(c.Words)
	for i, a := range c.Assignments {
		c.Assignments[i].Source = a.Text
	}
	if len(c.Words) > 0 {
		c.Words[0].Source = c.Words[0].Text
	}
	return c
}

// seen is the command as written, unless it has a line break or a variable: then Claude Code quotes its words anew.
func (c Command) seen() string {
	isRequoted := c.isRequoted || slices.ContainsFunc(c.Words, causesRequoting)
	if c.Name() == "[" || c.Name() == "[[" || !isRequoted {
		return c.String()
	}
	return c.join(func(w Word) string {
		if w.Text != "" && !strings.ContainsAny(w.Text, "\"'\\ \t\n$`;|&<>(){}*?[]~#") {
			return w.Text
		}
		return "'" + strings.ReplaceAll(w.Text, "'", `'\''`) + "'"
	})
}

func causesRequoting(w Word) bool { return strings.Contains(w.Source, "\n") || w.hasVariable }

// standIn takes the place of a variable that Claude Code lets pass amid text, so no rule sees its name.
const standIn = "__TRACKED_VAR__"

var namedVariable = regexp.MustCompile(`\$[A-Za-z_]\w*`)

func (c Command) join(spell func(Word) string) string {
	var texts []string
	for _, w := range c.all() {
		if w.isMessage && strings.Contains(w.Text, "\n") {
			w.Text = "\n"
		} else if w.isTracked {
			w.Text = namedVariable.ReplaceAllString(w.Text, standIn)
		}
		texts = append(texts, spell(w))
	}
	return strings.Join(texts, " ")
}
