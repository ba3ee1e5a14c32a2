package reply

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/timeline"
	"github.com/permlens/permlens/core/policy"
)

func waiting(id, needs string) *timeline.Row {
	return &timeline.Row{ID: id, Call: policy.NewCall("bash", `{"command": "ls"}`), Outcome: timeline.Waiting, Needs: needs}
}

// answer gives the rows their answers in order.
func answer(rows []*timeline.Row, sessionID string, answers ...Answer) Reply {
	request := Request{map[string]Answer{}, sessionID}
	for i, a := range answers {
		request.Answers[questionOf(rows[i]).Key] = a
	}
	return Write(rows, request)
}

func TestEachNeedGetsItsEvent(t *testing.T) {
	tests := []struct {
		needs  string
		answer Answer
		want   string
	}{
		{confirmation, Answer{"allow", "left over from a denial"}, `"tool_use_id": "sevt_1", "result": "allow"`},
		{confirmation, Answer{"deny", " \n"}, `"tool_use_id": "sevt_1", "result": "deny"`},
		{confirmation, Answer{"deny", "No\u202e\x7f\U000e0041"}, `"tool_use_id": "sevt_1", "result": "deny", "deny_message": "No\u202e\u007f\udb40\udc41"`},
		{customToolResult, Answer{"result", "42"}, `"custom_tool_use_id": "sevt_1", "content": [{"type": "text", "text": "42"}]`},
		{toolResult, Answer{"error", ""}, `"tool_use_id": "sevt_1", "is_error": true`},
		{elicitationResponse, Answer{"decline", ""}, `"mcp_elicitation_id": "sevt_1", "response": {"type": "decline"}`},
	}
	for _, test := range tests {
		reply := answer([]*timeline.Row{waiting("sevt_1", test.needs)}, "", test.answer)
		if want := "{\"events\": [\n  {\"type\": \"" + test.needs + `", ` + test.want + "}\n]}"; reply.Forms[0].Text != want || !reply.IsComplete {
			t.Errorf("%s, %v: got %+v", test.needs, test.answer, reply)
		}
	}
}

func TestNothingIsSentThatTheAPIWouldRefuse(t *testing.T) {
	denied, ran := waiting("sevt_1", confirmation), waiting("sevt_1", confirmation)
	denied.Recorded, ran.Outcome = policy.Deny, timeline.Ran
	tests := map[string]struct {
		row     *timeline.Row
		answer  Answer
		problem string
	}{
		"no choice":            {waiting("sevt_1", confirmation), Answer{"", "text"}, ""},
		"a result is needed":   {waiting("sevt_1", customToolResult), Answer{"allow", ""}, ""},
		"it does not wait":     {ran, Answer{"allow", ""}, ""},
		"the server denied it": {denied, Answer{"allow", ""}, "whose verdict is `ask`"},
		"an unknown need":      {waiting("sevt_1", ""), Answer{"allow", ""}, "does not show"},
		"no id":                {waiting("", confirmation), Answer{"allow", ""}, "no `id`"},
		"a long id":            {waiting(strings.Repeat("x", 129), confirmation), Answer{"allow", ""}, "over 128"},
		"a long message":       {waiting("sevt_1", confirmation), Answer{"deny", strings.Repeat("é", 10_001)}, "10,001 characters"},
	}
	for name, test := range tests {
		reply := answer([]*timeline.Row{test.row}, "", test.answer)
		if len(reply.Forms) > 0 || test.problem != "" && !strings.Contains(reply.Questions[0].Problem, test.problem) {
			t.Errorf("%s: got %+v", name, reply)
		}
	}
	if reply := answer([]*timeline.Row{waiting("sevt_1", confirmation)}, "", Answer{"deny", strings.Repeat("é", 10_000)}); !reply.IsComplete {
		t.Error("a message at the limit was refused")
	}
}

func TestTheSummaryNamesWhatStillWaits(t *testing.T) {
	custom := waiting("sevt_1", confirmation)
	custom.Record = doc.Read(doc.Document{Text: `{"type": "agent.custom_tool_use"}`}).Root()
	reply := answer([]*timeline.Row{custom, waiting("sevt_2", confirmation)}, "", Answer{Choice: "allow"})
	want := "This answers 1 of 2 calls, and leaves `bash` (`sevt_2`) waiting. Your application must then run `bash` (`sevt_1`), and send a `user.custom_tool_result` for each allowed call."
	if reply.Summary != want || reply.IsComplete {
		t.Errorf("got %+v", reply)
	}

	var many []*timeline.Row
	for i := range 150 {
		many = append(many, waiting(fmt.Sprint(i), confirmation))
	}
	if reply := answer(many, "", Answer{Choice: "deny"}); reply.Omitted != 50 || !strings.HasSuffix(reply.Summary, "(`3`) and 146 other calls waiting.") {
		t.Errorf("got %d, %s", reply.Omitted, reply.Summary)
	}
}

