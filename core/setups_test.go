package core

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

func openNamed(t *testing.T, context doc.Context, namesAndTexts ...string) *Workspace {
	t.Helper()
	subject := doc.Case{Version: doc.Version, Context: context}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		subject.Documents = append(subject.Documents, doc.Document{Name: pair[0], Text: pair[1]})
	}
	w, err := Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

const (
	deniesPush = `{"permissions": {"deny": ["Bash(git push *)"]}}`
	allowsPush = `{"permissions": {"allow": ["Bash(git push *)"]}}`
)

func verdictsBySetup(t *testing.T, w *Workspace, call string) string {
	t.Helper()
	report, err := w.ExplainCall(call)
	if err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for _, c := range report.Calls {
		verdicts = append(verdicts, strings.TrimSpace(c.Setup+" "+string(c.Simulated)))
	}
	return strings.Join(verdicts, ", ")
}

func TestProjectsAreNotPooled(t *testing.T) {
	for _, c := range []struct {
		denying, allowing string
		context           doc.Context
		want              string
	}{
		{"a/.claude/settings.json", "b/.claude/settings.json", doc.Context{}, "a deny, b allow"},
		{"a/.claude/settings.json", "b/.claude/settings.local.json", doc.Context{}, "a deny, b allow"},
		{`C:\a\.claude\settings.json`, `C:\b\.claude\settings.json`, doc.Context{}, "C:/a deny, C:/b allow"},
		{"a/settings.json", "b/settings.json", doc.Context{}, "a deny, b allow"},
		{".claude/settings.json", "../b/.claude/settings.json", doc.Context{}, ". deny, ../b allow"},
		{".claude/settings.json", "/srv/b/.claude/settings.json", doc.Context{}, ". deny, /srv/b allow"},
		{"/srv/a/.claude/settings.json", "/srv/b/.claude/settings.json", doc.Context{Cwd: "/srv/b"}, "/srv/b allow, /srv/a deny"},
		{"a/.claude/settings.json", "b/.claude/settings.json", doc.Context{Setup: "b/.claude/settings.json"}, "allow"},
		{".claude/settings.json", "web/.claude/settings.json", doc.Context{}, "deny"},
		{".claude/settings.json", "web/.claude/settings.json", doc.Context{Cwd: "/srv/shop/web"}, "web allow, . deny"},
		{".claude/settings.json", "web/.claude/settings.json", doc.Context{Setup: "web/.claude/settings.json"}, "allow"},
	} {
		w := openNamed(t, c.context, c.denying, deniesPush, c.allowing, allowsPush)
		if got := verdictsBySetup(t, w, "git push origin"); got != c.want {
			t.Errorf("%s and %s in %+v: got %s", c.denying, c.allowing, c.context, got)
		}
		for _, f := range w.Check().Findings {
			if f.Code == "rule/shadowed" {
				t.Errorf("%s is shadowed by %s", c.allowing, c.denying)
			}
		}
	}
}

func TestTheFilesOfOneSessionAreReadTogether(t *testing.T) {
	for _, names := range [][2]string{
		{"a/.claude/settings.json", "a/.claude/settings.local.json"},
		{"/home/dev/.claude/settings.json", "a/.claude/settings.json"},
		{"/etc/claude-code/managed-settings.json", "a/.claude/settings.json"},
		{"settings.local.json", "a/.claude/settings.json"},
		{".claude/settings.local.json", "/srv/a/.claude/settings.json"},
		{"mine.json", "a/.claude/settings.json"},
	} {
		w := openNamed(t, doc.Context{}, names[0], deniesPush, names[1], allowsPush)
		if got := verdictsBySetup(t, w, "git push origin"); got != "deny" {
			t.Errorf("%v: got %s", names, got)
		}
	}
}

func TestTheUsersSettingsHoldInEveryProject(t *testing.T) {
	w := openNamed(t, doc.Context{}, "~/.claude/settings.json", deniesPush, "a/.claude/settings.json", allowsPush, "b/.claude/settings.json", "{}")
	if got := verdictsBySetup(t, w, "git push origin"); got != "a deny, b deny" {
		t.Errorf("got %s", got)
	}
}

