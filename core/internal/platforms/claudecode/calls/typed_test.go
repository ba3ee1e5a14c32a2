package calls

import (
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"$ npm test":                       `Bash {"command":"npm test"}`,
		"⏺ Bash(git push)":                 `Bash {"command":"git push"}`,
		"bash(git push)":                   `Bash {"command":"git push"}`,
		"bash (a)":                         `Bash {"command":"bash (a)"}`,
		"read() (a)":                       `Bash {"command":"read() (a)"}`,
		"● Update(src/a.ts)":               `Edit {"file_path":"src/a.ts"}`,
		"Fetch(https://a.dev)":             `WebFetch {"url":"https://a.dev"}`,
		"example.com/a":                    `WebFetch {"url":"https://example.com/a"}`,
		"Dockerfile.dev":                   `Read {"file_path":"Dockerfile.dev"}`,
		`{"command": "ls"}`:                `Bash {"command":"ls"}`,
		`{"name": "X", "input": {"a": 1}}`: `X {"a":1}`,
		"./run.sh":                         `Bash {"command":"./run.sh"}`,
		"./gradlew":                        `Bash {"command":"./gradlew"}`,
		"/bin/rm x":                        `Bash {"command":"/bin/rm x"}`,
		"/usr/bin/env":                     `Bash {"command":"/usr/bin/env"}`,
		"python3.12":                       `Bash {"command":"python3.12"}`,
		"[ -f a ]":                         `Bash {"command":"[ -f a ]"}`,
		"{ ls; }":                          `Bash {"command":"{ ls; }"}`,
		"Bash(echo (a))":                   `Bash {"command":"echo (a)"}`,
		".env":                             `Read {"file_path":".env"}`,
		"./.env":                           `Read {"file_path":"./.env"}`,
		"~/.ssh/id_rsa":                    `Read {"file_path":"~/.ssh/id_rsa"}`,
		`C:\app\a.ts`:                      `Read {"file_path":"C:\\app\\a.ts"}`,
		`Write "src/a b.ts"`:               `Write {"file_path":"src/a b.ts"}`,
		"https://a.example/?a=1":           `WebFetch {"url":"https://a.example/?a=1"}`,
		"WebFetch(domain:a.dev)":           `WebFetch {"url":"https://a.dev"}`,
		"Agent(Explore)":                   `Agent {"subagent_type":"Explore"}`,
		"mcp__crm__list":                   `mcp__crm__list {}`,
		`mcp__crm__list {"n": 1}`:          `mcp__crm__list {"n":1}`,
		"{\n \"input\": {\"a\": 1},\n \"tool\": \"X\"\n}":               `X {"a":1}`,
		`[{"type":"tool_use","name":"Read","input":{"file_path":"a"}}]`: `Read {"file_path":"a"}`,
	} {
		typed, err := Read(text)
		if got := typed.Tool + " " + string(typed.Input.AppendCompact(nil)); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestReadNamesWhatIsMissing(t *testing.T) {
	for text, want := range map[string]string{
		"Bash":         "needs its `command`",
		"Bash(ls":      "not closed",
		"mcp__crm":     "names no tool",
		`{"tool": "Ba`: "not whole JSON",
		`{"a": 1}`:     "holds no call",
		`{"type":"system","subtype":"permission_denied","tool_name":"Bash"}`: "not its `command`",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
