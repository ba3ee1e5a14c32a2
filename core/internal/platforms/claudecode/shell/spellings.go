package shell

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
)

// maxLayers bounds the spellings of a command under a pile of wrappers. The innermost is always among them.
const maxLayers = 12

// Spellings are the texts that an allow rule is tried on: the command, and its [Command.Inner].
func (c Command) Spellings() []string {
	inner := c.Inner()
	return slices.Compact([]string{c.asMatched(), c.WithPlainName().asMatched(), inner.asMatched(), inner.WithPlainName().asMatched()})
}

// AllSpellings are the texts that a deny or ask rule is tried on: with and without quotes, and
// without each thing that [Command.StripPrefix] takes off. An empty word at either end does not count.
func (c Command) AllSpellings() []string {
	var texts []string
	if c.fromRedirect != "" {
		texts = append(texts, c.fromRedirect)
	}
	hasQuotes := true
	for layer := 0; ; layer++ {
		inner, prefix := c.StripPrefix()
		if layer < maxLayers || prefix == "" {
			if hasQuotes {
				texts = append(texts, c.asMatched())
			}
			texts = append(texts, c.Unquoted(), strings.TrimSpace(c.Unquoted()))
		}
		if prefix == "" {
			if slices.IndexFunc(c.Words, mayVanish) > 0 {
				texts = append(texts, Command{Words: slices.DeleteFunc(slices.Clone(c.Words), mayVanish)}.Unquoted())
			}
			return slices.Compact(texts)
		}
		hasQuotes = hasQuotes && !c.dropsQuotes()
		c = inner
	}
}

// dropsQuotes reports whether rules see what is behind the command's first prefix only without its quotes.
func (c Command) dropsQuotes() bool {
	if len(c.Assignments) > 0 || !release.QuotesLostBehindPrefix.Applies() {
		return false
	}
	isAssignment := strings.Index(c.Name(), "=") > 0
	hasFolder := strings.Contains(c.Name(), "/") && !isAssignment
	return hasFolder || release.Wrappers[c.Name()].DropsQuotes
}

// mayVanish reports whether deny and ask rules are also tried without a word, so that `Bash(make clean)`
// stops `make clean $A`.
func mayVanish(w Word) bool { return w.isExpansion && !w.isFilled && release.VanishingWords.Applies() }

// HasVariable reports whether one of the command's words names a variable.
func (c Command) HasVariable() bool {
	return slices.ContainsFunc(c.Words, func(w Word) bool { return w.hasVariable })
}

// Unfilled is the command with the names of its variables in place of their values.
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

// WithPlainName takes the quotes off the assignments and the program's name.
func (c Command) WithPlainName() Command {
	c.Assignments = slices.Clone(c.Assignments)
	c.Words = slices.Clone(c.Words)
	for i, a := range c.Assignments {
		c.Assignments[i].Source = a.Text
	}
	if len(c.Words) > 0 {
		c.Words[0].Source = c.Words[0].Text
	}
	return c
}

// asMatched is the command as written, unless it has a line break or a variable: then Claude Code quotes its words anew.
func (c Command) asMatched() string {
	isRequoted := c.isRequoted || slices.ContainsFunc(c.Words, causesRequoting)
	isTest := c.Name() == "[" || c.Name() == "[["
	if isTest || !isRequoted || !release.Requoting.Applies() {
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

var namedVariable = lazy.Regexp(`\$[A-Za-z_]\w*`)

func (c Command) join(spell func(Word) string) string {
	var texts []string
	for _, w := range c.all() {
		if w.isMessage && strings.Contains(w.Text, "\n") {
			w.Text = "\n"
		} else if w.isTracked && release.HiddenVariableNames.Applies() {
			w.Text = namedVariable().ReplaceAllString(w.Text, release.VariablePlaceholder)
		}
		texts = append(texts, spell(w))
	}
	return strings.Join(texts, " ")
}
