package simulate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/lazy"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// What the sandbox does to a prompt was recorded as "sandbox".

// sandboxSwitch returns the setting that turns the sandbox on, or a missing value.
func (s *Simulator) sandboxSwitch() doc.Value {
	if sandbox := s.Sandbox(); sandbox != nil && !s.OnWindows {
		return sandbox.At
	}
	if s.Value(config.Scopes, "sandbox", "enabled").Exists() {
		return doc.Value{}
	}
	return s.coversEverything()
}

// applySandbox takes a call that the rules do not deny past the sandbox and the hooks. Whether there is a
// sandbox depends on the machine: without its helper programs, Claude Code goes on without it.
func (s *Simulator) applySandbox(call policy.Call, r Ruling) Ruling {
	if call.Tool != rules.Bash || s.SandboxState() == doc.SandboxMissing || !s.sandboxSwitch().Exists() {
		return s.applyHooks(call, r)
	}
	confined, differs := s.inSandbox(call, r)
	if !differs {
		return s.applyHooks(call, r)
	}
	with := s.applyHooks(call, confined)
	if s.SandboxState() == doc.SandboxAvailable {
		return with
	}
	without := s.applyHooks(call, r)
	if with.Verdict == without.Verdict && with.Dependence == nil {
		return without
	}
	outcomes := inOrder(slices.Concat(with.outcomes(), without.outcomes())...)
	open := without.dependsOn(codes.WhySandbox, "whether the sandbox starts on the machine", s.sandboxSwitch(), outcomes...)
	if with.Dependence == nil && without.Dependence == nil {
		open.lead = "If the sandbox starts, it " + predicates[with.Verdict] + ". If not, it " + predicates[without.Verdict] + ": " + without.Why + "."
	}
	return open
}

var predicates = map[policy.Verdict]string{policy.Allow: "runs unasked", policy.Ask: "asks first", policy.Deny: "is denied"}

// inSandbox returns what becomes of the rules' ruling where the sandbox starts, if that is something else.
func (s *Simulator) inSandbox(call policy.Call, r Ruling) (confined Ruling, differs bool) {
	if s.asksToLeave(call) {
		isVouchedFor := r.Verdict == policy.Allow && (s.Start.Mode == config.Bypass || s.hasRuleForEachCommand(call))
		if isVouchedFor || r.hold == always || r.Verdict == policy.Depends {
			return r, false
		}
		why := "it wants to leave the sandbox, which takes a rule with a pattern for each of its commands"
		leaving := r.overriddenBy(newRuling(policy.Ask, codes.WhyLeavesSandbox, "leaves the sandbox", s.sandboxSwitch(), why))
		leaving.outranksHooks = true
		return leaving, true
	}
	if r.Code == codes.WhyAskRule && s.IsConfined(call) {
		if deny := s.wildcardDenial(s.lineOf(call)); deny != nil {
			return r.overriddenBy(byRule(deny, "this call")), true
		}
	}
	if plain, isAllowed := s.despiteExtraSyntax(call, r); isAllowed {
		return plain, true
	}
	isLoopUnderRule := r.Verdict == policy.Allow && r.Rule != nil && !r.Rule.IsWholeTool() && s.Start.Mode != config.Bypass
	if isLoopUnderRule && shell.TraitsOf(s.lineOf(call)).HasBlock {
		return r.overriddenBy(byDefault(policy.Ask, codes.WhyTooComplex, "with the sandbox on, no rule with a wildcard allows a `for` loop")), true
	}
	onlySetsVariable := r.Code == codes.WhyRunsNothing && shell.TraitsOf(s.lineOf(call)).SetsUnsafeVariable
	if onlySetsVariable && s.Start.Mode != config.Bypass && s.toolRule(policy.Allow, call) == nil {
		return r.overriddenBy(byDefault(policy.Ask, codes.WhyTooComplex, "with the sandbox on, a line that only sets a variable needs approval")), true
	}
	autoAllow := s.Value(config.Scopes, "sandbox", "autoAllowBashIfSandboxed")
	modeHeedsIt := s.Start.Mode != config.Plan && s.Start.Mode != config.Auto
	if r.Verdict != policy.Ask || !autoAllow.IsTrue() || !modeHeedsIt || !s.IsConfined(call) {
		return r, false
	}
	line := s.lineOf(call)
	// An ask rule on all of Bash gives way to the sandbox, and one with a pattern does not.
	if own := s.checkTool(call); own.hold == always || s.isTooLoose(line) || s.asksWithEqualsSign(line, own.Parts) {
		return r, false
	}
	return r.overriddenBy(newRuling(policy.Allow, codes.WhyConfined, "sandbox", autoAllow, "the sandbox confines it, and `autoAllowBashIfSandboxed` skips the prompt")), true
}

