package simulate

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/internal/claudecode/commands"
	"github.com/permlens/permlens/core/internal/claudecode/paths"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/claudecode/shell"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// checkFiles returns what stands against the files that a command names or redirects to.
func (s *Simulator) checkFiles(c shell.Command, script shell.Script, folder *string, isAllowed bool) []Ruling {
	var rulings []Ruling
	object := func(r Ruling) {
		if r.Verdict != policy.Allow {
			rulings = append(rulings, r)
		}
	}
	for _, access := range commands.Files(c) {
		object(s.checkAccess(access, *folder, c.Name() != "tee" && (isAllowed || s.acceptsEdits())))
	}
	for _, redirect := range c.Redirects {
		if redirect.Kind == shell.HereDocument {
			continue
		}
		object(s.checkAccess(commands.Access{Path: redirect.Target, Reads: redirect.Kind == shell.Reads, Writes: redirect.Kind == shell.Writes}, *folder, false))
		if *folder != s.Cwd {
			object(byDefault(policy.Ask, "changes folder", "after a `cd`, it is not certain where "+words.Code(redirect.Target.Text)+" lies"))
		}
	}
	if c.Name() == "cd" && len(c.Words) > 1 {
		if *folder != s.Cwd {
			object(byDefault(policy.Ask, "changes folder", "the line changes folder more than once"))
		}
		*folder = s.folderAt(*folder).Resolve(c.Words[1].Text)
		if *folder != s.Cwd && slices.ContainsFunc(script.Commands, func(other shell.Command) bool { return other.Inner().Name() == "git" }) {
			object(byDefault(policy.Ask, "changes folder", "the line runs `git` in another folder, whose hooks could run anything"))
		}
	}
	return rulings
}

// checkAccess decides one file of a command. A vouched command may write anywhere in the workspace.
func (s *Simulator) checkAccess(access commands.Access, folder string, isVouched bool) Ruling {
	written := access.Path.Text
	file := s.folderAt(folder).Resolve(written)
	var deny *rules.Rule
	if access.Writes {
		deny = s.PathRule(policy.Deny, rules.Edit, file)
	}
	if deny == nil && access.Reads {
		deny = s.PathRule(policy.Deny, rules.Read, file)
	}
	switch critical := s.Critical(file); {
	case deny != nil:
		return byRule(deny, s.show(file))
	case access.Removes && access.Path.IsDynamic && strings.HasSuffix(written, "/*"):
		return byDefault(policy.Ask, "critical path", words.Code(written)+" is the root folder if the variable is empty").held(always)
	case access.Removes && critical != "":
		return byDefault(policy.Ask, "critical path", "it removes "+critical+", which no rule or mode allows").held(always)
	case access.Path.IsDynamic, strings.Contains(strings.TrimLeft(written, "./"), "/../"):
		return byDefault(policy.Ask, "uncertain path", "it is not certain where "+words.Code(written)+" lies")
	case !access.Writes:
		return s.mayRead(file)
	}
	ruling := s.mayWrite(file)
	if isVouched && ruling.hold == unlessAllowed && s.isInWorkspace(file) {
		return Ruling{Verdict: policy.Allow}
	}
	return ruling
}

func (s *Simulator) folderAt(cwd string) paths.Folders { return paths.Folders{Cwd: cwd, Home: s.Home} }
