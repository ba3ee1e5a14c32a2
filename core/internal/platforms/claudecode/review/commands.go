package review

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

// A shape says what a command pattern is matched against.
type shape int

const (
	oneCommand  shape = iota // Each command of a line, as every wildcard is.
	commandList              // A line of several commands, whatever its redirects.
	wholeLine                // One line, as it is written.
)

// lineOf returns the text and the shape of an exact rule.
func lineOf(r *rules.Rule) (string, shape) {
	pattern := rules.ParseCommand(r.Specifier)
	if !pattern.IsExact() {
		return "", oneCommand
	}
	line := pattern.Pieces[0]
	script := shell.Parse(line)
	switch {
	case script.Joined() != line:
		return line, wholeLine
	case len(script.Commands) > 1, script.Obstacle != "", script.Unread != "",
		slices.ContainsFunc(script.Commands, func(c shell.Command) bool { return commands.NeedsExactRule(c.Inner()) }):
		return line, commandList
	}
	return line, oneCommand
}

var keywords = strings.Fields("for while until do done if then elif else fi case esac")

// isFragment reports whether a wildcard follows a keyword of the shell, with which no command starts.
func isFragment(r *rules.Rule) bool {
	pattern := rules.ParseCommand(r.Specifier)
	first, _, isWord := strings.Cut(pattern.Pieces[0], " ")
	return isWord && !pattern.IsExact() && slices.Contains(keywords, first)
}

func hasOperator(r *rules.Rule) bool { return strings.ContainsAny(r.Specifier, "|&;\n") }

// spans reports whether a restriction can match a line of which it matches no command.
func spans(r *rules.Rule) bool {
	pieces := rules.ParseCommand(r.Specifier).Pieces
	if !isCommandRule(r) || strings.HasSuffix(r.Specifier, ":*") || len(pieces) < 2 {
		return false
	}
	hasInnerWildcard := len(pieces) > 2 || pieces[1] != ""
	return hasInnerWildcard || hasOperator(r)
}

// commandContainer is [pair.container] for a command pattern.
func (both pair) commandContainer(p *Policy, list policy.Verdict, r placed) *rules.Rule {
	// A pattern comes first, as a rule on all of Bash leaves side effects.
	if outer := patternContainer(p, list, r); outer != nil {
		return outer
	}
	for outer := range p.Rules(list).For(rules.Bash) {
		if outer.IsWholeTool() && wholeToolContains(placed{outer, p}, r) {
			return outer
		}
	}
	return nil
}

func patternContainer(p *Policy, list policy.Verdict, r placed) *rules.Rule {
	pattern := rules.ParseCommand(r.Specifier)
	line, shape := lineOf(r.Rule)
	if shape != oneCommand && list != policy.Allow && (r.List == policy.Allow || stopsText(p, list, line)) {
		// A line is stopped where one of its commands is.
		for _, c := range shell.Parse(line).Commands {
			for outer := range p.Rules(list).Matching(c.Unquoted()) {
				if list == policy.Deny || r.List == policy.Ask {
					return outer.Rule
				}
			}
		}
	}
	var found *rules.Rule
	for outer := range p.Rules(list).Commands(pattern.Pieces[0]) {
		if reach.ContainsCommands(outer.Pattern, pattern) && isTriedAlike(outer, r.Rule, shape) && (found == nil || found.IsSetAsideInAuto()) {
			found = outer.Rule
		}
	}
	return found
}

// stopsText reports whether a list stops a line that is the text of one command. Restrictions are tried
// without quotes, so the one for `make | sh` also stops `make '|' sh`.
func stopsText(p *Policy, list policy.Verdict, line string) bool {
	for range p.Rules(list).Matching(line) {
		return true
	}
	return false
}

// isTriedAlike reports whether Claude Code tries outer on all the texts that it tries inner on.
func isTriedAlike(outer rules.CommandRule, inner *rules.Rule, shape shape) bool {
	name, _, isParameter := inner.Parameter()
	switch {
	case isParameter && slices.Contains(release.Parameters[rules.Bash], name):
		return outer.Specifier == inner.Specifier
	case shape != oneCommand:
		// An exact allow rule also sees the line without its redirects, and an exact restriction does not.
		return outer.Pattern.IsExact() && (outer.List == policy.Allow) == (inner.List == policy.Allow)
	case inner.List != policy.Allow && !strings.HasSuffix(inner.Specifier, ":*") && strings.HasSuffix(outer.Specifier, ":*"):
		return !hasOperator(outer.Rule)
	}
	return true
}

// wholeToolContains reports whether a rule on all of Bash does what a command pattern does.
func wholeToolContains(outer, inner placed) bool {
	switch outer.List {
	case policy.Deny:
		return true
	case policy.Ask:
		// It holds no command in the sandbox, so it stands in for no ask pattern. A pattern allows the Monitor tool too.
		return inner.List == policy.Allow && outer.Names(rules.Monitor) && !outer.in.hasSandbox()
	}
	// Restrictions see a whole line only if no pattern allows one of its commands.
	return !slices.ContainsFunc(slices.Concat(outer.in.Rules(policy.Deny).All, outer.in.Rules(policy.Ask).All), func(r *rules.Rule) bool {
		return spans(r) && startsAlike(r, inner.Rule)
	})
}

func startsAlike(a, b *rules.Rule) bool {
	first, second := rules.ParseCommand(a.Specifier).Pieces[0], rules.ParseCommand(b.Specifier).Pieces[0]
	return strings.HasPrefix(first, second) || strings.HasPrefix(second, first)
}
