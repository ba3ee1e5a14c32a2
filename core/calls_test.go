package core

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

const (
	callSettings = `{"permissions": {"allow": ["Bash(npm test *)", "Edit(./src/**)"], "ask": ["Bash(git push *)"], "deny": ["Bash(curl *)"]}}`
	useBlock     = `{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"make"}}`
	initLine     = `{"type":"system","subtype":"init","cwd":"/srv/shop","permissionMode":"dontAsk","model":"claude-sonnet-4-5","tools":["Bash"],"mcp_servers":[{"name":"a","status":"connected"}]}`
	hostPrompt   = `{"type":"control_request","request_id":"r","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"make"},"tool_use_id":"t1"}}`
)

func hookInput(event, more string) string {
	return `{"hook_event_name":"` + event + `","session_id":"s","cwd":"/srv/shop","permission_mode":"default","tool_name":"Bash","tool_input":{"command":"make"}` + more + `}`
}

func toolResult(text string, isError bool) string {
	return fmt.Sprintf(`{"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t1","content":%q,"is_error":%t}]}}`, text, isError)
}

func explained(t testing.TB, c doc.Case, texts ...string) ExplainReport {
	t.Helper()
	for i, text := range texts {
		c.Documents = append(c.Documents, doc.Document{Name: fmt.Sprint("file", i), Text: text})
	}
	w, err := Open(c)
	if err != nil {
		t.Fatal(err)
	}
	report, err := w.Explain()
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestLogsRecordOnlyWhatTheyShow(t *testing.T) {
	const listed = `{"type":"result","stop_reason":"end_turn","permission_denials":[{"tool_name":"Bash","tool_use_id":"t1","tool_input":{"command":"make"}}]}`
	const denial = `{"type":"system","subtype":"permission_denied","tool_name":"Bash","tool_use_id":"t1"}`
	const answer = `{"type":"control_response","response":{"request_id":"r","response":{"behavior":"deny"}}}`
	const id = `,"tool_use_id":"t1"`
	for _, c := range []struct {
		want  string // Recorded, simulated and outcome.
		lines []string
	}{
		{"/ask/open", []string{useBlock}},
		{"/ask/ran", []string{useBlock, useBlock, toolResult("Permission to use Bash has been denied.", false)}},
		{"/ask/failed", []string{useBlock, toolResult("Exit code 1\nPermission to use Bash has been denied.", true)}},
		{"deny/deny/denied", []string{initLine, useBlock, toolResult("Permission to use Bash has been denied.", true)}},
		{"ask/ask/rejected", []string{useBlock, toolResult("The user doesn't want to proceed with this tool use.", true)}},
		{"ask/ask/waiting", []string{hostPrompt}},
		{"ask/ask/ran", []string{useBlock, hostPrompt, toolResult("ok", false)}},
		{"ask/ask/rejected", []string{useBlock, hostPrompt, answer, toolResult("no", true)}},
		{"ask/ask/rejected", []string{useBlock, hostPrompt, toolResult("no", true), listed}},
		{"deny/ask/denied", []string{listed}},
		{"deny//denied", []string{denial}},
		{"deny/ask/denied", []string{denial, listed}},
		{"/ask/open", []string{hookInput("PreToolUse", id)}},
		{"ask/ask/ran", []string{hookInput("PreToolUse", id), hookInput("PermissionRequest", ""), hookInput("PostToolUse", id)}},
		{"deny/ask/denied", []string{hookInput("PermissionDenied", id)}},
		{"/ask/open", []string{`{"type":"summary"}`, `{"type":"assistant","sessionId":"s","message":{"model":"claude-sonnet-4-5","content":[` + useBlock + `]}}`}},
	} {
		log := strings.Join(c.lines, "\n")
		var got []string
		for _, call := range explained(t, doc.Case{}, callSettings, log).Calls {
			got = append(got, fmt.Sprintf("%s/%s/%s", call.Recorded, call.Simulated, call.Outcome))
		}
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("got %q, want %q for\n%s", got, c.want, log)
		}
	}
}

func TestEachPlatformKeepsItsLogs(t *testing.T) {
	for text, want := range map[string]doc.Kind{
		initLine: doc.KindCalls, useBlock: doc.KindCalls, hookInput("PreToolUse", ""): doc.KindCalls,
		`{"type":"agent.tool_use","id":"sevt_1","name":"bash","input":{}}`: doc.KindEvents,
		`{"type":"user","name":"Ada"}`:                                     doc.KindJSON,
	} {
		if got := workspace.DetectKind(doc.Read(doc.Document{Text: text})); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestPastedSettingYieldsToTheCase(t *testing.T) {
	c := doc.Case{View: doc.View{Call: initLine + "\n" + useBlock}}
	if r := explained(t, c, callSettings); r.Calls[0].Simulated != "deny" || !strings.Contains(r.Notes[0], "`/srv/shop` and the mode `dontAsk`") {
		t.Errorf("got %s, with %q", r.Calls[0].Simulated, r.Notes)
	}
	c.Context = doc.Context{Mode: "default", Cwd: "/app"}
	if r := explained(t, c, callSettings); r.Calls[0].Simulated != "ask" || !strings.Contains(r.Notes[0], "but `default` is simulated") {
		t.Errorf("got %s, with %q", r.Calls[0].Simulated, r.Notes)
	}
}

func TestDiffComparesClaudeCodeCalls(t *testing.T) {
	w, err := Open(doc.Case{Documents: []doc.Document{{Name: "a", Text: hostPrompt}, {Name: "b", Text: hookInput("PermissionDenied", "")}}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := w.Diff(doc.Selection{Document: "a"}, doc.Selection{Document: "b"})
	if want := "The first `Bash` call was held for confirmation and the second was denied; their inputs are the same."; err != nil || report.Headline != want {
		t.Errorf("got %q, %v", report.Headline, err)
	}
}

func BenchmarkClaudeCodeLog(b *testing.B) {
	settings, err := os.ReadFile("../web/examples/which-rule/settings.json")
	if err != nil {
		b.Fatal(err)
	}
	for _, calls := range []int{5_000, 50_000} {
		var log strings.Builder
		for i := range calls {
			lines := strings.Replace(useBlock, "make", fmt.Sprint("npm test && make part", i), 1) + "\n" + toolResult("ok", false) + "\n"
			log.WriteString(strings.ReplaceAll(lines, `"t1"`, fmt.Sprintf(`"t%d"`, i)))
		}
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			for b.Loop() {
				w, _ := Open(doc.Case{Documents: []doc.Document{{Name: "a", Text: string(settings)}, {Name: "b", Text: log.String()}}})
				if rows := w.opened().Setups()[0].Timeline().Rows; len(rows) != calls {
					b.Fatal(len(rows))
				}
			}
		})
	}
}
