package recorder

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) Scenario {
	t.Helper()
	s, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestMock(t *testing.T) {
	m := mock{parse(t, `{"mcp": {"db": ["query"]}, "calls": [{"tool": "Bash", "input": {"command":"ls"}}, {"tool": "mcp__db__query"}]}`)}
	start, result := `{"stream":true,"messages":[{"content":"`+opening+`"}`, `,{"content":[{"tool_use_id":"toolu_0"}]}`
	for _, c := range []struct {
		name, method, path, body string
		status                   int
		want                     string
	}{
		{"first call", "POST", "/v1/messages", start + "]}", 200, `"partial_json":"{\"command\":\"ls\"}"`},
		{"next call", "POST", "/v1/messages", start + result + "]}", 200, `"id":"toolu_1","input":{},"name":"mcp__db__query"`},
		{"end", "POST", "/v1/messages", start + result + result + "]}", 200, "end_turn"},
		{"subagent", "POST", "/v1/messages", `{"stream":true,"messages":[{"content":"look"}]}`, 200, "end_turn"},
		{"classifier", "POST", "/v1/messages", `{"messages":[]}`, 404, ""},
		{"tunnel", http.MethodConnect, "site.example:443", "", 405, ""},
		{"tools", "POST", "/mcp/db", `{"id":0,"method":"tools/list"}`, 200, `"name":"query"`},
		{"tools of a file's server", "POST", "/mcp/other", `{"id":0,"method":"tools/list"}`, 200, `"name":"ping"`},
		{"notification", "POST", "/mcp/db", `{"method":"notifications/initialized"}`, 202, ""},
	} {
		w := httptest.NewRecorder()
		m.ServeHTTP(w, httptest.NewRequest(c.method, c.path, strings.NewReader(c.body)))
		if w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s: got %d %s", c.name, w.Code, w.Body)
		}
	}
}

func TestHostReadsVerdicts(t *testing.T) {
	events := `{"type":"system","subtype":"init","permissionMode":"plan","mcp_servers":[{"name":"db","status":"failed"}]}
		{"type":"user","message":{"content":"plain text"}}
		{"type":"control_request","request_id":"r1","request":{"tool_use_id":"toolu_0","decision_reason_type":"rule"}}`
	for i, content := range []string{
		"asked", "fine", "Permission denied", "<tool_use_error>It is denied by your permission settings",
		"<tool_use_error>No such tool available", "Auto mode is unavailable", "<tool_use_error>File does not exist",
	} {
		events += `{"type":"user","message":{"content":[{"tool_use_id":"` + callID(i) + `","content":"` + content + `"}]}}`
	}
	events += `{"type":"result","permission_denials":[{"tool_use_id":"toolu_0"},{"tool_use_id":"toolu_2"},{"tool_use_id":"toolu_5"}]}`
	want := []string{"ask", "allow", "deny", "deny", Removed, Classifier, Invalid, Unseen}

	var replies strings.Builder
	recording, err := host(strings.NewReader(events), &replies, Scenario{Calls: make([]Call, len(want))})
	if err != nil || !slices.EqualFunc(recording.Answers, want, func(a Answer, verdict string) bool { return a.Verdict == verdict }) {
		t.Fatalf("got %v, %v", recording.Answers, err)
	}
	if recording.Answers[0].Why != "rule" || recording.Session.Mode != "plan" || recording.Session.Servers["db"] != "failed" {
		t.Errorf("got %+v", recording)
	}
	if !strings.Contains(replies.String(), `"request_id":"r1","response":{"behavior":"deny"`) {
		t.Errorf("the prompt was not refused: %s", &replies)
	}
}

func TestFurnish(t *testing.T) {
	for scenario, files := range map[string]map[string]string{
		`{"files": ["a/b"], "calls": [{"tool": "Edit", "input": {"file_path": "~/c"}}]}`:                                 {"app/a/b": "x\n", "c": "x\n"},
		`{"files": {".mcp.json": {"a":1}, "~/d.md": "text"}, "calls": []}`:                                               {"app/.mcp.json": `{"a":1}`, "d.md": "text"},
		`{"settings": {"project": "{,}"}, "calls": [{"tool": "Read", "input": {"file_path": ".claude/settings.json"}}]}`: {"app/.claude/settings.json": "{,}"},
	} {
		root := t.TempDir()
		if err := furnish(root, parse(t, scenario)); err != nil {
			t.Fatal(err)
		}
		for file, want := range files {
			if got, err := os.ReadFile(filepath.Join(root, Home, file)); string(got) != want {
				t.Errorf("%s: %s holds %q (%v)", scenario, file, got, err)
			}
		}
	}
}

func TestFlagsReachClaudeCode(t *testing.T) {
	s := Scenario{AllowedTools: "Bash(a b)", DisallowedTools: "Edit", Settings: map[string]json.RawMessage{"flag": []byte("{}")}}
	want := "|--allowedTools|Bash(a b)|--disallowedTools|Edit|--settings|/home/dev/ci/flag-settings.json"
	if got := strings.Join(claudeArguments(s), "|"); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestSandboxSeesOnlyPrograms(t *testing.T) {
	arguments := (&Recorder{claude: "claude", self: "self"}).sandboxArguments()
	var mounted []string
	for i, argument := range arguments {
		if strings.Contains(argument, "bind") {
			mounted = append(mounted, strings.TrimSuffix(argument, "-try")+" "+arguments[i+1])
		}
	}
	want := []string{"--ro-bind /usr/bin", "--ro-bind /usr/lib", "--ro-bind /usr/lib64", "--ro-bind claude", "--ro-bind self"}
	if !slices.Equal(mounted, want) || !slices.Contains(arguments, "--unshare-all") || !slices.Contains(arguments, "--clearenv") || slices.Contains(arguments, "--share-net") {
		t.Errorf("got %q", arguments)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, text := range []string{`{}`, `{"calls": [], "settings": {"global": {}}}`, `{"calls": [], "files": 1}`} {
		if _, err := Parse([]byte(text)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
	if _, err := fetch("latest"); err == nil {
		t.Error("a tag was taken for a release, and its cached copy would go stale")
	}
}
