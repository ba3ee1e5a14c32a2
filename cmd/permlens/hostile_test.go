package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// hidden has a terminal's escapes in both forms, a bell, a direction change and two characters of no width.
const hidden = "\x1b\u009b\a\u202e\u200b\U000e0041"

var (
	jsonString = regexp.MustCompile(`("\w+": ?)?"((?:[^"\\]|\\.)*?)(\)?"(?::|[,\]}\s]))`)
	// With these changed, a document is no longer of its kind.
	structural = regexp.MustCompile(`^"(type|role|subtype|behavior|decision|evaluated_permission|permission_?[mM]ode|defaultMode)"`)
)

// hostileCopy writes an example again with a text added to each of its string values.
func hostileCopy(t *testing.T, example, addition string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "web", "examples", example))
	if err != nil {
		t.Fatal(err)
	}
	quoted := doc.Quote(addition)
	changed := jsonString.ReplaceAllStringFunc(string(text), func(found string) string {
		if strings.HasSuffix(found, ":") || structural.MatchString(found) {
			return found
		}
		end := jsonString.FindStringSubmatchIndex(found)[6]
		return found[:end] + quoted[1:len(quoted)-1] + found[end:]
	})
	path := filepath.Join(t.TempDir(), "\x1b[2J\u202e"+filepath.Base(example))
	if err := os.WriteFile(path, []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// hostileProject has hidden characters in the names and fields of a project's files.
func hostileProject(t *testing.T) string {
	t.Helper()
	const inYAML = "\u202e\u200b" // YAML takes no control character.
	root := t.TempDir()
	rule := doc.Quote("Bash(git push " + hidden + ")")
	ran := func(id string) string {
		return `{"type": "assistant", "sessionId": "s", "message": {"content": [{"type": "tool_use", "id": "` + id + `", "name": "Bash", "input": {"command": ` + doc.Quote("make "+hidden) + `}}]}}
{"type": "user", "sessionId": "s", "message": {"content": [{"type": "tool_result", "tool_use_id": "` + id + `", "content": "ok"}]}}` + "\n"
	}
	for name, text := range map[string]string{
		"agent-a.jsonl": ran("a") + ran("b"),
		".claude/settings.json": `{"permissions": {"allow": [` + rule + `,` + rule + `], "deny": [` + doc.Quote("bash("+hidden+")") + `]},
			"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": ` + doc.Quote("a"+hidden) + `}]}]}}`,
		".claude/commands/a" + hidden + ".md": "---\nallowed-tools: Bash(git *), Bash(" + hidden + ")\n---\n",
		".claude/agents/b.md":                 "---\nname: b" + hidden + "\ndescription: c\ntools: Read, " + hidden + "\n---\n",
		".github/workflows/c.yml":             "on: issues\njobs:\n  a" + inYAML + ":\n    steps: [{uses: anthropics/claude-code-action@v1, with: {claude_args: --allowedTools Bash}}]\n",
	} {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func output(args ...string) string {
	out, _ := exec.Command("permlens", args...).CombinedOutput() // Many of these files have errors.
	return string(out)
}

func TestNoReportHoldsAHiddenCharacter(t *testing.T) {
	file := func(example string) string { return hostileCopy(t, example, hidden+"[31m") }
	settings, run := file("which-rule/settings.json"), file("headless-run/run.jsonl")
	agent, session := file("stuck-session/agent.json"), file("stuck-session/session.jsonl")
	project := hostileProject(t)
	reports := [][]string{
		{"check", settings, run, agent, session, file("resume/workflow.json"), file("settings/settings.json")},
		{"check", "--schema", file("schema/schema.json"), file("schema/refund.json")},
		{"explain", settings, run},
		{"explain", agent, session},
		{"explain", file("three-layers/agent.json")},
		{"explain", file("mcp-servers/mcp.json"), file("mcp-servers/settings.json")},
		{"explain", "--call", "git push && a" + hidden, "--cwd", "/a" + hidden, settings},
		{"diff", "--replay", run, file("idle-deny/settings.json"), settings},
		{"diff", "--replay", session, agent, file("three-layers/agent.json")},
		{"diff", session + "#2", session + "#4"},
		{"check", project},
		{"audit", project},
		{"explain", project},
		{"explain", "--call", "git push", project},
		{"diff", t.TempDir(), project},
		{"propose", project},
	}
	for _, args := range slices.Clone(reports) {
		reports = append(reports, slices.Insert(slices.Clone(args), 1, "--json"))
	}
	for _, args := range append(reports,
		[]string{"audit", "--markdown", project},
		[]string{"audit", "--sarif", project},
		[]string{"tidy", "--write", filepath.Join(hostileProject(t), ".claude", "settings.json")},
		[]string{"diff", "--markdown", t.TempDir(), project},
		[]string{"diff", "--patch", agent, settings},
		[]string{"diff", "--markdown", file("idle-deny/settings.json"), settings},
		[]string{"share", "--as-case-file", "--word", "absent" + hidden, agent, session},
		[]string{"resume", hostileCopy(t, "resume/workflow.json", "\u202e\u200b")},
		[]string{"check", "absent" + hidden},
		[]string{"check", "--" + hidden},
	) {
		out := output(args...)
		if at := strings.IndexAny(out, hidden); at >= 0 {
			t.Errorf("%q prints %q", args, out[max(0, at-80):at+1])
		}
		if !strings.Contains(out, `\u202e`) && !strings.Contains(out, `\342\200\256`) {
			t.Errorf("%q does not spell it out: %.300q", args, out)
		}
	}
}

func TestATerminalIsShownWhatADocumentHides(t *testing.T) {
	if got, want := forTerminal("a:\t\x1b[2J\rb\r\n\xff\n"), "a:\t\\u001b[2J\\rb\n\\xff\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var value string
	if shown := forTerminal(doc.Quote(hidden)); json.Unmarshal([]byte(shown), &value) != nil || value != hidden || strings.ContainsAny(shown, hidden) {
		t.Errorf("%q reads as %q", shown, value)
	}
}