// despiteExtraSyntax allows a confined line that only a line break, a here-document or the like holds up.
func (s *Simulator) despiteExtraSyntax(call policy.Call, r Ruling) (plain Ruling, isAllowed bool) {
	if !release.SandboxOverlooksSyntax.Applies() {
		return r, false
	}
	line := s.lineOf(call)
	if r.Verdict != policy.Ask || s.parse(line).ExtraSyntax == "" || !s.IsConfined(call) {
		return r, false
	}
	if traits := shell.TraitsOf(line); traits.HasBlock || traits.ComparesWithPattern {
		return r, false
	}
	lenient := *cmp.Or(s.sifted, s)
	lenient.overlooksExtraSyntax = true
	plain = lenient.byRules(call)
	return plain, plain.Verdict == policy.Allow
}

func (s *Simulator) hasRuleForEachCommand(call policy.Call) bool {
	own := s.checkTool(call)
	lacksRule := func(part policy.Part) bool { return part.Reasons[0].Code != codes.WhyAllowRule.ID }
	return own.Code == codes.WhyAllowRule && !slices.ContainsFunc(own.Parts, lacksRule)
}

// wildcardDenial returns a deny rule on one of a line's commands, or nil. In the sandbox, it wins even against an exact ask rule.
func (s *Simulator) wildcardDenial(line string) *rules.Rule {
	for _, c := range s.parse(line).Commands {
		if r := s.commandRule(policy.Deny, c.AllSpellings()...); r != nil {
			return r
		}
	}
	return nil
}

func (s *Simulator) asksToLeave(call policy.Call) bool {
	if !call.Input.Get("dangerouslyDisableSandbox").IsTrue() || s.NoWayOut().Exists() {
		return false
	}
	// An excluded command is outside already.
	counting, _ := s.Exclusions()
	return !s.exclusionOf(s.lineOf(call), counting).Exists()
}

// IsConfined reports whether a call runs in the sandbox, if that starts.
func (s *Simulator) IsConfined(call policy.Call) bool {
	if call.Tool != rules.Bash || s.SandboxState() == doc.SandboxMissing || !s.sandboxSwitch().Exists() || s.asksToLeave(call) {
		return false
	}
	counting, _ := s.Exclusions()
	return !s.exclusionOf(s.lineOf(call), counting).Exists()
}

// exclusionOf returns one of the entries that take a line out of the sandbox, or a missing value.
// Each of its commands has to match, and it must have no `cd`, brace expansion, substitution, subshell or redirect.
func (s *Simulator) exclusionOf(line string, entries []doc.Value) doc.Value {
	if len(entries) == 0 {
		return doc.Value{}
	}
	script := s.parse(line)
	traits := shell.TraitsOf(line)
	expands := traits.HasBraces || traits.HasSubstitution || traits.HasMessage
	if traits.IsBroken || expands || traits.HasRedirect || script.HasSubshell {
		return doc.Value{}
	}
	var excluding doc.Value
	for _, c := range script.Commands {
		excluding = matchingEntry(c, entries)
		if !excluding.Exists() || c.Inner().Name() == "cd" || isGitElsewhere(c.Inner()) {
			return doc.Value{}
		}
	}
	return excluding
}

// isGitElsewhere tells a use of `git` on another folder, which no exclusion takes out of the sandbox.
func isGitElsewhere(c shell.Command) bool {
	if c.Name() != "git" || !release.GitElsewhereStaysConfined.Applies() {
		return false
	}
	for i, w := range c.Words[1:] {
		flag, _, _ := strings.Cut(w.Text, "=")
		switch {
		case slices.Contains(release.GitFolderFlags, flag):
			return true
		case !strings.HasPrefix(flag, "-"):
			isOutside := func(w shell.Word) bool { return release.OutsidePath().MatchString(w.Text) }
			return slices.Contains(release.GitFolderMakers, w.Text) && slices.ContainsFunc(c.Words[i+2:], isOutside)
		}
	}
	return false
}

func matchingEntry(c shell.Command, entries []doc.Value) doc.Value {
	spellings := c.Spellings()
	if c.Name() == "env" || len(c.Assignments) > 0 {
		bare, _ := c.StripPrefix()
		spellings = append(spellings, bare.Spellings()...)
	}
	for _, entry := range entries {
		if slices.ContainsFunc(spellings, rules.ParseCommand(entry.Str()).Matches) {
			return entry
		}
	}
	return doc.Value{}
}

// asksWithEqualsSign reports whether a stage of a pipe that would ask has the likes of `"a = 1"` or `https://host/?a=1`.
// A line without a pipe is one stage, and a line of one command has no parts.
func (s *Simulator) asksWithEqualsSign(line string, parts []policy.Part) bool {
	if !release.EqualsSignInOperand.Applies() {
		return false
	}
	script := s.parse(line)
	// A line whose words cannot all be told gets another check, which does not look for this.
	expands := slices.ContainsFunc(script.Commands, func(c shell.Command) bool { return c.IsSubstituted || hasUnknownWord(c) })
	if script.Obstacle != "" && (expands || shell.TraitsOf(line).HasBraces) {
		return false
	}
	asks := func(part policy.Part) bool { return part.Verdict == policy.Ask }
	hasEqualsSign := func(c shell.Command) bool { return slices.ContainsFunc(c.Words, shell.Word.LooksLikeUnsafeAssignment) }
	return slices.ContainsFunc(script.Stages(), func(stage shell.Stage) bool {
		wouldAsk := !script.HasPipe || stage.End > len(parts) || slices.ContainsFunc(parts[stage.Start:stage.End], asks)
		return wouldAsk && slices.ContainsFunc(script.Commands[stage.Start:stage.End], hasEqualsSign)
	})
}

