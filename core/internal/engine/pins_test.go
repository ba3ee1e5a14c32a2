package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// askOf sends one request about a case. Its documents are names and texts in turn, and rest is its other members.
func askOf(t *testing.T, operation, params, rest string, documents ...string) (response, payload string) {
	t.Helper()
	var engine Engine
	var refs []string
	for i := 0; i < len(documents); i += 2 {
		engine.Handle(fmt.Appendf(nil, `{"operation": "put", "params": {"ref": %d}}`, i), strings.NewReader(documents[i+1]), len(documents[i+1]))
		refs = append(refs, fmt.Sprintf(`{"name": %q, "ref": %d}`, documents[i], i))
	}
	r, p := engine.Handle(fmt.Appendf(nil, `{"operation": %q, "case": {%s "documents": [%s]}, "params": %s}`, operation, rest, strings.Join(refs, ","), params), nil, 0)
	return string(r), string(p)
}

func expectAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is missing from\n%s", part, text)
		}
	}
}

const denyEnv = `{"permissions": {"deny": ["Read(./.env)"], "allow": ["Bash(make *)"]}}`

func TestAnUnreadablePinHidesNoOther(t *testing.T) {
	response, _ := askOf(t, "pins", "{}", `"expect": [
		{"tool": "Read", "input": ".env", "verdict": "deny"},
		{"tool": "", "verdict": "deny"},
		{"tool": "Read", "input": {"file_path": ".env"}, "verdict": "blocked"},
		{"tool": "Read", "input": {"file_path": ".env"}, "verdict": "deny"},
		{"tool": "Bash", "input": {"command": "make deploy"}, "verdict": "ask"},
		{"tool": "WebSearch"}],`, "settings.json", denyEnv)
	var got struct {
		Result struct{ Pins []struct{ State string } }
	}
	if err := json.Unmarshal([]byte(response), &got); err != nil || fmt.Sprint(got.Result.Pins) != "[{unchecked} {unchecked} {unchecked} {holds} {broken} {open}]" {
		t.Errorf("got %v, %v", got, err)
	}
	expectAll(t, response, "1 pin is broken, 3 cannot be checked, 1 holds and 1 expects no verdict.", "`input` must be an object", "`blocked` is not a verdict", `"file":"settings.json"`)

	response, _ = askOf(t, "pins", "{}", `"expect": [{"tool": "bash", "verdict": "ask"}],`, "data.json", "[]")
	expectAll(t, response, "1 pin cannot be checked.", "has no policy")
}

func TestAPinKeepsEveryDigit(t *testing.T) {
	response, _ := askOf(t, "pins.make", `{"platform": "claude-code", "call": "{\"tool\": \"mcp__db__get\", \"input\": {\"id\": 9007199254740993}}"}`, "", "settings.json", denyEnv)
	expectAll(t, response, `{"tool":"mcp__db__get","verdict":"ask","inputText":"{\"id\":9007199254740993}"}`)
}

func TestExportNamesOnlyThePoliciesInForce(t *testing.T) {
	documents := []string{
		"old.json", denyEnv, "pasted.json", denyEnv, "data.json", "[]",
		"~/.claude/settings.json", `{"permissions": {"deny": ["WebSearch"]}}`,
	}
	token := "ghp" + "_" + strings.Repeat("a1B2", 9)
	rest := `"context": {"baseline": "old.json", "mode": "plan"}, "expect": [{"tool": "WebSearch", "input": {"query": "` + token + `"}, "verdict": "deny"}],`
	response, text := askOf(t, "pins.export", "{}", rest, documents...)
	expectAll(t, response, "changes the verdict of 1 pin", "will fail on 1 pin", "GitHub token")
	exported, err := doc.ParseCase(text)
	want := doc.Document{Name: ".claude/settings.json", Kind: doc.KindSettings, Scope: doc.ScopeProject, Path: ".claude/settings.json"}
	if err != nil || len(exported.Documents) != 1 || exported.Documents[0] != want || !exported.Context.Equal(doc.Context{Mode: "plan"}) {
		t.Errorf("got %s, %v", text, err)
	}

	response, text = askOf(t, "pins.export", `{"paths": {"~/.claude/settings.json": "team/user.json"}}`, rest, documents...)
	if expectAll(t, text, `"path": "team/user.json"`, `"scope": "user"`); strings.Contains(response, "1 pin") {
		t.Errorf("nothing is left out, but got %s", response)
	}
	response, text = askOf(t, "pins.export", `{"paths": {"pasted.json": " "}}`, rest, documents...)
	if expectAll(t, response, "at least one policy"); text != "" {
		t.Errorf("a refusal came with %s", text)
	}
}
