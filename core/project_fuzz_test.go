package core_test

import (
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

var projectFiles = []doc.Document{
	{Name: ".claude/skills/a/SKILL.md", Kind: doc.KindSkill, Text: "---\nname: a: b\nallowed-tools: Bash(git push *), Read\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{type: command, command: a}]\n---\n!`git log`\n"},
	{Name: ".claude/agents/b.md", Kind: doc.KindSubagent, Text: "---\nname: b\ndescription: c\ntools: [Read, \"Bash(a)\"]\npermissionMode: plan\n---\n"},
	{Name: ".github/workflows/c.yml", Kind: doc.KindCI, Text: "on: issues\njobs:\n  a:\n    steps:\n      - uses: anthropics/claude-code-action@v1\n        with:\n          settings: '{\"permissions\": {}}'\n          claude_args: --allowedTools \"Bash(a *)\" ${{ env.A }}\n"},
	{Name: "run.sh", Kind: doc.KindCommandLine, Text: "claude -p 'a' --allowedTools \"Bash(a)\" \\\n --settings '{}' --permission-mode=plan"},
	{Name: "options.json", Kind: doc.KindSDKOptions, Text: `{"allowedTools": ["Bash"], "settingSources": [], "sandbox": {"enabled": true}}`},
	{Name: "environment.json", Kind: doc.KindEnvironment, Text: `{"name": "a", "config": {"type": "cloud", "networking": {"type": "limited", "allowed_hosts": ["*.a.example"]}}}`},
	{Name: ".claude/settings.local.json", Kind: doc.KindSettings, Text: `{"hooks": {"PreToolUse": [{"matcher": "Ba(s)h|a", "hooks": [{"type": "command", "command": "a", "if": "Bash(git *)"}]}]}, "sandbox": {"enabled": true, "excludedCommands": ["git *"]}}`},
}

// FuzzAProjectsFiles puts any text in place of one file. The answers must come, their places must lie in that text, and a deny rule must hold.
func FuzzAProjectsFiles(f *testing.F) {
	for i, file := range projectFiles {
		f.Add(uint8(i), file.Text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		file := projectFiles[int(which)%len(projectFiles)]
		file.Text = text
		managed := doc.Document{Name: "managed-settings.json", Text: `{"permissions": {"deny": ["Bash(rm *)"]}}`}
		w, err := core.Open(doc.Case{Documents: []doc.Document{managed, file}})
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range w.Check().Findings {
			if found.File == file.Name && (found.Start > found.End || found.End > len(text)) {
				t.Errorf("%s lies outside the text: %+v", found.Code, found.Place)
			}
		}
		if decision, err := w.Evaluate(policy.NewCall("Bash", `{"command": "rm -rf a"}`)); err == nil && decision.Verdict == policy.Allow {
			t.Errorf("the managed deny rule is lost: %s", decision.Summary)
		}
		// Either may refuse such a case, and neither may panic.
		_, _ = w.Audit()
		_, _ = w.Share(core.ShareOptions{})
	})
}
