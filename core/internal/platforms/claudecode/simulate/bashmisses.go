package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// maxMissedCommands keeps the search for near misses short in a huge line.
const maxMissedCommands = 50

// A miss is a command pattern that nearly matches. Its rule is nil where none was found.
type miss struct {
	rule *rules.Rule
	why  mismatch
}

// commandMisses points at the command patterns that would have changed a ruling, had they matched.
func (s *Simulator) commandMisses(call policy.Call, winner Ruling) []policy.Reason {
	misses := s.missedShell(call, winner)
	if isShell(call.Tool) {
		misses = append(s.missedInLine(call, winner), misses...)
	}
	var reasons []policy.Reason
	told := map[*rules.Rule]bool{}
	for _, m := range misses {
		if m.rule != nil && !told[m.rule] && len(reasons) < maxOtherRules {
			told[m.rule] = true
			reasons = append(reasons, aboutRule(policy.NearMiss, m.why.code, m.rule, m.why.predicate))
		}
	}
	return reasons
}

func (s *Simulator) missedInLine(call policy.Call, winner Ruling) []miss {
	line := s.lineOf(call)
	script := s.parse(line)
	first := script.Commands[:min(len(script.Commands), maxMissedCommands)]
	var misses []miss
	for _, list := range []policy.Verdict{policy.Deny, policy.Ask} {
		if list == winner.rulesAlone() || (winner.Rule != nil && winner.Rule.List == list) {
			break // The weaker lists would lose anyway.
		}
		misses = append(misses, s.missedRedirects(list, line, script)...)
		for _, c := range first {
			misses = append(misses, s.missedRestrictions(list, c)...)
		}
	}
	switch {
	case winner.rulesAlone() != policy.Allow && winner.Rule == nil:
		for _, c := range first {
			misses = append(misses, s.missedAllowances(c, script)...)
		}
		misses = append(misses, s.missedFragments(line)...)
	case winner.Rule != nil && winner.Rule.List == policy.Ask && len(first) > 1:
		// The line's other commands would still ask without that rule.
		for _, c := range first {
			if s.commandRule(policy.Ask, c.AllSpellings()...) == nil {
				misses = append(misses, s.missedAllowances(c, script)...)
			}
		}
	}
	return misses
}

func butFor(what string) string { return "would match, but for " + what }

func optionsFirst(options string) mismatch {
	return mismatch{codes.WhyMissedArguments, butFor(words.Code(options) + " before the subcommand")}
}

func (s *Simulator) missedAllowances(c shell.Command, script shell.Script) []miss {
	if r := s.allowance(c); r != nil {
		if script.Obstacle == "" {
			return nil
		}
		return []miss{{r, mismatch{codes.WhyMissedSyntax, "would allow " + quoteCommand(c.String()) + ", but for " + script.Obstacle}}}
	}
	if s.withoutRule(c, script, "").Verdict == policy.Allow {
		return nil
	}
	var misses []miss
	var covers []string
	for bare := c.Inner(); len(covers) < 4; {
		inner, cover := bare.StripPrefix()
		if cover == "" {
			break
		}
		bare = inner.Inner()
		covers = append(covers, nameCover(cover))
		misses = append(misses, miss{s.allowance(bare), mismatch{codes.WhyMissedPrefix, butFor(words.And(covers))}})
	}
	inner := c.Inner()
	if bare, options := inner.WithoutGlobalOptions(); options != "" {
		misses = append(misses, miss{s.allowance(bare), optionsFirst(options)})
	}
	quoted := mismatch{codes.WhyMissedArguments, butFor("the quotes or spaces, as an allow rule sees the command as it is written")}
	misses = append(misses, miss{s.commandRule(policy.Allow, inner.Unquoted()), quoted})
	return append(misses, s.missedPatterns(policy.Allow, inner)...)
}

// nameCover words what [shell.Command.StripPrefix] took off.
func nameCover(cover string) string {
	name, _, isAssignment := strings.Cut(cover, "=")
	isAssignment = isAssignment && !strings.Contains(name, " ")
	switch {
	case isAssignment && shell.IsSafe(shell.Word{Source: name + "=C"}):
		return "the value in " + quoteCommand(cover)
	case isAssignment:
		return words.Code(name + "=")
	case strings.HasSuffix(cover, "/"):
		return "the path " + quoteCommand(cover)
	}
	return quoteCommand(cover)
}

func (s *Simulator) missedRestrictions(list policy.Verdict, c shell.Command) []miss {
	c = c.Innermost()
	var misses []miss
	if bare, options := c.WithoutGlobalOptions(); options != "" {
		misses = append(misses, miss{s.commandRule(list, bare.AllSpellings()...), optionsFirst(options)})
	}
	launcher, hidden := c.Launched()
	for _, inner := range hidden[:min(len(hidden), maxMissedCommands)] {
		why := mismatch{codes.WhyMissedLauncher, "would match " + quoteCommand(inner.String()) + ", but does not see through " + words.Code(launcher)}
		misses = append(misses, miss{s.commandRule(list, inner.AllSpellings()...), why})
	}
	return append(misses, s.missedPatterns(list, c)...)
}

// missedPatterns finds the rules for a command's program that are narrower than they look.
func (s *Simulator) missedPatterns(list policy.Verdict, c shell.Command) []miss {
	text := c.String()
	var misses []miss
	for _, start := range []string{text, c.Name() + ":"} {
		for r := range s.Rules(list).Commands(start) {
			if why := missedPattern(r, text); why.exists() && !r.Pattern.Matches(text) {
				misses = append(misses, miss{r.Rule, why})
			}
		}
	}
	// These mistakes change a rule's first word, by which the rules are indexed.
	for _, r := range s.Rules(list).All {
		if why := missedSpelling(r, text); why.exists() {
			misses = append(misses, miss{r, why})
		}
	}
	return misses
}

