package resume

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// New writes a record of the session that a simulator stands for, named after its folder.
// It resumes by the session's id, unless that is "".
func New(s *simulate.Simulator, sessionID string) string {
	name, settings := cmp.Or(strings.Trim(path.Base(s.Cwd), "/"), "session"), ".claude/settings.json"
	for _, source := range s.Sources {
		// A file of any other scope is read anyway.
		if source.Scope == doc.ScopeFlag {
			settings = source.Name
		}
	}
	arguments := ""
	for _, flag := range [][2]string{{"--allowedTools", s.Context.AllowedTools}, {"--disallowedTools", s.Context.DisallowedTools}} {
		if flag[1] != "" {
			arguments += ", " + doc.Quote(flag[0]) + ", " + doc.Quote(flag[1])
		}
	}
	if arguments != "" || sessionID != "" {
		arguments = ",\n  " + `"resume": ["--resume", ` + doc.Quote(cmp.Or(sessionID, name)) + arguments + "]"
	}
	return fmt.Sprintf(`{
  "name": %s,
  "cwd": %s,
  "permission_mode": "%s",
  "settings": %s,
  "mcp_config": ".mcp.json"%s
}
`, doc.Quote(name), doc.Quote(cmp.Or(s.Context.Cwd, s.Cwd)), s.Start.Mode, doc.Quote(settings), arguments)
}

// SetLastTool returns the edit that records a call. It keeps the input, so that the call can be
// judged again; of a long one, such as a file's content, only what rules look at.
func (r Record) SetLastTool(call policy.Call, decision policy.Verdict) finding.Fix {
	const longInput = 2000
	input := string(call.Input.AppendCompact(nil))
	if key := rules.MainInput(call.Tool); len(input) > longInput && call.Input.Get(key).Exists() {
		input = "{" + doc.Quote(key) + ":" + call.Input.Get(key).JSON() + "}"
	}
	last := `{"name":` + doc.Quote(call.Tool) + `,"decision":` + doc.Quote(string(decision))
	if call.Input.Type() == doc.Object && call.Input.Len() > 0 {
		last += `,"input":` + input
	}
	return finding.Fix{Title: "Set `last_tool` to " + words.Code(call.Tool), Edits: []finding.Edit{edit.Set(r.Value, last+"}", "last_tool")}}
}
