package simulate

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/because"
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
	note := func(code *codes.Reason, message string) {
		reasons = append(reasons, because.Supports(code, doc.Value{}, message))
	}
	written := call.Input.Get(rules.MainInput(call.Tool)).Str()
	isFile := rules.FileRules(call.Tool) != ""
	isRestrictedAnywhere := r.Rule != nil && r.Rule.IsWholeTool() && r.Verdict != policy.Allow
	filePathMatters := isFile && !isRestrictedAnywhere
	shellPathsMatter := isShell(call.Tool) && r.Verdict != policy.Deny
	if s.IsCwdAssumed {
		if (filePathMatters || shellPathsMatter) && slices.ContainsFunc(strings.Fields(written), leavesCwd) {
			note(codes.WhyAssumedFolder, "Nothing tells the working directory, so this takes it to be "+words.Code(s.Cwd)+". Give the real one, as the verdict may differ.")
		}
	} else if s.IsHomeAssumed && filePathMatters && leavesCwd(written) && !s.isInWorkspace(s.target(call)) {
		note(codes.WhyAssumedFolder, "Nothing tells the home folder, so this takes it to be "+words.Code(s.Home)+". Give the real one, as the verdict may differ.")
	}
	if isFile && (s.OnWindows || paths.IsWindows(written) || strings.HasPrefix(written, `\\`)) {
		note(codes.WhyNotMeasured, "Windows paths follow Claude Code's documentation, and were not measured.")
	}
	switch call.Tool {
	case rules.Bash:
		if s.lineOf(call) != written {
			note(codes.WhyCallRewritten, "Claude Code drops the `cd` to the working directory before it tries a rule.")
		}
	case "MultiEdit":
		note(codes.WhyCallRewritten, "Claude Code "+release.Version+" no longer has `MultiEdit`, so this is judged as any other edit.")
	case "Grep", "Glob":
		if r.Verdict == policy.Allow && s.hasReadDeny() {
			note(codes.WhySearchFiltered, "The search leaves out the files that a `Read` rule denies.")
		}
	}
	if server, tool, _ := rules.SplitMCP(call.Tool); strings.Contains(tool, "__") || strings.HasPrefix(tool, "_") {
		note(codes.WhyAssumedServer, "This takes the server to be "+words.Code(server)+". If its name goes on, the rules for it differ.")
	}
	return append(reasons, s.misreadFiles()...)
}

// leavesCwd reports whether a path starts outside the working directory, so that its verdict depends on where that is.
func leavesCwd(written string) bool {
	written = paths.Posix(strings.Trim(written, `"'<>`))
	isAbsolute := path.IsAbs(written) && !strings.HasPrefix(written, "/dev/")
	return isAbsolute || strings.HasPrefix(written, "~") || strings.HasPrefix(written, "../")
}

func (s *Simulator) hasReadDeny() bool {
	return slices.ContainsFunc(s.Rules(policy.Deny).All, func(r *rules.Rule) bool { return r.Tool == rules.Read && !r.IsWholeTool() })
}

func (s *Simulator) misreadFiles() []policy.Reason {
	var reasons []policy.Reason
	for _, source := range s.Sources {
		i := slices.IndexFunc(source.Findings, codes.SyntaxEncoding.Is)
		if i >= 0 && source.Fault == nil {
			const message = "This file is not UTF-8. It is taken to load all the same, which was not measured."
			reasons = append(reasons, because.At(policy.Supports, codes.WhyNotMeasured, &source.Findings[i].Place, message))
		}
	}
	return reasons
}
