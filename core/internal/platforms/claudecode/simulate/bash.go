package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

const wholeLine = "the line as a whole"

// lineOf returns a call's command line as rules see it: Bash drops a `cd` to the working directory from its start.
func (s *Simulator) lineOf(call policy.Call) string {
	line := call.Input.Get("command").Str()
	rest, startsWithCd := strings.CutPrefix(line, "cd "+s.Cwd+" && ")
	if startsWithCd && call.Tool == rules.Bash && strings.TrimSpace(rest) != "" && release.DropsLeadingCd.Applies() {
		return rest
	}
	return line
}

// parse takes a line apart. A command that needs an exact rule is an obstacle to the whole line.
func (s *Simulator) parse(line string) shell.Script {
	script := s.Scripts.ParseAt(line, s.Home)
	if s.overlooksExtraSyntax {
		script.ExtraSyntax = ""
	}
	for _, c := range script.Commands {
		inner := c.Inner()
		if len(inner.Words) < 2 || !commands.NeedsExactRule(inner) {
			continue
		}
		script.ChecksEachCommand = false
		if script.Obstacle == "" {
			script.IsOpaque = true
			script.Obstacle = "a use of " + words.Code(inner.Name()) + " that can run commands or change files"
		}
	}
	return script
}

// A commandCheck is the ruling on one command of a line, with what the line's own ruling needs to know of it.
type commandCheck struct {
	Ruling
	// asksOfFiles says that one of its files is cause to ask, even if the line's obstacle comes first.
	asksOfFiles bool
	// isAllowed says that a rule or the mode allows it or that it only reads, whatever its files.
	isAllowed bool
}

// checkBash decides a command line by its parts, of which the strictest wins.
func (s *Simulator) checkBash(line string) Ruling {
	script := s.parse(line)
	line = strings.TrimSpace(line)
	at := s.startOf(script)
	var checks []commandCheck
	var rulings []Ruling
	var parts []policy.Part
	if script.Obstacle != "" {
		rulings = append(rulings, tooComplex(script))
	}
	for _, c := range script.Commands {
		check := s.checkCommand(c, script, at)
		checks = append(checks, check)
		rulings = append(rulings, check.Ruling)
		parts = append(parts, policy.Part{Text: c.String(), Verdict: check.Verdict, Reasons: check.Reasons})
	}
	rulings = append(rulings, s.checkLine(line, script, checks)...)
	ruling := byDefault(policy.Allow, codes.WhyRunsNothing, "the line runs no command")
	if len(rulings) > 0 {
		ruling = strictest(rulings)
	}
	// An exact rule settles the line, unless all that stands in its way is one command's files.
	mayBeSettled := ruling.Verdict == policy.Ask && ruling.hold == unlessAllowed && !script.IgnoresExactRule
	if mayBeSettled && !asksOnlyOfFiles(script, checks) {
		if exact := s.exactLineRule(line, script); exact != nil {
			return byRule(exact, wholeLine)
		}
	}
	for _, check := range checks {
		ruling.partRules = append(ruling.partRules, check.Rule)
	}
	if len(parts) > 1 {
		ruling.Parts = parts
		if ruling.Verdict == policy.Allow {
			ruling.Why = "each of its commands is allowed"
		}
	}
	return s.doubtRemoval(ruling)
}

// commandDenial returns the deny rule for a command, or nil. An ask rule that spells the command out
// wins against a deny rule with a wildcard.
func (s *Simulator) commandDenial(script shell.Script, spellings []string) *rules.Rule {
	deny := s.commandRule(policy.Deny, spellings...)
	if deny == nil || !letsExactAskWin(script) {
		return deny
	}
	if s.findRule(policy.Ask, isExact, spellings...) != nil {
		return s.findRule(policy.Deny, isExact, spellings...)
	}
	return deny
}

// letsExactAskWin tells the lines in which exact rules are tried first: those with no obstacle but a `&`.
func letsExactAskWin(script shell.Script) bool {
	hasOnlyBackground := script.HasBackground && script.ChecksEachCommand
	return (script.Obstacle == "" || hasOnlyBackground) && release.ExactAskWins.Applies()
}

// asksOnlyOfFiles reports whether a line has no obstacle and just one command that asks, which it does for its files.
func asksOnlyOfFiles(script shell.Script, checks []commandCheck) bool {
	asking := slices.DeleteFunc(slices.Clone(checks), func(c commandCheck) bool { return c.Verdict != policy.Ask })
	return script.Obstacle == "" && len(asking) == 1 && asking[0].asksOfFiles && release.FilesBeatExactRule.Applies()
}

