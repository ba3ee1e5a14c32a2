package claudecode

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

// recordWith returns a sound record with more members. Of two with one key, the later counts.
func recordWith(more string) string {
	return `{"name":"a","cwd":"/a","permission_mode":"default","settings":".claude/settings.json","mcp_config":".mcp.json",` + more + `}`
}

func TestRecordFindings(t *testing.T) {
	const (
		settings = `{"permissions":{"disableAutoMode":"disable","allow":["Bash(make *)","mcp__a"],"deny":["Write","mcp__b"]}}`
		differs  = " resume/last-tool-differs"
	)
	for more, want := range map[string]string{
		`"resume":["-r","a","--permission-mode","manual"]`: "",
		`"resume":["-c","--permission-mode=plan"]`:         "warning resume/conflicting-mode",
		`"resume":["-c","--dangerously-skip-permissions"]`: "warning resume/conflicting-mode",
		`"resume":["-c","--settings","a"],"settings":"b"`:  "warning resume/conflicting-settings",
		`"resume":["--resume a"]`:                          "warning resume/no-session",
		`"resume":["-c","--model"]`:                        "error resume/missing-value",
		`"name":"a\u001b[2J"`:                              "error resume/control-character",
		`"cwd":"$HOME/a"`:                                  `warning resume/unexpanded-variable "~/a"`,
		`"cwd":"a"`:                                        "hint resume/relative-cwd",
		`"permission_mode":"auto"`:                         "warning resume/mode-disabled",

		`"last_tool":{"name":"mcp__a__x","decision":"allow"}`:                                         "",
		`"last_tool":{"name":"mcp__b__x","decision":"allow"}`:                                         "warning" + differs,
		`"last_tool":{"name":"mcp__c__x","decision":"allow"}`:                                         "hint" + differs,
		`"last_tool":{"name":"mcp__c__x","decision":"deny"},"permission_mode":"dontAsk"`:              "",
		`"last_tool":{"name":"mcp__c__x","decision":"allow"},"resume":["-c","--allowedTools=mcp__c"]`: "",
		`"last_tool":{"name":"Write","decision":"allow"}`:                                             "warning" + differs,
		`"last_tool":{"name":"Bash","decision":"deny"}`:                                               "",
		`"last_tool":{"name":"Bash","decision":"deny","input":{"command":"make a"}}`:                  "warning" + differs,
		`"last_tool":{"name":"Read","decision":"allow","input":{"file_path":"/a/b"}}`:                 "",
	} {
		a := analysisOfFiles(doc.Context{}, "workflow.json", recordWith(more), "settings.json", settings)
		if got := sketchFindings(append(validate(doc.KindWorkflow, "workflow.json", recordWith(more)), a.recordFindings()...)); got != want {
			t.Errorf("%s: got %q, want %q", more, got, want)
		}
		if plan, _ := a.resumePlan(resumeParams{}); (plan.Command == nil) != strings.HasPrefix(want, "error") {
			t.Errorf("%s: the command is %v", more, plan.Command)
		}
	}
}

func TestARecordOfTheCaseAgreesWithIt(t *testing.T) {
	const settings = `{"permissions":{"defaultMode":"dontAsk"}}`
	context := doc.Context{Cwd: "/srv/shop", AllowedTools: "Bash(make *)"}
	plan, _ := analysisOfFiles(context, "settings.json", settings).resumePlan(resumeParams{})
	text := plan.Draft.Text
	for call, want := range map[string]policy.Verdict{"make all": policy.Allow, "cargo build": policy.Deny} {
		plan, _ = analysisOfFiles(context, "settings.json", settings, "workflow.json", text).resumePlan(resumeParams{Call: call})
		text = plan.Offers[0].Fix.Apply(text)
		plan, _ = analysisOfFiles(context, "settings.json", settings, "workflow.json", text).resumePlan(resumeParams{})
		if last := plan.LastTool; last.Recorded != want || last.Today.Verdict != want {
			t.Errorf("%s: got %+v from %s", call, last, text)
		}
	}
	if want := "cd /srv/shop && claude --resume shop --allowedTools 'Bash(make *)' --permission-mode dontAsk"; plan.Command.Text != want {
		t.Errorf("got %s, want %s", plan.Command.Text, want)
	}
}

func TestArgumentsAsPeopleSaveThem(t *testing.T) {
	for arguments, want := range map[string]string{
		`"claude","-c"`:                   `claude -c --permission-mode`,
		`"-c","--add-dir","~/a b","~/c"`:  `claude -c --add-dir ~/'a b' ~/c --permission-mode`,
		`"-c","--settings=~/a b.json"`:    `claude -c --settings="$HOME"'/a b.json' --permission-mode`,
		`"-c","--system-prompt","~/text"`: `claude -c --system-prompt '~/text' --permission-mode`,
	} {
		f := doc.Read(doc.Document{Name: "workflow.json", Text: recordWith(`"resume":[` + arguments + `]`)})
		if got := ResumeCommand(f, doc.Context{}); got != "cd /a && "+want+" default" {
			t.Errorf("%s: got %s", arguments, got)
		}
	}
}