// missedSpelling is about a rule that borrows the spelling of another kind of rule.
func missedSpelling(r *rules.Rule, text string) mismatch {
	if r.Tool != rules.Bash || !strings.ContainsAny(strings.TrimSuffix(r.Specifier, ":*"), ":/") {
		return mismatch{}
	}
	works := func(mended string) bool {
		return mended != r.Specifier && rules.ParseCommand(mended).Matches(text) && !rules.ParseCommand(r.Specifier).Matches(text)
	}
	if mended := rules.ColonsAsSpaces(r.Specifier); works(mended) {
		return mismatch{codes.WhyMissedPattern, "has a colon where the command has a space" + instead(rules.Spell(rules.Bash, mended))}
	}
	if mended := rules.WithOneSlash(r.Specifier); works(mended) {
		return mismatch{codes.WhyMissedPattern, "has a `//`, which is for `Read` and `Edit` rules, while a Bash rule matches the command's text" + instead(rules.Spell(rules.Bash, mended))}
	}
	return mismatch{}
}

func missedPattern(r rules.CommandRule, text string) mismatch {
	written, bare := r.Specifier, r.Pattern.Bare
	works := func(mended string) bool { return mended != written && rules.ParseCommand(mended).Matches(text) }
	write := func(mended string) string { return instead(rules.Spell(rules.Bash, mended)) }
	prefix, isPrefix := strings.CutSuffix(written, ":*")
	rest, startsAlike := strings.CutPrefix(text, bare)
	spaced := strings.ReplaceAll(written, ":*", " *")
	endsInFolder := strings.HasSuffix(bare, "/")
	wordGoesOn := bare != "" && !endsInFolder && strings.IndexAny(rest, ":-_=/.") == 0
	pathGoesOn := isPrefix && endsInFolder
	switch {
	case works(strings.TrimSpace(written)):
		return mismatch{codes.WhyMissedPattern, "has a space at its edge, which counts" + write(strings.TrimSpace(written))}
	case r.Pattern.IsExact() && strings.HasPrefix(text, written+" "):
		return mismatch{codes.WhyMissedArguments, "is exact, and " + butFor("the extra "+quoteCommand(strings.TrimSpace(text[len(written):])))}
	case strings.Contains(prefix, ":*") && works(spaced):
		return mismatch{codes.WhyMissedPattern, "takes its colon as a plain character, as `:*` is special only at the end" + write(spaced)}
	case isPrefix && strings.Contains(prefix, "*") && works(prefix+"*"):
		return mismatch{codes.WhyMissedPattern, "takes any `*` before a final `:*` as a plain character" + write(prefix+"*")}
	case startsAlike && (wordGoesOn || pathGoesOn):
		return mismatch{codes.WhyMissedPattern, "needs a space after " + words.Code(bare) + ", where " + words.Code(rules.Spell(rules.Bash, bare+"*")) + " would not"}
	case len(r.Pattern.Pieces) > 2 && works(strings.TrimSuffix(written, " *")):
		return mismatch{codes.WhyMissedPattern, "needs another argument, as a final ` *` is optional only where it is the one wildcard"}
	case strings.Contains(written, " * ") && works(strings.Replace(written, " * ", " ", 1)):
		return mismatch{codes.WhyMissedPattern, "needs an argument in the place of its `*`"}
	case r.List != policy.Allow && strings.Contains(bare, " -") && hasAllFields(text, bare):
		return mismatch{codes.WhyMissedArguments, butFor("the order of the arguments")}
	}
	return mismatch{}
}

func hasAllFields(text, of string) bool {
	fields := strings.Fields(text)
	return !slices.ContainsFunc(strings.Fields(of), func(field string) bool { return !slices.Contains(fields, field) })
}

// missedRedirects finds a wildcard rule that matches only with the line's redirects.
func (s *Simulator) missedRedirects(list policy.Verdict, line string, script shell.Script) []miss {
	if !strings.ContainsAny(line, "<>") || s.commandRule(list, script.Joined()) != nil {
		return nil
	}
	why := mismatch{codes.WhyMissedSyntax, "does not match, as a rule with a wildcard sees no redirect or here-document"}
	return []miss{{s.findRule(list, isWildcard, strings.TrimSpace(line)), why}}
}

// missedFragments finds the allow rules that match a line's text across its commands, or a piece of a loop.
func (s *Simulator) missedFragments(line string) []miss {
	var misses []miss
	pieces := strings.FieldsFunc(line, func(r rune) bool { return r == ';' || r == '\n' })
	for _, piece := range pieces[:min(len(pieces), maxMissedCommands)] {
		piece = strings.TrimSpace(piece)
		keyword, _, _ := strings.Cut(piece, " ")
		for r := range s.Rules(policy.Allow).Matching(piece) {
			if strings.HasPrefix(r.Specifier, keyword) && slices.Contains(strings.Fields("for while until do done if then elif else fi"), keyword) {
				misses = append(misses, miss{r.Rule, mismatch{codes.WhyRuleHasNoEffect, "has no effect: rules see the commands inside a loop or an `if`, never its keywords"}})
			} else if strings.Contains(r.Specifier, " && ") || strings.Contains(r.Specifier, " | ") {
				misses = append(misses, miss{r.Rule, mismatch{codes.WhyMissedSyntax, "spans several commands, and each of them needs a rule of its own"}})
			}
		}
	}
	return misses
}