func tooComplex(script shell.Script) Ruling {
	remedy := "no rule with a wildcard can allow it"
	if script.IgnoresExactRule {
		remedy = "no rule for a command can allow it"
	}
	return byDefault(policy.Ask, codes.WhyTooComplex, "the line has "+script.Obstacle+", so "+remedy)
}

// strictest returns the first of the rulings that is hardest to get past.
func strictest(rulings []Ruling) Ruling {
	rank := func(r Ruling) int {
		switch r.Verdict {
		case policy.Allow:
			return 0
		case policy.Ask:
			return 1 + int(r.hold)
		case policy.Depends:
			return 10
		}
		return 11
	}
	return slices.MaxFunc(rulings, func(a, b Ruling) int { return rank(a) - rank(b) })
}

// findRule returns a rule of a list that matches one of a command's spellings and is of a kind, or nil.
func (s *Simulator) findRule(list policy.Verdict, isOfKind func(rules.CommandRule) bool, spellings ...string) *rules.Rule {
	for _, text := range spellings {
		for r := range s.Rules(list).Matching(text) {
			if isOfKind(r) {
				return r.Rule
			}
		}
	}
	return nil
}

func isAny(rules.CommandRule) bool        { return true }
func isExact(r rules.CommandRule) bool    { return r.Pattern.IsExact() }
func isWildcard(r rules.CommandRule) bool { return !r.Pattern.IsExact() }
func isNoPrefix(r rules.CommandRule) bool { return !strings.HasSuffix(r.Specifier, ":*") }

func (s *Simulator) commandRule(list policy.Verdict, spellings ...string) *rules.Rule {
	return s.findRule(list, isAny, spellings...)
}

func (s *Simulator) exactLineRule(line string, script shell.Script) *rules.Rule {
	if script.Obstacle != "" {
		return s.findRule(policy.Allow, isExact, line)
	}
	return s.findRule(policy.Allow, isExact, line, script.Joined())
}

// allowance returns the rule that allows a command, or nil.
func (s *Simulator) allowance(c shell.Command) *rules.Rule {
	if r := s.commandRule(policy.Allow, c.Spellings()...); r != nil {
		return r
	}
	if r := s.ruleBehindXargs(policy.Allow, c); r != nil && s.xargsObstacle(c.Inner()) == "" {
		return r
	}
	return nil
}

// ruleBehindXargs returns a rule with a wildcard that matches what follows a leading `xargs` as it is written, or nil.
func (s *Simulator) ruleBehindXargs(list policy.Verdict, c shell.Command) *rules.Rule {
	if c.Inner().Name() != "xargs" {
		return nil
	}
	spellings := c.Spellings()
	if fed, isFed := strings.CutPrefix(spellings[len(spellings)-1], "xargs "); isFed {
		return s.findRule(list, isWildcard, fed)
	}
	return nil
}

// xargsObstacle says why only a rule for `xargs` itself allows a command, or returns "".
func (s *Simulator) xargsObstacle(c shell.Command) string {
	fed, found := commands.FedByXargs(c)
	if !found {
		return ""
	}
	if commands.MayWriteOperands(fed) {
		return "more arguments could make " + words.Code(fed.Name()) + " change files or run commands"
	}
	guard := cmp.Or(s.AnyReadRule(policy.Deny), s.AnyReadRule(policy.Ask))
	if guard != nil && commands.ReadsOperands(fed) {
		return "the files that " + words.Code(fed.Name()) + " is fed cannot be checked against rules such as " + words.Code(guard.Text)
	}
	return ""
}

// checkCommand decides one simple command, run in a folder that it may change.
func (s *Simulator) checkCommand(c shell.Command, script shell.Script, at *workingFolder) commandCheck {
	what := quoteCommand(c.String())
	allow := s.allowance(c)
	spellings := restrictedSpellings(c, script)
	var rulings []Ruling
	deny := cmp.Or(s.commandDenial(script, spellings), s.ruleBehindXargs(policy.Deny, c))
	ask := cmp.Or(s.commandRule(policy.Ask, spellings...), s.ruleBehindXargs(policy.Ask, c))
	if restricted, found := strongest(what, deny, ask); found {
		rulings = append(rulings, restricted)
	}
	files := s.checkFiles(c.Inner(), at, allow != nil)
	var plain Ruling
	if allow != nil {
		plain = byRule(allow, what)
	} else {
		plain = s.withoutRule(c, script, what)
	}
	check := commandCheck{asksOfFiles: len(files) > 0, isAllowed: plain.Verdict == policy.Allow}
	if script.Obstacle != "" {
		files = slices.DeleteFunc(files, func(r Ruling) bool { return !survivesObstacle(script, r) })
	}
	rulings = append(rulings, files...)
	rulings = append(rulings, plain)
	check.Ruling = strictest(rulings).despite(allow)
	return check
}

