package sample

import (
	"embed"
	"math/rand/v2"
	"regexp"
	"strings"
)

// The grammar is a list of phrases under each [name]. In a phrase, <name> stands for one of that list,
// «a|b» for a or b, and ⏎ for a line break. A phrase that is listed twice is twice as likely.
//
//go:embed grammar/*.txt
var grammarFiles embed.FS

var (
	phrases   = readGrammar()
	heading   = regexp.MustCompile(`^\[([a-z]+)\]$`)
	reference = regexp.MustCompile(`<[a-z]+>`)
	choice    = regexp.MustCompile(`«[^«»]*»`)
)

func readGrammar() map[string][]string {
	lists := map[string][]string{}
	files, _ := grammarFiles.ReadDir("grammar") // Embedded files cannot fail.
	for _, file := range files {
		text, _ := grammarFiles.ReadFile("grammar/" + file.Name())
		name := ""
		for line := range strings.Lines(string(text)) {
			line = strings.TrimRight(line, "\r\n")
			if match := heading.FindStringSubmatch(line); match != nil {
				name = match[1]
			} else if line != "" && !strings.HasPrefix(line, "# ") {
				lists[name] = append(lists[name], line)
			}
		}
	}
	return lists
}

type dice struct{ *rand.Rand }

func pick[T any](d dice, list []T) T { return list[d.IntN(len(list))] }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// say draws a phrase of a list.
func (d dice) say(name string) string { return d.expand(pick(d, phrases[name])) }

func (d dice) expand(phrase string) string {
	phrase = choice.ReplaceAllStringFunc(phrase, func(options string) string { return pick(d, strings.Split(strings.Trim(options, "«»"), "|")) })
	phrase = reference.ReplaceAllStringFunc(phrase, func(name string) string { return d.say(strings.Trim(name, "<>")) })
	return strings.ReplaceAll(phrase, "⏎", "\n")
}
