package core_test

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func TestAnotherAgentsFileIsNamedAndNotJudged(t *testing.T) {
	for _, c := range []struct{ name, text, tool string }{
		{".cursor/cli.json", `{"permissions": {"deny": ["Read(.env)"]}}`, "Cursor"},
		{"pasted", `{"permissions": {"allow": ["Shell(ls)"], "deny": ["Read(.env)"]}}`, "Cursor"},
		{"settings.json", `{"hooks": {"SessionStart": [], "BeforeTool": []}}`, "Gemini CLI"},
		{"app/.gemini/settings.json", `{"mcpServers": {"db": {"httpUrl": "https://example.com"}}}`, "Gemini CLI"},
		{"config.toml", "approval_policy = \"never\"\n", "Codex"},
		{"opencode.jsonc", "{\n// Ask first.\n\"permission\": {\"bash\": \"ask\"},\n}", "OpenCode"},
	} {
		w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: c.name, Text: c.text}}})
		if err != nil {
			t.Fatal(err)
		}
		report := w.Check()
		if len(report.Findings) != 1 || report.Findings[0].Code != "file/other-agent" || !strings.Contains(report.Headline, c.tool) {
			t.Errorf("%s: got %q and %+v", c.name, report.Headline, report.Findings)
		}
		if _, err := w.ExplainCall("Read(.env)"); err == nil || !strings.Contains(err.Error(), c.tool) {
			t.Errorf("%s: a call got %v", c.name, err)
		}
	}
}

func TestAShellRuleInClaudeCodesOwnFolderIsStillLinted(t *testing.T) {
	w, _ := core.Open(doc.Case{Documents: []doc.Document{{Name: ".claude/settings.json", Text: `{"permissions": {"deny": ["Shell(rm)"]}}`}}})
	if report := w.Check(); report.Documents[0].Kind != doc.KindSettings || len(report.Findings) == 0 {
		t.Errorf("got %+v", report)
	}
}

func TestPlainMarkdownIsNotBrokenJSON(t *testing.T) {
	for name, text := range map[string]string{
		"CLAUDE.md": "Run `make test` first.\n\n```json\n{}\n```\n",
		"README.md": "[![Build](b.svg)](b)\n",
		"pasted":    "# House rules\n\n- Never push to main.\n",
	} {
		w, _ := core.Open(doc.Case{Documents: []doc.Document{{Name: name, Text: text}}})
		if report := w.Check(); report.Documents[0].Kind != doc.KindMarkdown || len(report.Findings) != 0 {
			t.Errorf("%s: got %+v", name, report)
		}
	}
}
