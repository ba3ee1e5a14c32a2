package simulate

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/paths"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// assumptions says what a ruling takes for granted that the case does not tell, or that was not measured.
func (s *Simulator) assumptions(call policy.Call, r Ruling) []policy.Reason {
	var reasons []policy.Reason
	note := func(applies bool, message string) {
		if applies {
			reasons = append(reasons, policy.Because(policy.Supports, doc.Value{}, message))
		}
	}
	written := call.Input.Get(rules.MainInput(call.Tool)).Str()
	isFile := rules.FileRules(call.Tool) != ""
	restsOnPlace := isFile && (r.Rule == nil || !r.Rule.IsWholeTool() || r.Verdict == policy.Allow) || isShell(call.Tool) && r.Verdict != policy.Deny
	note(restsOnPlace && s.IsCwdAssumed && slices.ContainsFunc(strings.Fields(written), leavesCwd),
		"Nothing tells the working directory, so this takes it to be "+words.Code(s.Cwd)+". Give the real one, as the verdict may differ.")
	note(restsOnPlace && isFile && s.IsHomeAssumed && !s.IsCwdAssumed && leavesCwd(written) && !s.isInWorkspace(s.target(call)),
		"Nothing tells the home folder, so this takes it to be "+words.Code(s.Home)+". Give the real one, as the verdict may differ.")
	note(isFile && (s.OnWindows || paths.IsWindows(written) || strings.HasPrefix(written, `\\`)),
		"Windows paths follow Claude Code's documentation, and were not measured.")
	note(call.Tool == rules.Bash && s.lineOf(call) != written, "Claude Code drops the `cd` to the working directory before it tries a rule.")
	note(call.Tool == "MultiEdit", "Claude Code "+release.Version+" no longer has `MultiEdit`, so this is judged as any other edit.")
	note((call.Tool == "Grep" || call.Tool == "Glob") && r.Verdict == policy.Allow && s.hasReadDeny(),
		"The search leaves out the files that a `Read` rule denies.")
	server, tool, _ := rules.SplitMCP(call.Tool)
	note(strings.Contains(tool, "__") || strings.HasPrefix(tool, "_"), "This takes the server to be "+words.Code(server)+". If its name goes on, the rules for it differ.")
	return append(reasons, s.misreadFiles()...)
}

// leavesCwd reports whether it takes the folders to tell where a path lies.
func leavesCwd(written string) bool {
	written = paths.Posix(strings.Trim(written, `"'<>`))
	return path.IsAbs(written) && !strings.HasPrefix(written, "/dev/") || strings.HasPrefix(written, "~") || strings.HasPrefix(written, "../")
}

func (s *Simulator) hasReadDeny() bool {
	return slices.ContainsFunc(s.Rules(policy.Deny).All, func(r *rules.Rule) bool { return r.Tool == rules.Read && !r.IsWholeTool() })
}

func (s *Simulator) misreadFiles() []policy.Reason {
	var reasons []policy.Reason
	for _, source := range s.Sources {
		i := slices.IndexFunc(source.Findings, codes.SyntaxEncoding.Is)
		if i >= 0 && source.Fault == nil {
			reasons = append(reasons, policy.Reason{Role: policy.Supports, Place: &source.Findings[i].Place, Message: "This file is not UTF-8. It is taken to load all the same, which was not measured."})
		}
	}
	return reasons
}