func TestAnAnswerStaysWithItsCall(t *testing.T) {
	long := strings.Repeat("x", 2*maxFieldLength)
	call := func(id, tool, ending string) []*timeline.Row {
		row := waiting(id, confirmation)
		row.Call = policy.NewCall(tool, `{"command": "`+long+ending+`"}`)
		return []*timeline.Row{row}
	}
	q := questionOf(call("sevt_1", "bash", "a")[0])
	request := Request{Answers: map[string]Answer{q.Key: {Choice: "allow"}}}
	if !q.IsInputCut || !Write(call("sevt_1", "bash", "a"), request).IsComplete {
		t.Error("the same call must keep its answer, and say that its input is cut")
	}
	for i, rows := range [][]*timeline.Row{call("sevt_2", "bash", "a"), call("sevt_1", "write", "a"), call("sevt_1", "bash", "b")} {
		if len(Write(rows, request).Forms) > 0 {
			t.Errorf("call %d took the answer of another", i)
		}
	}
}

// run runs a command in a shell whose only programs print their arguments.
func run(t *testing.T, command string) []string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"curl", "ant"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf '%s\\0' \"$@\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	shell := exec.Command("sh", "-c", command)
	shell.Dir, shell.Env = dir, []string{"PATH=" + dir, "ANTHROPIC_API_KEY=the key", "SESSION_ID=sesn_env"}
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

func TestCommandsPassEveryTextOnAsItIs(t *testing.T) {
	const awkward = "it's \"$(echo no)\" `echo no` $HOME !! \\ ; # {a,b}"
	const message = awkward + "\nsecond line\\\n\x00\x1b'"
	rows := []*timeline.Row{waiting(awkward+"\n", confirmation), waiting("'", confirmation)}
	want := []map[string]string{
		{"type": confirmation, "tool_use_id": awkward + "\n", "result": "deny", "deny_message": message},
		{"type": confirmation, "tool_use_id": "'", "result": "allow"},
	}
	expectEvents := func(list string) {
		t.Helper()
		var body struct{ Events []map[string]string }
		if err := json.Unmarshal([]byte(list), &body); err != nil || !reflect.DeepEqual(body.Events, want) {
			t.Errorf("got %s, %v", list, err)
		}
	}
	for typed, session := range map[string]string{"": "sesn_env", "sesn_1": "sesn_1", awkward: awkward} {
		forms := answer(rows, typed, Answer{"deny", message}, Answer{Choice: "allow"}).Forms
		expectEvents(forms[0].Text)

		wantCurl := []string{
			"https://api.anthropic.com/v1/sessions/" + url.PathEscape(session) + "/events",
			"-H", "x-api-key: the key", "-H", "anthropic-version: 2023-06-01", "-H", "anthropic-beta: managed-agents-2026-04-01",
			"-H", "content-type: application/json", "-d", forms[0].Text,
		}
		if got := run(t, forms[1].Text); !slices.Equal(got, wantCurl) {
			t.Errorf("curl got %q", got)
		}

		got := run(t, forms[2].Text)
		if len(got) != 8 || !slices.Equal(got[:5], []string{"beta:sessions:events", "send", "--session-id", session, "--event"}) || got[6] != "--event" {
			t.Fatalf("ant got %q", got)
		}
		expectEvents(`{"events": [` + got[5] + "," + got[7] + "]}")
	}
}

func TestACommandThatCouldGoWrongIsWithheld(t *testing.T) {
	tests := []struct{ session, text, offered string }{
		{"", "@notes.txt", "body curl"},
		{"", `ask: "@team"`, "body curl ant"},
		{"", strings.Repeat("x", maxArgument), "body"},
		{"sesn_1\x1b", "fine", "body"},
	}
	for _, test := range tests {
		var offered []string
		for _, form := range answer([]*timeline.Row{waiting("sevt_1", toolResult)}, test.session, Answer{"result", test.text}).Forms {
			if form.Text != "" {
				offered = append(offered, form.ID)
			}
		}
		if got := strings.Join(offered, " "); got != test.offered {
			t.Errorf("%q, %.20q: got %s", test.session, test.text, got)
		}
	}
}
