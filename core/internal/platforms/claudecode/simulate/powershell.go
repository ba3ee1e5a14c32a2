package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// asCmdlet writes a command or pattern in lower case, with an alias resolved.
func asCmdlet(command string) string {
	command = strings.ToLower(strings.TrimSpace(command))
	name, _, _ := strings.Cut(strings.TrimSuffix(command, ":*"), " ")
	for _, line := range release.Cmdlets {
		if names := strings.Fields(line); slices.Contains(names, name) {
			return names[0] + command[len(name):]
		}
	}
	return command
}

// statements splits a PowerShell line at the separators outside quotes.
func statements(line string) []string {
	var quote rune
	parts := strings.FieldsFunc(strings.Map(func(r rune) rune {
		switch {
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case r == quote:
			quote = 0
		case quote == 0 && strings.ContainsRune(";|\n", r):
			return 0
		}
		return r
	}, strings.ReplaceAll(line, " && ", " ; ")), func(r rune) bool { return r == 0 })
	return slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
}

func coversStatement(r *rules.Rule, statement string) bool {
	return rules.ParseCommand(asCmdlet(r.Specifier)).Matches(asCmdlet(statement))
}

// checkPowerShell gives what the rules say of a line's text. Only PowerShell itself can parse it.
func (s *Simulator) checkPowerShell(line string) Ruling {
	var rulings []Ruling
	for _, statement := range statements(line) {
		var matching []*rules.Rule
		for _, list := range config.Lists {
			for r := range s.Rules(list).For(rules.PowerShell) {
				if r.Tool == rules.PowerShell && !r.IsWholeTool() && coversStatement(r, statement) {
					matching = append(matching, r)
				}
			}
		}
		what := words.Code(strings.TrimSpace(statement))
		ruling, found := strongest(what, matching...)
		if !found {
			ruling = noRule(what)
		}
		rulings = append(rulings, ruling)
	}
	if len(rulings) == 0 {
		return noRule("an empty command")
	}
	return strictest(rulings)
}

// missedShell finds the rules for Bash that would have changed a ruling on PowerShell, and the reverse.
func (s *Simulator) missedShell(call policy.Call, winner Ruling) []miss {
	other := call
	switch call.Tool {
	case rules.PowerShell:
		other.Tool = rules.Bash
	case rules.Bash:
		other.Tool = rules.PowerShell
	default:
		return nil
	}
	var misses []miss
	for _, list := range config.Lists {
		if list == winner.rulesAlone() {
			break // The weaker lists would lose anyway.
		}
		for _, r := range s.Rules(list).All {
			if r.Tool == other.Tool && len(misses) < maxOtherRules && wouldMatter(r, winner) && s.covers(r, other) {
				twin := call.Tool + strings.TrimPrefix(r.Text, other.Tool)
				misses = append(misses, miss{r, mismatch{codes.WhyMissedTool, "does not cover the " + call.Tool + " tool: add " + words.Code(twin)}})
			}
		}
	}
	return misses
}

// restrictsWholeTool reports whether a deny or ask rule covers every call of a tool, however its input is read.
func (s *Simulator) restrictsWholeTool(tool string) bool {
	bare := policy.Call{Tool: tool}
	return s.toolRule(policy.Deny, bare) != nil || s.toolRule(policy.Ask, bare) != nil
}

func leaveToPowerShell(r Ruling) Ruling {
	return r.dependsOn(codes.WhyNotModelled, "how Claude Code reads this PowerShell command, which was not measured", doc.Value{}, anyOutcome...)
}