// restrictedSpellings are the texts of a command that deny and ask rules are tried on. In a line that Claude Code
// cannot follow, it fills in no variable and quotes no word anew.
func restrictedSpellings(c shell.Command, script shell.Script) []string {
	if (script.SkipsFileChecks || script.HasSubshell) && release.UnfilledVariables.Applies() {
		c = c.Unfilled()
	}
	if script.SkipsFileChecks || (script.IsOpaque && !script.HasBackground) {
		return append(c.AllSpellings(), c.String())
	}
	return c.AllSpellings()
}

// survivesObstacle reports whether a ruling on a command's file holds in a line that Claude Code cannot follow.
func survivesObstacle(script shell.Script, r Ruling) bool {
	switch {
	case r.Verdict == policy.Deny:
		return !script.SkipsFileChecks
	case r.hold == unlessBypassed:
		return !script.SkipsFileChecks && !script.HasSubshell
	}
	return r.hold == always
}

func isBracketTest(c shell.Command) bool { return c.Name() == "[" || c.Name() == "[[" }

// hasUnknownWord reports whether a command has a word whose text is known only when it runs.
func hasUnknownWord(c shell.Command) bool {
	return slices.ContainsFunc(c.Words, func(w shell.Word) bool { return w.IsDynamic })
}

// withoutRule decides a command that no rule matches.
func (s *Simulator) withoutRule(c shell.Command, script shell.Script, what string) Ruling {
	inner := c.Inner()
	mode := words.Code(string(s.Start.Mode))
	isEdit := commands.IsEdit(inner) && len(inner.Assignments) == 0 && s.acceptsEdits()
	// A bracket is extra syntax itself, so only in the sandbox can such a test count as read-only.
	isPlainTest := isBracketTest(inner) && !hasUnknownWord(inner)
	isReadOnly := commands.IsReadOnly(inner) || (isPlainTest && s.overlooksExtraSyntax)
	// Where there is an obstacle, it is the cause worth telling.
	isPlain := script.ExtraSyntax == "" || script.Obstacle != ""
	// `acceptEdits` has a check of its own for `sed`, which passes one that only prints under most wrappers too.
	isAcceptedSed := inner.Name() == "sed" && s.acceptsEdits() && !hasWrapperAgainstEdit(c)
	switch wrapper := c.WrapperAgainstReadOnly(); {
	case len(c.Words) == 0 && script.ExtraSyntax == "" && len(script.Commands) == 1:
		return noRule("a redirect without a command")
	case len(c.Words) == 0:
		return byDefault(policy.Allow, codes.WhyRunsNothing, "a redirect alone runs no command")
	case s.staysPut(c):
		return byDefault(policy.Allow, codes.WhyReadOnly, what+" stays in the working directory")
	case s.xargsObstacle(inner) != "":
		return noRule(what + ", which needs a rule for `xargs` itself, as " + s.xargsObstacle(inner))
	case isReadOnly && wrapper != "" && !isAcceptedSed:
		return notReadOnly(what + ", which does not count as read-only under " + words.Code(wrapper))
	case isReadOnly && !isPlain:
		return notReadOnly(what + ", and no command counts as read-only in a line with " + script.ExtraSyntax)
	case isReadOnly:
		return byDefault(policy.Allow, codes.WhyReadOnly, what+" only reads")
	case isEdit && hasWrapperAgainstEdit(c):
		return noRule(what + ", which the mode " + mode + " does not accept under " + words.Code(c.Name()))
	case isEdit && !isPlain:
		return noRule(what + ", and the mode " + mode + " accepts no command in a line with " + script.ExtraSyntax)
	case isEdit && slices.ContainsFunc(inner.Words, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "~") }):
		return noRule(what + ", and the mode " + mode + " accepts no path that starts with `~`")
	case isEdit:
		return s.byMode(policy.Allow, "the mode "+mode+" accepts "+words.Code(inner.Name())+" in the workspace")
	}
	return unallowed(inner, what)
}

func hasWrapperAgainstEdit(c shell.Command) bool {
	inner := c.Inner()
	wrappers := c.Words[:max(0, len(c.Words)-len(inner.Words))]
	isTimed := slices.ContainsFunc(wrappers, func(w shell.Word) bool { return w.Text == "time" })
	isWrappedTouch := len(wrappers) > 0 && inner.Name() == "touch"
	return (isTimed || isWrappedTouch) && release.WrappedEdits.Applies()
}

// quoteCommand names a command in a sentence, by its start if it is long.
func quoteCommand(text string) string {
	if first, _, isCut := strings.Cut(text, "\n"); isCut {
		text = first + "…"
	}
	return words.Code(words.Shorten(text, 80))
}