// isTooLoose reports whether a line gets the usual check although the sandbox confines it.
func (s *Simulator) isTooLoose(line string) bool {
	traits := shell.TraitsOf(line)
	isCompound := traits.HasBlock || traits.HasGroup || traits.GoesOnAfterHereDocument
	script := s.parse(line)
	// Claude Code closes an open `'` itself, so that is no obstacle.
	isUnparsed := traits.IsBroken && script.Obstacle != ""
	hasUnclearText := isUnparsed || traits.HasQuoteInBraces || traits.ComparesWithPattern
	if traits.SetsUnsafeVariable || hasUnclearText || isCompound || release.UnconfinedText().MatchString(line) {
		return true
	}
	return slices.ContainsFunc(script.Commands, func(c shell.Command) bool {
		inner := c.Inner()
		if len(inner.Words) == 0 || c.IsSubstituted {
			return false
		}
		usesUnknown := (commands.Removes(inner) || isBracketTest(inner)) && hasUnknownWord(inner)
		hasOddName := strings.Contains(inner.Name(), " ")
		changesUnseen := len(inner.Words) > 1 && commands.NeedsExactRule(inner)
		return c.RunsOthers() || usesUnknown || hasOddName || changesUnseen || slices.Contains(release.SetsVariable, inner.Name())
	})
}

// aboutSandbox says why a command is or is not confined, and what the sandbox then keeps from it.
func (s *Simulator) aboutSandbox(call policy.Call, r Ruling) []policy.Reason {
	if call.Tool != rules.Bash || r.Verdict == policy.Deny || s.SandboxState() == doc.SandboxMissing || !s.sandboxSwitch().Exists() {
		return nil
	}
	line := s.lineOf(call)
	counting, void := s.Exclusions()
	if entry := s.exclusionOf(line, counting); entry.Exists() {
		return []policy.Reason{because.Supports(codes.WhyExcluded, entry, words.Code(entry.Str())+" in `excludedCommands` takes it out of the sandbox. That allows nothing.")}
	}
	if s.asksToLeave(call) {
		return nil
	}
	reasons := s.missedExclusions(line, counting, void)
	if call.Input.Get("dangerouslyDisableSandbox").IsTrue() {
		reasons = append(reasons, because.Supports(codes.WhyConfined, s.NoWayOut(), "`allowUnsandboxedCommands` is off, so `dangerouslyDisableSandbox` has no effect."))
	}
	return append(reasons, s.limitsOf(line)...)
}

func (s *Simulator) missedExclusions(line string, counting, void []doc.Value) []policy.Reason {
	miss := func(entry doc.Value, why string) []policy.Reason {
		return []policy.Reason{because.NearMiss(codes.WhyExclusionMisses, entry, words.Code(entry.Str())+" in `excludedCommands` does not take it out of the sandbox: "+why+".")}
	}
	if entry := s.exclusionOf(line, void); entry.Exists() {
		return miss(entry, "managed settings lock the sandbox against this file")
	}
	for _, c := range s.parse(line).Commands {
		if entry := matchingEntry(c, counting); entry.Exists() {
			return miss(entry, "each command of the line has to match, with no `cd`, substitution or redirect")
		}
		for _, entry := range counting {
			if rules.ParseCommand(entry.Str() + " *").Matches(c.Inner().String()) {
				return miss(entry, "without a wildcard it means only that exact line, so write "+words.Code(entry.Str()+" *"))
			}
		}
	}
	return nil
}

var webAddress = lazy.Regexp(`\bhttps?://[^\s"'<>|;&)]+`)

// limitsOf names the hosts and files of a line that the sandbox keeps from it.
func (s *Simulator) limitsOf(line string) []policy.Reason {
	var reasons []policy.Reason
	note := func(reach config.Reach, message string) {
		if reach.Verdict != policy.Allow {
			reasons = append(reasons, because.Supports(codes.WhySandboxLimits, reach.At, "In the sandbox, "+message+"."))
		}
	}
	for _, written := range webAddress().FindAllString(line, maxOtherRules) {
		address, _ := rules.ParseAddress(written)
		reach := s.HostReach(address.Host)
		note(reach, "a connection to "+words.Code(address.Host)+map[policy.Verdict]string{policy.Ask: " needs its own approval", policy.Deny: " is refused"}[reach.Verdict])
	}
	for _, file := range s.filesOf(s.parse(line)) {
		if file.Writes {
			note(s.WriteReach(file.resolved), "writing to "+s.show(file.resolved)+" fails")
		} else if file.Reads {
			note(s.ReadReach(file.resolved), "reading "+s.show(file.resolved)+" fails")
		}
	}
	return reasons
}
