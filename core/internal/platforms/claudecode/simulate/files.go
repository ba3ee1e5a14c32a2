package simulate

import (
	"path"
	"strings"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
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

func (s *Simulator) outside(file string) Ruling {
	return byDefault(policy.Ask, codes.WhyOutsideWorkspace, s.show(file)+" is outside the working directory "+words.Code(s.Cwd)+", and no rule allows it")
}

// target returns the file or folder that a call of a file tool is about.
func (s *Simulator) target(call policy.Call) string {
	written := strings.TrimSpace(call.Input.Get(rules.MainInput(call.Tool)).Str())
	if paths.IsNetwork(written) && !path.IsAbs(written) {
		return written
	}
	file := s.Resolve(written)
	if call.Tool == "Glob" {
		return paths.Folders{Cwd: file, Home: s.Home, OnWindows: s.OnWindows}.Resolve(paths.SearchRoot(call.Input.Get("pattern").Str()))
	}
	return file
}

func oddPath(shown string) Ruling {
	return byDefault(policy.Ask, codes.WhyOddPath, shown+" has a name that Windows would take for another, which Claude Code distrusts on every system")
}

func networkPath(shown string) Ruling {
	return byDefault(policy.Ask, codes.WhyNetworkPath, shown+" may lie on another machine, which no rule can allow").forPerson()
}

// readAllowance takes an Edit rule too, but not for a protected path, which that cannot open.
func (s *Simulator) readAllowance(file string) *rules.Rule {
	if r := s.PathRule(policy.Allow, rules.Read, file); r != nil || paths.Protected(file) != "" {
		return r
	}
	return s.PathRule(policy.Allow, rules.Edit, file)
}

func (s *Simulator) checkRead(file string) Ruling {
	deny, ask, allow := s.PathRule(policy.Deny, rules.Read, file), s.PathRule(policy.Ask, rules.Read, file), s.readAllowance(file)
	if fenced, found := s.fence(config.BlockReads, file); found && deny == nil {
		return fenced.despite(ask, allow)
	}
	if ruling, found := strongest(s.show(file), deny, ask); found {
		return ruling.despite(allow)
	}
	ruling := s.mayRead(file)
	switch {
	case paths.IsNetwork(file):
		return networkPath(s.show(file))
	case paths.IsOdd(file):
		ruling = oddPath(s.show(file))
	}
	if ruling.Verdict == policy.Ask && s.classifies {
		return s.byMode(policy.Allow, "the mode "+s.mode()+" reads outside the workspace too, though a terminal asks the first time")
	}
	return ruling
}

// mayRead decides a read that no deny or ask rule covers.
func (s *Simulator) mayRead(file string) Ruling {
	if folder, found := s.Workspace(file); found {
		return newRuling(policy.Allow, codes.WhyWorkspaceRead, "read in the workspace", folder.At, "reading in the workspace needs no rule")
	}
	if s.IsMemory(file) || s.IsSessionData(file) || s.IsTeamData(file) {
		return byDefault(policy.Allow, codes.WhyOwnFile, "Claude Code reads its own notes and session files without a rule")
	}
	if allow := s.readAllowance(file); allow != nil {
		return byRule(allow, s.show(file))
	}
	return s.outside(file)
}

func (s *Simulator) checkEdit(tool, file string) Ruling {
	deny, ask := s.PathRule(policy.Deny, rules.Edit, file), s.PathRule(policy.Ask, rules.Edit, file)
	if deny == nil && tool != "NotebookEdit" {
		deny = s.PathRule(policy.Deny, rules.Read, file)
	}
	for r := range s.Rules(policy.Deny).For(rules.Read) {
		// A bare `Read` stops edits too, but not when it comes from the flag.
		if deny == nil && tool != "NotebookEdit" && r.IsWholeTool() && r.Scope != "" {
			deny = r
		}
	}
	allow := s.PathRule(policy.Allow, rules.Edit, file)
	if fenced, found := s.fence(config.BlockWrites, file); found && deny == nil {
		return fenced.despite(ask, allow)
	}
	if ruling, found := strongest(s.show(file), deny, ask); found {
		return ruling.despite(allow)
	}
	ruling := s.mayWrite(file, paths.Protected(file))
	if s.Start.Mode == config.Plan && !s.isNote(file) && (ruling.hold == unlessAllowed || !s.classifies) {
		return s.byMode(policy.Ask, "the mode `plan` holds every edit until the plan is approved").forPerson().despite(allow)
	}
	return ruling
}

func (s *Simulator) isNote(file string) bool { return s.IsMemory(file) && path.Ext(file) == ".md" }

// mayWrite decides a write that no deny or ask rule covers.
// protected is the name in its path that protects the file, if any.
func (s *Simulator) mayWrite(file, protected string) Ruling {
	allow := s.PathRule(policy.Allow, rules.Edit, file)
	switch {
	case s.isNote(file):
		return byDefault(policy.Allow, codes.WhyOwnFile, "Claude Code writes Markdown to its memory folders without a rule")
	case paths.IsNetwork(file):
		return networkPath(s.show(file)).despite(allow)
	case paths.IsOdd(file):
		return oddPath(s.show(file)).held(unlessBypassed).despite(allow)
	case protected != "":
		return byDefault(policy.Ask, codes.WhyProtectedPath, words.Code(protected)+" is protected, and no rule can allow a write there").held(unlessBypassed).despite(allow)
	case allow != nil:
		return byRule(allow, s.show(file))
	case !s.isInWorkspace(file):
		return s.outside(file)
	case s.acceptsEdits():
		return s.byMode(policy.Allow, "the mode "+words.Code(string(s.Start.Mode))+" accepts edits in the workspace")
	}
	return noRule("writing to " + s.show(file))
}

func (s *Simulator) acceptsEdits() bool {
	return s.Start.Mode == config.AcceptEdits || s.Start.Mode == config.Auto
}

// reaches reports whether an allow rule on a whole tool covers a call: `Read(*)` stops at the workspace, and `Read` does not.
func (s *Simulator) reaches(allow *rules.Rule, call policy.Call) bool {
	if rules.FileRules(call.Tool) == "" || !strings.HasSuffix(allow.Text, "(*)") {
		return true
	}
	file := s.target(call)
	return s.isInWorkspace(file) && !paths.IsOdd(file)
}
