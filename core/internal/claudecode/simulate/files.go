package simulate

import (
	"strings"

	"github.com/permlens/permlens/core/internal/claudecode/config"
	"github.com/permlens/permlens/core/internal/claudecode/paths"
	"github.com/permlens/permlens/core/internal/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// show names a file as briefly as is clear.
func (s *Simulator) show(file string) string {
	if relative, found := paths.Within(s.Cwd, file); found && relative != "" {
		return words.Code(relative)
	}
	return words.Code(file)
}

func (s *Simulator) isInWorkspace(file string) bool {
	_, found := s.Workspace(file)
	return found
}

func (s *Simulator) outside(verdict policy.Verdict, file string) Ruling {
	return byDefault(verdict, "outside the workspace", s.show(file)+" is outside the working directory "+words.Code(s.Cwd)+", and no rule allows it")
}

// fence denies a file outside the workspace if a setting says so, whatever is allowed.
func (s *Simulator) fence(key, file string) (Ruling, bool) {
	setting := s.AnyTrue(config.Scopes, "permissions", key)
	if !setting.Exists() || s.isInWorkspace(file) {
		return Ruling{}, false
	}
	return because(policy.Deny, key, setting, s.show(file)+" is outside the workspace, which "+words.Code(key)+" rules out"), true
}

func (s *Simulator) readAllowance(file string) *rules.Rule {
	if r := s.PathRule(policy.Allow, rules.Read, file); r != nil {
		return r
	}
	return s.PathRule(policy.Allow, rules.Edit, file)
}

func (s *Simulator) checkRead(file string) Ruling {
	deny, ask, allow := s.PathRule(policy.Deny, rules.Read, file), s.PathRule(policy.Ask, rules.Read, file), s.readAllowance(file)
	if fenced, found := s.fence("blockReadsOutsideWorkingDirectories", file); found && deny == nil {
		return fenced.despite(ask, allow)
	}
	if ruling, found := strongest(s.show(file), deny, ask); found {
		return ruling.despite(allow)
	}
	return s.mayRead(file)
}

// mayRead decides a read that no deny or ask rule covers.
func (s *Simulator) mayRead(file string) Ruling {
	if folder, found := s.Workspace(file); found {
		return because(policy.Allow, "read in the workspace", folder.At, "reading in the workspace needs no rule")
	}
	if allow := s.readAllowance(file); allow != nil {
		return byRule(allow, s.show(file))
	}
	return s.outside(policy.Ask, file)
}

func (s *Simulator) checkEdit(tool, file string) Ruling {
	deny, ask := s.PathRule(policy.Deny, rules.Edit, file), s.PathRule(policy.Ask, rules.Edit, file)
	if deny == nil && tool != "NotebookEdit" {
		deny = s.PathRule(policy.Deny, rules.Read, file)
	}
	if deny == nil && tool != "NotebookEdit" {
		deny = s.toolRule(policy.Deny, policy.Call{Tool: rules.Read})
	}
	allow := s.PathRule(policy.Allow, rules.Edit, file)
	if fenced, found := s.fence("blockWritesOutsideWorkingDirectories", file); found && deny == nil {
		return fenced.despite(ask, allow)
	}
	if ruling, found := strongest(s.show(file), deny, ask); found {
		return ruling.despite(allow)
	}
	if s.Start.Mode == config.Plan {
		return s.byMode(policy.Ask, "the mode `plan` holds every edit until the plan is approved").held(unlessBypassed).despite(allow)
	}
	return s.mayWrite(file)
}

// mayWrite decides a write that no deny or ask rule covers.
func (s *Simulator) mayWrite(file string) Ruling {
	allow := s.PathRule(policy.Allow, rules.Edit, file)
	switch part := paths.Protected(file); {
	case part != "":
		return byDefault(policy.Ask, "protected path", words.Code(part)+" is protected, and no rule can allow a write there").held(unlessBypassed).despite(allow)
	case allow != nil:
		return byRule(allow, s.show(file))
	case !s.isInWorkspace(file):
		return s.outside(policy.Ask, file)
	case s.acceptsEdits():
		return s.byMode(policy.Allow, "the mode "+words.Code(string(s.Start.Mode))+" accepts edits in the workspace")
	}
	return noRule("writing to " + s.show(file))
}

func (s *Simulator) acceptsEdits() bool {
	return s.Start.Mode == config.AcceptEdits || s.Start.Mode == config.Auto
}

// reaches reports whether an allow rule on a whole tool covers a call: `Write(*)` stops at the workspace, and `Write` does not.
func (s *Simulator) reaches(allow *rules.Rule, call policy.Call) bool {
	if call.Tool != rules.Write || !strings.HasSuffix(allow.Text, "(*)") {
		return true
	}
	return s.isInWorkspace(s.Resolve(call.Input.Get("file_path").Str()))
}
