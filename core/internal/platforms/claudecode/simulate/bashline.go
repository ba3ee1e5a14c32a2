package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

var (
	commentLine = lazy.Regexp(`(?m)^[ \t]*#.*\n?`)
	// leadingAssignments are taken off a line even where they stand on lines of their own.
	leadingAssignments = lazy.Regexp(`^(\w+=[\w./:-]*\s+)+`)
)

// checkLine returns what stands against a line as a whole, given the checks of its commands.
func (s *Simulator) checkLine(line string, script shell.Script, checks []commandCheck) []Ruling {
	var rulings []Ruling
	isHeldForBackground := holdsForBackground(script, checks)
	if isHeldForBackground {
		why := "the line has a `&`, which leaves a command running, so no rule can allow it"
		rulings = append(rulings, byDefault(policy.Ask, codes.WhyTooComplex, why).held(unlessBypassed))
	}
	withWildcards := !script.ChecksEachCommand || isHeldForBackground || slices.ContainsFunc(checks, func(c commandCheck) bool {
		return c.asksOfFiles || (script.HasPipe && c.Verdict == policy.Ask)
	})
	withWildcards = withWildcards && release.WholeLineWildcards.Applies()
	deny := s.lineRule(policy.Deny, line, script, withWildcards && !s.hasExactAsk(script))
	ask := s.lineRule(policy.Ask, line, script, withWildcards)
	if whole, found := strongest(wholeLine, deny, ask); found {
		rulings = append(rulings, whole)
	}
	if denied, isDenied := s.deniedWithCwd(line); isDenied {
		rulings = append(rulings, denied)
	}
	if script.BrokenExpansion != "" {
		why := "the line has a " + words.Code(script.BrokenExpansion) + " that is not closed and could hide a removal, which no rule or mode allows"
		rulings = append(rulings, removalGuard(byDefault(policy.Ask, codes.WhyTooComplex, why)))
	}
	if script.Unread != "" {
		rulings = append(rulings, unknown("what this line runs, which Permlens cannot tell as "+script.Unread))
	}
	return rulings
}

// hasExactAsk reports whether an ask rule spells out one of a line's commands, and so wins against a wildcard that denies the line.
func (s *Simulator) hasExactAsk(script shell.Script) bool {
	isSpeltOut := func(c shell.Command) bool { return s.findRule(policy.Ask, isExact, c.AllSpellings()...) != nil }
	return letsExactAskWin(script) && slices.ContainsFunc(script.Commands, isSpeltOut)
}

// holdsForBackground reports whether a `&` is all that keeps a line, or a stage of its pipe, from running. Not even
// a bare `Bash` lifts that prompt, though it does where a command has no rule of its own.
func holdsForBackground(script shell.Script, checks []commandCheck) bool {
	if !script.HasBackground || !script.ChecksEachCommand || !release.BackgroundPrompt.Applies() {
		return false
	}
	return slices.ContainsFunc(script.Stages(), func(stage shell.Stage) bool {
		for i := stage.Start; i < stage.End; i++ {
			// The redirects of a pipe are checked apart from its stages.
			isCheckedApart := script.HasPipe && len(script.Commands[i].Redirects) > 0
			if !checks[i].isAllowed || (checks[i].asksOfFiles && !isCheckedApart) {
				return false
			}
		}
		return stage.HasBackground
	})
}

// lineRule returns a deny or ask rule that matches the line as it was written, or nil. Only an exact rule sees its redirects.
// Wildcards are tried on a line only where it has an obstacle, asks for its `&`, or a command asks in a pipe or for its files.
func (s *Simulator) lineRule(list policy.Verdict, line string, script shell.Script, withWildcards bool) *rules.Rule {
	if !s.Rules(list).HasCommands() {
		return nil
	}
	texts := []string{line}
	if strings.Contains(line, "=") {
		texts = append(texts, leadingAssignments().ReplaceAllString(line, ""))
	}
	if len(script.Commands) == 1 && script.Outline() == script.Commands[0].String() {
		texts = append(texts, script.Commands[0].Unfilled().AllSpellings()...)
	}
	if exact := s.findRule(list, isExact, texts...); exact != nil || !withWildcards {
		return exact
	}
	return cmp.Or(s.findRule(list, isNoPrefix, wholeTexts(line, script)...), s.writtenCommandRule(list, script))
}

// wholeTexts are the forms of a line that wildcards are tried on.
func wholeTexts(line string, script shell.Script) []string {
	outline := script.Outline()
	if !script.ChecksEachCommand && !strings.ContainsAny(line, "<>") {
		return []string{commentLine().ReplaceAllString(line, ""), outline}
	}
	if len(script.Commands) == 0 {
		return nil
	}
	first := script.Commands[0]
	rest, startsWithCommand := strings.CutPrefix(outline, first.String())
	if !startsWithCommand {
		return []string{outline}
	}
	first.Assignments = nil
	inner := first.Inner()
	return []string{outline, inner.String() + rest, inner.WithPlainName().String() + rest}
}

// writtenCommandRule returns a rule that matches one of a line's commands before its variables are filled in, or nil.
func (s *Simulator) writtenCommandRule(list policy.Verdict, script shell.Script) *rules.Rule {
	for _, c := range script.Commands {
		if !c.HasVariable() {
			continue
		}
		if r := s.commandRule(list, append(c.Unfilled().AllSpellings(), c.String())...); r != nil {
			return r
		}
	}
	return nil
}
