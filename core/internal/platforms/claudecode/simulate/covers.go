package simulate

import (
	"slices"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
	"github.com/permlens/permlens/core/policy"
)

// covers reports whether a rule, taken alone and as if it were in force, matches a call.
// Of a command line, it is enough to match one command.
func (s *Simulator) covers(r *rules.Rule, call policy.Call) bool {
	switch {
	case r.IsWholeTool():
		return r.Names(call.Tool) && (r.List != policy.Allow || s.reaches(r, call))
	case r.MatchesParameter(call):
		return true
	case governsFile(r, call.Tool):
		pattern := s.Pattern(r)
		return !pattern.Exempts && pattern.Covers(s.target(call))
	case r.Tool == rules.Bash && isShell(call.Tool):
		return coversLine(r, s.lineOf(call))
	case r.Tool != call.Tool:
		return false
	}
	switch call.Tool {
	case rules.WebFetch:
		address, isURL := rules.ParseAddress(call.Input.Get("url").Str())
		return isURL && r.MatchesHost(address.Host)
	case rules.Skill:
		return r.MatchesSkill(call.Input.Get("skill").Str())
	case rules.Agent:
		return r.Specifier == rules.AgentType(call)
	case rules.PowerShell:
		return slices.ContainsFunc(statements(call.Input.Get("command").Str()), func(statement string) bool { return coversStatement(r, statement) })
	}
	return false
}

func isShell(tool string) bool { return tool == rules.Bash || tool == rules.Monitor }

// governsFile reports whether a rule's path applies to a tool. Who may edit may read, and who may not read may not edit.
func governsFile(r *rules.Rule, tool string) bool {
	switch kind := rules.FileRules(tool); {
	case kind == "":
		return false
	case r.Tool == rules.Edit && r.List == policy.Allow:
		return true
	case r.Tool == rules.Read && r.List == policy.Deny:
		return tool != "NotebookEdit"
	default:
		return r.Tool == kind
	}
}

func coversLine(r *rules.Rule, line string) bool {
	pattern := rules.ParseCommand(r.Specifier)
	return pattern.Matches(line) || slices.ContainsFunc(shell.Parse(line).Commands, func(c shell.Command) bool {
		return slices.ContainsFunc(c.AllSpellings(), pattern.Matches)
	})
}
