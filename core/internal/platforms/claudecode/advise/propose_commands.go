package advise

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/risk"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_:./=@+,") == ""
}

// commandNeeds returns a need for each command of a line that would ask if it stood alone.
func commandNeeds(s *simulate.Simulator, line string) []need {
	line = strings.TrimSpace(line)
	if line == "" || len(line) > maxLine {
		return nil
	}
	script := s.Scripts.ParseAt(line, s.Home)
	var needs []need
	for _, c := range script.Commands {
		alone := policy.NewCall(rules.Bash, `{"command":`+doc.Quote(c.String())+"}")
		if c.Name() != "" && byRules(s.Rule(alone)) != policy.Allow {
			needs = append(needs, commandNeed(c))
		}
	}
	if needs == nil {
		return []need{{rule: rules.Spell(rules.Bash, line), withheld: "No rule on its commands stops the prompt. " + words.Sentence(s.Rule(policy.NewCall(rules.Bash, `{"command":`+doc.Quote(line)+"}")).Why)}}
	}
	return needs
}

func commandNeed(c shell.Command) need {
	inner := c.Inner()
	if inner.Name() == "" {
		inner = c
	}
	var assignments, texts, plain []string
	for _, a := range slices.Concat(c.Assignments, inner.Assignments) {
		assignments = append(assignments, a.Text)
	}
	for i, w := range inner.Words {
		texts = append(texts, w.Text)
		if len(plain) == i && isPlain(w.Source) {
			plain = append(plain, w.Source)
		}
	}
	n := need{rule: rules.Spell(rules.Bash, c.String()), withheld: risk.ReadCommand(texts).AgainstExact(assignments)}
	isVariable := slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsDynamic })
	if n.withheld == "" && (isVariable || strings.Contains(c.String(), "*")) {
		n.withheld = "It has a wildcard or a variable, so a rule would cover other commands too."
	}
	if len(plain) == 0 || len(inner.Assignments) > 0 {
		return n
	}
	start := risk.ReadCommand(plain)
	n.family = rules.Spell(rules.Bash, strings.Join(plain[:start.Head], " ")+" *")
	n.familyWithheld = start.AgainstWildcard()
	return n
}
