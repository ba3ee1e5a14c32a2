package calls

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

const (
	use      = `{"type":"tool_use","id":"t","name":"Bash","input":{"command":"make"}}`
	result   = `{"type":"tool_result","tool_use_id":"t","content":"ok"}`
	deferral = `{"type":"result","subtype":"success","session_id":"s","permission_denials":[],"deferred_tool_use":{"id":"t","name":"Bash","input":{"command":"make"}}}`
	batch    = `{"hook_event_name":"PostToolBatch","tool_calls":[{"tool_name":"Bash","tool_input":{"command":"make"},"tool_use_id":"t","tool_response":"ok"},{"tool_name":"Read","tool_input":{},"tool_use_id":"u"}]}`
)

func progress(role, block string) string {
	return `{"type":"progress","sessionId":"s","parentToolUseID":"p","data":{"type":"agent_progress","agentId":"a1","message":{"type":"` +
		role + `","message":{"content":[` + block + `]}}}}`
}

func failure(more string) string {
	return `{"hook_event_name":"PostToolUseFailure","tool_name":"Bash","tool_input":{},"tool_use_id":"t"` + more + `}`
}

func TestEveryShapeOfRecordGivesItsCalls(t *testing.T) {
	for _, c := range []struct {
		want  string
		lines []string
	}{
		{"/deferred", []string{deferral}},
		{"/deferred", []string{use, deferral}},
		{"/ran", []string{use, deferral, result}},
		{"/ran /open", []string{batch}},
		{"/failed /open", []string{failure(""), batch}},
		{"/interrupted", []string{failure(`,"is_interrupt":true`)}},
		{"/ran", []string{progress("assistant", use), progress("assistant", use), progress("user", result)}},
	} {
		log := strings.Join(c.lines, "\n")
		if got := endings(log); !slices.Equal(got, strings.Fields(c.want)) || !IsLog(doc.Read(doc.Document{Text: log})) {
			t.Errorf("got %q, want %q for\n%s", got, c.want, log)
		}
	}
}

func TestASubagentIsNamedByTheCallThatStartedIt(t *testing.T) {
	const start = `{"type":"tool_use","id":"p","name":"Task","input":{"description":"Build it","prompt":"Run make"}}`
	if row := joined(start + "\n" + progress("assistant", use)).Rows[1]; row.Thread != "Build it" || row.PromptText != "Run make" {
		t.Errorf("got the thread %q after %q", row.Thread, row.PromptText)
	}
	if row := joined(progress("assistant", use)).Rows[0]; row.Thread != "a1" {
		t.Errorf("without that call, got the thread %q", row.Thread)
	}
}

func TestADenialWithoutTheSafetyCheckIsNotToldAsAJudgement(t *testing.T) {
	const classifier = `{"type":"system","subtype":"permission_denied","tool_name":"Bash","tool_use_id":"t","decision_reason_type":"classifier"}`
	for _, reason := range []string{"no_verdict", "no_check_in_session", "nobody_to_ask", "a_later_reason"} {
		log := joined(classifier + `{"type":"result","permission_denials":[{"tool_name":"Bash","tool_use_id":"t","auto_mode_unchecked":"` + reason + `"}]}`)
		row := log.Rows[0]
		if row.Recorded != "deny" || !strings.HasPrefix(row.Why, "not judged unsafe") || !strings.Contains(log.Detail(row).Summary, "Nothing judged it unsafe") {
			t.Errorf("%s: got %s, %q and %q", reason, row.Recorded, row.Why, log.Detail(row).Summary)
		}
	}
}

func TestLinesThatAreNotUnderstoodAreCounted(t *testing.T) {
	huge := `{"type":"user","message":{"content":"` + strings.Repeat("x", doc.MaxValueSize) + `"}}`
	for _, c := range []struct {
		want  int
		lines []string
	}{
		{0, []string{`{"type":"summary"}`, `{"type":"progress","data":{"type":"hook_progress"}}`, `{"hook_event_name":"Stop"}`}},
		{2, []string{`{"type":"new-kind"}`, `{"type":"assistant"}`}},
		{1, []string{`{"type":"system","message":{"content":[` + use + `]}}`}},
		{1, []string{progress("Assistant", use)}},
		{3, []string{`{"type":"user",`, "", "Killed", `{"type":"new-kind"}`}},
		{1, []string{huge}},
	} {
		log := joined(use + "\n" + strings.Join(c.lines, "\n") + "\n" + result)
		if log.LinesNotUnderstood != c.want || len(log.Rows) != 1 || log.Rows[0].Outcome != "ran" {
			t.Errorf("%.60q: got %d lines and %d calls", c.lines, log.LinesNotUnderstood, len(log.Rows))
		}
		if c.want > 0 && !strings.Contains(log.Notes[0], "line 2 of") {
			t.Errorf("%.60q: got the notes %q", c.lines, log.Notes)
		}
	}
}
