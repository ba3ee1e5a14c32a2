package simulate

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/claudecode/commands"
	"github.com/permlens/permlens/core/internal/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

var topLevelNames = strings.Fields("bin boot dev etc home lib lib64 media mnt opt proc root run sbin srv sys tmp usr var")

var scriptFlag = regexp.MustCompile(`^-[a-z]*c[a-z]*$`)

// checkRemovals returns a prompt that nothing lifts for each critical path that a command removes.
func (s *Simulator) checkRemovals(c shell.Command, folder string) []Ruling {
	var rulings []Ruling
	if len(c.Words) > 2 && slices.Contains([]string{"sh", "bash", "zsh", "dash"}, path.Base(c.Name())) && scriptFlag.MatchString(c.Words[1].Text) {
		rulings = s.checkScript(shell.Parse(c.Words[2].Text), folder)
	}
	if !commands.Removes(c) {
		return rulings
	}
	isRecursive := slices.ContainsFunc(c.Words, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") && strings.ContainsAny(w.Text, "rR") })
	for _, access := range commands.Files(c) {
		if what := s.critical(access.Path, folder, isRecursive); what != "" {
			rulings = append(rulings, byDefault(policy.Ask, "critical path", "it removes "+what+", which no rule or mode allows").held(always))
		}
	}
	return rulings
}

// checkScript looks into the script of `sh -c`. Deny rules reach it only if it removes something, and then only ask.
func (s *Simulator) checkScript(script shell.Script, folder string) []Ruling {
	var rulings, denied []Ruling
	removes := false
	for _, c := range script.Commands {
		rulings = append(rulings, s.checkRemovals(c.Inner(), folder)...)
		if deny := s.commandRule(policy.Deny, c.AllSpellings()...); deny != nil {
			denied = append(denied, because(policy.Ask, deny.Text, deny.At, "the script removes files, and "+describe(deny)+" covers its "+quoteCommand(c.String())).held(always))
		}
		for cover := " "; cover != ""; c, cover = c.Uncover() {
			removes = removes || commands.Removes(c)
		}
	}
	if removes {
		return append(rulings, denied...)
	}
	return rulings
}

// critical says what the target of a removal is, if it is critical.
func (s *Simulator) critical(target shell.Word, folder string, isRecursive bool) string {
	written := target.Text
	if first, rest, hasSlash := strings.Cut(written, "/"); target.IsDynamic {
		switch {
		case first == "$HOME", first == "${HOME}":
			written = "~/" + rest
		case isRecursive && (strings.HasPrefix(written, "$(") && strings.HasSuffix(written, ")") || strings.HasPrefix(written, "`") && strings.HasSuffix(written, "`")):
			return "whatever " + words.Code(written) + " prints"
		case strings.HasPrefix(first, "$") && hasSlash && (rest == "" || rest == "*" || slices.Contains(topLevelNames, rest)):
			return words.Code("/"+rest) + " if " + words.Code(first) + " is empty"
		default:
			return ""
		}
	}
	if target.IsGlob && (strings.HasSuffix(written, "*/*") || strings.HasSuffix(written, "*/") || folder != s.Cwd && written == "*") {
		return "whatever " + words.Code(written) + " reaches"
	}
	return s.Critical(s.folderAt(folder).Resolve(written))
}
