package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// removalGuard makes a prompt about a removal one that nothing lifts.
func removalGuard(prompt Ruling) Ruling {
	prompt.guardsRemoval = true
	return prompt.held(always)
}

// doubtRemoval leaves such a prompt open in a mode with a classifier. There a terminal asks,
// and a session without one denies the call.
func (s *Simulator) doubtRemoval(r Ruling) Ruling {
	if !r.guardsRemoval || !s.classifies || !release.RemovalInAuto.Applies() {
		return r
	}
	return r.dependsOn(codes.WhyNeedsTerminal, "where the session runs: in the mode "+s.mode()+" a terminal asks, and any other host denies", s.Start.At, policy.Ask, policy.Deny)
}

// checkRemovals returns a prompt that nothing lifts for each critical path that a command removes.
func (s *Simulator) checkRemovals(c shell.Command, folder string) []Ruling {
	if script, found := c.InlineScript(); found {
		rulings, _ := s.checkScript(shell.Parse(script), folder)
		return rulings
	}
	if !commands.Removes(c) {
		return nil
	}
	var rulings []Ruling
	isRecursive := slices.ContainsFunc(c.Words, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") && strings.ContainsAny(w.Text, "rR") })
	for _, access := range commands.Files(c) {
		if what := s.critical(access.Path, folder, isRecursive); what != "" {
			rulings = append(rulings, removalGuard(byDefault(policy.Ask, codes.WhyCriticalRemoval, "it removes "+what+", which no rule or mode allows")))
		}
	}
	return rulings
}

// checkScript looks into the script of `sh -c`. Deny rules reach it only if it removes something, and then only ask.
func (s *Simulator) checkScript(script shell.Script, folder string) (rulings []Ruling, removes bool) {
	var denied []Ruling
	for _, c := range script.Commands {
		if nested, found := c.InlineScript(); found {
			nestedRulings, nestedRemoves := s.checkScript(shell.Parse(nested), folder)
			rulings = append(rulings, nestedRulings...)
			removes = removes || nestedRemoves
		} else {
			rulings = append(rulings, s.checkRemovals(c.Inner(), folder)...)
			removes = removes || commands.Removes(c.Innermost())
		}
		if deny := s.commandRule(policy.Deny, c.AllSpellings()...); deny != nil {
			why := "the script removes files, and " + describe(deny) + " covers its " + quoteCommand(c.String())
			denied = append(denied, removalGuard(newRuling(policy.Ask, codes.WhyCriticalRemoval, deny.Text, deny.At, why)))
		}
	}
	if removes {
		rulings = append(rulings, denied...)
	}
	return rulings, removes
}

// critical says what the target of a removal is, if it is critical.
func (s *Simulator) critical(target shell.Word, folder string, isRecursive bool) string {
	written := target.Text
	if target.IsDynamic {
		first, rest, hasSlash := strings.Cut(written, "/")
		isTopLevel := rest == "" || rest == "*" || slices.Contains(release.TopLevelDirectories, rest)
		switch {
		case first == "$HOME", first == "${HOME}":
			written = "~/" + rest
		case isRecursive && isSubstitution(written):
			return "whatever " + words.Code(written) + " prints"
		case strings.HasPrefix(first, "$") && hasSlash && isTopLevel:
			return words.Code("/"+rest) + " if " + words.Code(first) + " is empty"
		default:
			return ""
		}
	}
	reachesFolders := strings.HasSuffix(written, "*/*") || strings.HasSuffix(written, "*/")
	emptiesOtherFolder := folder != s.Cwd && written == "*"
	if target.IsGlob && (reachesFolders || emptiesOtherFolder) {
		return "whatever " + words.Code(written) + " reaches"
	}
	return s.Critical(s.folderAt(folder).Resolve(written))
}

// isSubstitution reports whether a word is one command substitution, in either spelling.
func isSubstitution(word string) bool {
	isBetween := func(start, end string) bool { return strings.HasPrefix(word, start) && strings.HasSuffix(word, end) }
	return isBetween("$(", ")") || isBetween("`", "`")
}