func TestALogIsJudgedByItsOwnProject(t *testing.T) {
	log := `{"hook_event_name": "PreToolUse", "cwd": "/srv/b", "tool_name": "Bash", "tool_input": {"command": "git push origin"}}`
	w := openNamed(t, doc.Context{}, "a/.claude/settings.json", deniesPush, "b/.claude/settings.json", allowsPush, "hook.json", log)
	report, err := w.Explain()
	if err != nil || len(report.Calls) != 1 || report.Calls[0].Setup != "b" || report.Calls[0].Simulated != policy.Allow {
		t.Errorf("got %+v, %v", report.Calls, err)
	}
}

// turn writes the events of one turn with one call, from a minute on. Its ids hold the name.
func turn(name string, minute int, isAnswered bool) []string {
	var events []string
	add := func(members string) {
		events = append(events, fmt.Sprintf(`{"id": "sevt_%s%d", "processed_at": "2026-03-01T10:%02d:%02dZ", %s}`, name, len(events), minute, 2*len(events), members))
	}
	call := "sevt_" + name + "2"
	add(`"type": "user.message", "content": [{"type": "text", "text": "Go"}]`)
	add(`"type": "session.status_running"`)
	add(`"type": "agent.tool_use", "name": "bash", "input": {"command": "make"}, "evaluated_permission": "ask"`)
	add(`"type": "session.status_idle", "stop_reason": {"type": "requires_action", "event_ids": ["` + call + `"]}`)
	if isAnswered {
		add(`"type": "user.tool_confirmation", "tool_use_id": "` + call + `", "result": "allow"`)
		add(`"type": "session.status_running"`)
		add(`"type": "agent.tool_result", "tool_use_id": "` + call + `"`)
		add(`"type": "session.status_idle", "stop_reason": {"type": "end_turn"}`)
	}
	return events
}

func listPage(events []string, next string) string {
	return `{"data": [` + strings.Join(events, ",") + `], "next_page": ` + next + `}`
}

func TestSessionsAreKeptApartAndPagesJoin(t *testing.T) {
	lines := func(events []string) string { return strings.Join(events, "\n") }
	stuck := turn("a", 1, false)
	done := turn("a", 1, true)
	for name, c := range map[string]struct{ first, second, waiting string }{
		"a finished session after a stuck one": {lines(stuck), lines(turn("b", 5, true)), "sevt_a2 in 1.json"},
		"the same, as lists":                   {listPage(stuck, "null"), listPage(turn("b", 5, true), "null"), "sevt_a2 in 1.json"},
		"the same, with a cursor":              {listPage(stuck, `"p2"`), listPage(turn("b", 5, true), "null"), "sevt_a2 in 1.json"},
		"two stuck sessions at one time":       {lines(stuck), lines(turn("b", 1, false)), "sevt_a2 in 1.json, sevt_b2 in 2.json"},
		"two sessions with the same ids":       {lines(stuck), lines(turn("a", 5, true)), "sevt_a2 in 1.json"},
		"pages that a call ties":               {lines(done[:4]), lines(done[4:]), ""},
		"pages in the wrong order":             {lines(done[4:]), lines(done[:4]), ""},
		"pages that overlap":                   {lines(stuck[:3]), lines(stuck[1:]), "sevt_a2"},
		"pages with a cursor":                  {listPage(done, `"p2"`), listPage(turn("b", 5, false), "null"), "sevt_b2"},
		"a log that breaks off in a turn":      {lines(stuck[:2]), lines(stuck[2:]), "sevt_a2"},
	} {
		report, err := openNamed(t, doc.Context{}, "1.json", c.first, "2.json", c.second).Explain()
		var waiting []string
		for _, call := range report.Waiting {
			waiting = append(waiting, strings.TrimSuffix(call.ID+" in "+call.Setup, " in "))
		}
		if got := strings.Join(waiting, ", "); err != nil || got != c.waiting {
			t.Errorf("%s: got %q, %v: %s", name, got, err, report.Headline)
		}
	}
}

func TestASessionIsJudgedByTheAgentBesideIt(t *testing.T) {
	w := openNamed(t, doc.Context{},
		"a/agent.json", agentWithBash("A", "always_ask"), "a/events.jsonl", strings.Join(turn("a", 1, false), "\n"),
		"b/agent.json", agentWithBash("B", "always_allow"), "b/events.jsonl", strings.Join(turn("b", 1, false), "\n"))
	report, err := w.Explain()
	if err != nil || len(report.Calls) != 2 || report.Calls[0].Simulated != policy.Ask || report.Calls[1].Simulated != policy.Allow {
		t.Errorf("got %+v, %v", report.Calls, err)
	}
}
