package review

import (
	"iter"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/shellquote"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

const (
	// askingRedirect asks whatever is allowed, as its file is not certain.
	askingRedirect = " > ~/out.txt"
	// maxLineBytes bounds the text of all the lines that are tried.
	maxLineBytes = 200_000
)

// lineGaps come from the exact allow rules for a line of several commands. Such a rule yields where
// just one command asks, and for its files. So taking access from a second one lets the line run.
func (both pair) lineGaps() []gap {
	losses := slices.Concat(both.narrow.plainGapsTo(both.wide), pair{both.narrow, both.wide}.guardGaps())
	if len(losses) == 0 {
		return nil
	}
	redirect, budget := both.lostRedirect(losses), maxLineBytes
	for _, r := range both.wide.Rules(policy.Allow).All {
		if !isCommandRule(r) || !hasOperator(r) || !slices.ContainsFunc(losses, func(loss gap) bool { return bearsOnLine(loss, r) }) {
			continue
		}
		for line := range redirected(r, redirect) {
			budget -= len(line)
			if budget < 0 {
				return []gap{gapOf(codes.WhyNotCompared, r.At, "There are more exact rules for lines of several commands than Permlens compares.")}
			}
			if call := newCall(rules.Bash, line); both.gainsByRules(call) {
				message := "The allow rule " + words.Code(r.Text) + " lets a line run where more than one of its commands would ask."
				return []gap{gapOf(codes.WhyRuleSideEffect, r.At, message, model.Probe{Calls: []policy.Call{call}, Risk: commandRisk(line), IsMinor: true})}
			}
		}
	}
	return nil
}

// bearsOnLine reports whether a loss of access may make a command of an exact rule's line ask.
func bearsOnLine(loss gap, exact *rules.Rule) bool {
	switch lost := loss.rule; {
	case lost == nil:
		return true
	case lost.List != policy.Allow: // What a restriction holds, no exact rule lets run.
		return false
	case isCommandRule(lost):
		pattern := rules.ParseCommand(lost.Specifier)
		return slices.ContainsFunc(shell.Parse(exact.Specifier).Commands, func(c shell.Command) bool {
			return c.Inner().Name() == "xargs" || slices.ContainsFunc(c.Spellings(), pattern.Matches)
		})
	default:
		return isPathRule(lost)
	}
}

// lostRedirect returns a redirect that needs no approval only on the narrow side, or "" if the losses show none.
func (both pair) lostRedirect(losses []gap) string {
	operators := map[string]string{rules.Write: " > ", rules.Read: " < "}
	for _, loss := range losses {
		for _, probe := range loss.probes {
			for _, call := range probe.Calls {
				if operator, isFile := operators[call.Tool]; isFile && (loss.rule == nil || loss.rule.List == policy.Allow) {
					redirect := operator + shellquote.Word(reach.Subject(call))
					if (pair{both.narrow, both.wide}).gainsByRules(newCall(rules.Bash, "cat"+redirect)) {
						return redirect
					}
				}
			}
		}
	}
	return ""
}

// redirected yields the line of an exact rule as it is, and then with the redirects that the rule lets pass:
// one that asks on a command, and the other, if there is one, on a second.
func redirected(r *rules.Rule, other string) iter.Seq[string] {
	return func(yield func(string) bool) {
		line, shape := lineOf(r)
		script := shell.Parse(line)
		if len(script.Commands) < 2 || script.Obstacle != "" || !yield(line) || shape == wholeLine {
			return
		}
		// Each piece ends with a command.
		var pieces []string
		for _, c := range script.Commands {
			end := strings.Index(line, c.String()) + len(c.String())
			pieces = append(pieces, line[:end])
			line = line[end:]
		}
		for i := range slices.Backward(pieces) {
			asking := slices.Clone(pieces)
			asking[i] += askingRedirect
			if !yield(strings.Join(asking, "")) {
				return
			}
			for j := range pieces {
				if j != i && other != "" && !yield(strings.Join(asking[:j+1], "")+other+strings.Join(asking[j+1:], "")) {
					return
				}
			}
		}
	}
}

// gainsByRules reports whether only the wide side's rules allow a line, as the case stands or in a mode that decides lines in its own way.
func (both pair) gainsByRules(call policy.Call) bool {
	gains := func(wide, narrow decider) bool {
		return narrow(call).Verdict == policy.Ask && wide(call).Verdict == policy.Allow
	}
	return gains(both.wide.ByRulesAlone, both.narrow.ByRulesAlone) || slices.ContainsFunc([]config.Mode{config.Default, config.AcceptEdits}, func(mode config.Mode) bool {
		i := slices.Index(modes, mode)
		return gains(both.wide.modes[i].ByRulesAlone, both.narrow.modes[i].ByRulesAlone)
	})
}
