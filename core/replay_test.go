package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

func replayOf(t testing.TB, name, before, after, log string) *review.Replay {
	t.Helper()
	replay, err := openTexts(t, nil, "old/"+name, before, name, after, "log.jsonl", log).Replay(doc.Selection{Document: "old/" + name}, doc.Selection{Document: name})
	if err != nil || replay == nil {
		t.Fatalf("got %v, %v", replay, err)
	}
	return replay
}

func TestReplayOfClaudeCode(t *testing.T) {
	log := transcript("npm test", "npm test", "npm test -- a", "!npm test -- e2e", "make", "ls", `Read {"file_path":"/srv/app/.env"}`)
	replay := replayOf(t, "settings.json",
		`{"permissions": {"allow": ["Bash(make)"]}}`,
		`{"permissions": {"allow": ["Bash(npm test *)"], "deny": ["Read(/.env)"]}}`, log)
	if replay.Headline != "Of 7 logged calls, 6 would change: 4 prompts saved, 1 prompt added and 1 call newly denied. 1 refused call may now run unasked." || len(replay.Groups) != 3 {
		t.Fatalf("got %+v", replay)
	}
	if first := replay.Groups[0]; first.Count != 4 || first.Refused != 1 || first.Examples[0] != (review.Example{Input: "npm test", Count: 2}) || first.AfterReason.File != "settings.json" {
		t.Errorf("got %+v", first)
	}
}

func BenchmarkReplay(b *testing.B) {
	steps := make([]string, 20_000)
	for i := range steps {
		steps[i] = fmt.Sprint("go test ./p", i%2000)
	}
	log := transcript(steps...)
	for b.Loop() {
		replayOf(b, "settings.json", askToPublish, `{"permissions": {"allow": ["Bash(go test *)"]}}`, log)
	}
}

func BenchmarkProposals(b *testing.B) {
	steps := make([]string, 20_000)
	for i := range steps {
		if steps[i] = fmt.Sprint("make t", i%2000); i%200 == 0 {
			steps[i] = "!" + steps[i]
		}
	}
	log := transcript(steps...)
	for b.Loop() {
		propose(b, "settings.json", askToPublish, log)
	}
}

func TestReplayOfManagedAgents(t *testing.T) {
	agent := func(permission string) string {
		return `{"name": "a", "model": "m", "tools": [{"type": "agent_toolset_20260401", "default_config": {"permission_policy": {"type": "` + permission + `"}}}]}`
	}
	log := heldSession("read", "read", "!bash") + `{"type":"agent.tool_use","id":"x","name":"grep","input":{},"evaluated_permission":"allow"}` + "\n"
	for _, c := range []struct{ before, after, headline, groups string }{
		{"always_ask", "always_ask", "none would change.", ""},
		{"always_ask", "always_allow", "4 would change: 4 prompts saved. 1 refused call may now run unasked.", "bash ask allow 1 1, read ask allow 2 0, grep ask allow 1 0"},
		{"auto", "always_allow", "3 would change: 3 prompts saved. 1 refused call may now run unasked.", "bash ask allow 1 1, read ask allow 2 0"},
		{"auto", "always_ask", "1 would change: 1 prompt added.", "grep allow ask 1 0"},
		{"always_ask", "auto", "none is known to change. 1 refused call may now run unasked. For 4 calls, it cannot be known offline.", "bash ask depends 1 1, read ask depends 2 0, grep ask depends 1 0"},
		{"auto", "auto", "none is known to change. For 4 calls, it cannot be known offline.", ""},
	} {
		replay := replayOf(t, "agent.json", agent(c.before), agent(c.after), log)
		var groups []string
		for _, g := range replay.Groups {
			groups = append(groups, fmt.Sprint(g.Tool, " ", g.Before, " ", g.After, " ", g.Count, g.Refused))
		}
		if replay.Headline != "Of 4 logged calls, "+c.headline || strings.Join(groups, ", ") != c.groups {
			t.Errorf("%s to %s: got %s %q", c.before, c.after, replay.Headline, groups)
		}
	}
}
