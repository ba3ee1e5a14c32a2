package session_test

import (
	"strings"
	"testing"
	"time"
)

const (
	needsConfirmation = " waiting user.tool_confirmation"
	stuckOnBash       = "The session is waiting: `bash` needs a `user.tool_confirmation`."
)

var fixtures = []struct{ files, rows, headline string }{
	{"stuck", "read ran, bash" + needsConfirmation + ", mcp__github__create_pull_request open", stuckOnBash},
	{"auto", "bash ran, web_search denied, bash rejected, bash denied", "2 calls were denied. The last, `bash`, was denied: `auto` judged the call high risk, and there is no appeal."},
	{"custom", "find_order ran, refund ran, send_mail waiting user.custom_tool_result", "The session is waiting: `send_mail` needs a `user.custom_tool_result`."},
	{"self-hosted", "bash ran, read waiting user.tool_result", "The session is waiting: `read` needs a `user.tool_result`."},
	{"interrupted", "bash interrupted, bash ran", "The session has finished its turn: 1 call ran and 1 was interrupted."},
	{"updated", "bash ran, bash ran", "The session has finished its turn: 2 calls ran."},
	{"team", "reviewer/write open", "`write` of `reviewer` was held, then allowed by the client, and only its thread's own stream shows how it ended."},
	{"team team.reviewer", "reviewer/bash denied, reviewer/write ran", "`bash` of `reviewer` was denied: `auto` judged the call high risk, and there is no appeal."},
	{"bedrock", "mcp__calendar__book_room open, mcp__calendar__book_room waiting user.mcp_elicitation_response", "The session is waiting: `mcp__calendar__book_room` needs a `user.mcp_elicitation_response`."},
}

func textsOf(t *testing.T, files string) (texts []string) {
	for name := range strings.FieldsSeq(files) {
		texts = append(texts, fixture(t, name))
	}
	return texts
}

func TestFixtures(t *testing.T) {
	for _, want := range fixtures {
		a := analyze(textsOf(t, want.files)...)
		log := a.Timeline()
		if rowsOf(log) != want.rows || log.Headline != want.headline || findingsOf(a) != "" {
			t.Errorf("%s: got %s\n%s\n%s", want.files, rowsOf(log), log.Headline, findingsOf(a))
		}
		if (len(log.Notes) > 0) != (want.files == "team") {
			t.Errorf("%s: notes %q", want.files, log.Notes)
		}
		for _, row := range log.Rows {
			detail := log.Detail(row)
			t.Log(detail.Summary)
			for _, reason := range detail.Reasons {
				if t.Log("   ", reason.Message); reason.Place == nil {
					t.Errorf("%s: %q points nowhere", want.files, reason.Message)
				}
			}
		}
	}
}

func TestARowTellsTheWholeCall(t *testing.T) {
	log := analyze(fixture(t, "auto")).Timeline()
	row := log.Rows[2]
	if row.Recorded != "ask" || row.DecidedBy != "auto" || row.Why != "no judgement reached" || row.Answer != "denied by the client" ||
		row.Waited != 42*time.Second || row.Started.Format(time.TimeOnly) != "09:30:12" || row.Previous != log.Rows[1] ||
		row.PromptText != "Clean up the build directory." || row.Prompt.Get("type").Str() != "user.message" || row.Record.Get("id").Str() != row.ID {
		t.Errorf("got %+v", row)
	}
	if detail := log.Detail(row); detail.Summary != "`bash` was held, and the client denied it: `Keep the untracked files.`" || detail.Evidence.Get("type").Str() != "auto" {
		t.Errorf("got %+v", detail)
	}
}

func TestSituations(t *testing.T) {
	asked := use("A", "bash", held)
	sessionError := func(status string) string {
		return `"type":"session.error","error":{"type":"billing_error","message":"No credit","retry_status":{"type":"` + status + `"}}`
	}
	stopped := func(reason string) string { return strings.Replace(endTurn, "end_turn", reason, 1) }
	elicits := `"id":"E","type":"agent.mcp_elicitation","mcp_server_name":"s","mcp_tool_use_id":"M"`
	workflow := child + `,"workflow_run_id":"wrun_1"`
	for _, c := range []struct{ name, text, rows, says string }{
		{"no evaluation", logOf(use("A", "bash", `,"evaluated_permission":"ask"`)), "bash" + needsConfirmation, "a single event"},
		{"not enabled", logOf(use("A", "bash", refused)), "bash denied", "not enabled in the session"},
		{"no judgement", logOf(use("A", "bash", judged("deny", "indeterminate")), failure("A")), "bash denied", "spend limit"},
		{"a denial that is listed", logOf(use("A", "bash", refused), idle("A")), "bash denied", "was denied"},
		{"unknown verdict", logOf(use("A", "bash", `,"evaluated_permission":"defer"`)), "bash" + needsConfirmation, stuckOnBash},
		{"no verdict", logOf(use("A", "bash", ""), idle("A")), "bash waiting", "does not tell which kind"},
		{"custom, undecided", logOf(custom("A", "")), "refund open", "not an allow"},
		{"custom, listed", logOf(custom("A", ""), idle("A")), "refund waiting user.custom_tool_result", ""},
		{"custom, held", logOf(custom("A", held), idle("A")), "refund" + needsConfirmation, ""},
		{"custom, confirmed", logOf(custom("A", held), idle("A"), confirm("A", "allow"), running), "refund waiting user.custom_tool_result", ""},
		{"custom, turned down", logOf(custom("A", held), confirm("A", "deny")), "refund rejected", ""},
		{"allowed, not listed", logOf(message, use("A", "bash", allowed)), "bash open", "ends mid-way"},
		{"confirmed, not listed again", logOf(asked, idle("A"), confirm("A", "allow")), "bash open", ""},
		{"confirmation queued", logOf(asked) + `{"id":"q",` + confirm("A", "allow") + "}\n" + logFrom(1, idle("A")), "bash open", ""},
		{"no idle", logOf(message, asked, use("B", "bash", held)), "bash" + needsConfirmation + ", bash" + needsConfirmation, "2 calls of `bash` each need"},
		{"not in the idle", logOf(asked, use("B", "edit", held), idle("B")), "bash" + needsConfirmation + ", edit" + needsConfirmation, "No idle event lists 1 waiting call"},
		{"running with async tools", logOf(asked, idle("A"), running), "bash" + needsConfirmation, "`async_tools`"},
		{"answer filtered out", logOf(asked, use("B", "edit", held), idle("A", "B"), idle("B")), "bash open, edit" + needsConfirmation, "filtered"},
		{"unknown answer denies", logOf(asked, confirm("A", "maybe")), "bash rejected", ""},
		{"first answer counts", logOf(asked, confirm("A", "deny"), confirm("A", "allow")), "bash rejected", ""},
		{"rejection not marked as an error", logOf(asked, confirm("A", "deny"), result("A")+`,"content":[{"type":"text","text":"Rejected."}]`), "bash rejected", ""},
		{"failed", logOf(use("A", "bash", allowed), failure("A")), "bash failed", "ended in an error"},
		{"blocked fetch", logOf(use("A", "web_fetch", allowed), failure("A")+`,"content":[{"type":"text","text":"url_not_allowed"}]`), "web_fetch failed", "web restrictions"},
		{"interrupted", logOf(asked, idle("A"), interrupt, endTurn), "bash interrupted", "cut short"},
		{"interrupt without effect", logOf(asked, idle("A"), interrupt), "bash" + needsConfirmation, "An interrupt was sent"},
		{"interrupt of one thread", logOf(child, asked, use("B", "edit", held+inChild), interrupt+inChild, failure("B")), "bash" + needsConfirmation + ", helper/edit interrupted", ""},
		{"another thread ends", logOf(asked, strings.Replace(endTurn, "status", "thread_status", 1)+inChild), "bash" + needsConfirmation, ""},
		{"thread terminated", logOf(child, use("B", "edit", held+inChild), `"type":"session.thread_status_terminated"`+inChild), "helper/edit interrupted", "its thread ended"},
		{"workflow outlasts an interrupt", logOf(workflow, use("B", "edit", held+inChild), interrupt, endTurn), "helper/edit" + needsConfirmation, ""},
		{"workflow ends", logOf(workflow, use("B", "edit", held+inChild), `"type":"workflow_run.status_ended","workflow_run_id":"wrun_1"`), "helper/edit interrupted", ""},
		{"terminated", logOf(asked, idle("A"), sessionError("terminal"), terminated), "bash interrupted", "terminated while `bash` waited"},
		{"elicitation declined", logOf(elicits, idle("E"), `"type":"user.mcp_elicitation_response","mcp_elicitation_id":"E","response":{"type":"decline"}`), "mcp__s__ rejected", "declined"},
		{"call before the capture", logOf(running, idle("A")), "waiting", "depends on that call"},
		{"and its result", logOf(idle("A"), confirm("A", "allow"), result("A"), endTurn), "ran", "starts mid-way"},
		{"stray result", logOf(result("A"), endTurn), "", "starts mid-way"},
		{"next page", page(lines(logOf(message, asked, idle("A"))), `"p2"`), "bash" + needsConfirmation, "Where the log ends"},
		{"an empty last page", page(lines(logOf(message, asked, idle("A"))), `"p2"`) + page(nil, "null"), "bash" + needsConfirmation, stuckOnBash},
		{"newest first, cut", page(reversed(lines(logOf(message, asked, idle("A")))), `"p2"`), "bash" + needsConfirmation, stuckOnBash + " The log is newest first"},
		{"closed by an interrupt, not marked as an error", logOf(asked, interrupt, result("A")), "bash interrupted", ""},
		{"stream before history", logFrom(2, idle("A"), confirm("A", "allow")) + logOf(message, asked, idle("A")), "bash open", ""},
		{"no ids", `{"type":"agent.tool_use","name":"bash"` + held + "}\n" + `{"type":"agent.tool_use","name":"bash"` + held + "}", "bash open, bash open", "without a unique `id`"},
		{"one id for all", logOf(use("A", "bash", refused), use("A", "edit", refused)), "bash denied, edit denied", ""},
		{"answer without an id", logOf(asked, idle("A")) + "{" + confirm("A", "deny") + "}", "bash rejected", ""},
		{"error", logOf(message, sessionError("exhausted"), stopped("retries_exhausted")), "", "retries ran out, after the error `billing_error`: `No credit`."},
		{"retrying", logOf(sessionError("retrying")), "", "is retrying"},
		{"recovered", logOf(sessionError("retrying"), `"type":"agent.message"`, endTurn), "", "finished its turn; the log has no tool calls."},
		{"budget", logOf(stopped("budget_reached")), "", "reached its budget"},
		{"refusal", logOf(stopped("refusal") + `,"stop_details":{"category":"cyber"}`), "", "refused, in the category `cyber`."},
		{"new stop reason", logOf(stopped("paused")), "", "stop reason `paused`"},
		{"error frame", `{"type":"error","error":{"message":"Overloaded"}}`, "", "`Overloaded`"},
	} {
		a := analyze(c.text)
		log := a.Timeline()
		said := log.Headline + " " + strings.Join(log.Notes, " ")
		if t.Log(c.name, ": ", said); rowsOf(log) != c.rows || !strings.Contains(said, c.says) || strings.Contains(findingsOf(a), "error") {
			t.Errorf("%s: got %s\n%s\n%s", c.name, rowsOf(log), said, findingsOf(a))
		}
		ids := map[string]bool{"": true}
		for _, row := range log.Rows {
			if ids[row.ID] || log.Detail(row).Summary == "" {
				t.Errorf("%s: the row %q has no id or story of its own", c.name, row.ID)
			}
			ids[row.ID] = true
		}
	}
}

func TestCopiesOfACallMayDifferInID(t *testing.T) {
	primary := logOf(message, child, use("A", "bash", held+inChild), confirm("A", "allow")+inChild)
	own := logFrom(2, use("B", "bash", held), `"id":"other",`+confirm("A", "allow"), result("B"))
	a := analyze(own, primary)
	if log := a.Timeline(); rowsOf(log) != "helper/bash ran" || log.Rows[0].ID != "A" || findingsOf(a) != "" {
		t.Errorf("got %s, %s", rowsOf(log), findingsOf(a))
	}
}

func TestDumpsOfTheSDKs(t *testing.T) {
	const zeros = `"evaluated_permission":"","evaluation":{"type":"","evaluated_permission":{"type":"","reason_code":""}},"session_thread_id":"","tool_use_id":"",` +
		`"is_error":false,"result":"","mcp_server_name":"","stop_reason":{"type":"","event_ids":null},"agent":{"name":"","tools":null},`
	const nulls = `"evaluation":null,"session_thread_id":null,"deny_message":null,`
	for _, c := range []struct{ unset, asked, answered string }{
		{zeros, "2026-04-13T18:30:29.5Z", "2026-04-13T20:30:31+02:00"},
		{nulls, "2026-04-13 18:30:29.500000+00:00", "2026-04-13 18:30:31"},
		{nulls, "datetime.datetime(2026, 4, 13, 18, 30, 58, 500000, tzinfo=TzInfo(UTC))", "datetime.datetime(2026, 4, 13, 18, 31, tzinfo=datetime.timezone.utc)"},
	} {
		event := func(members, at string) string { return "{" + c.unset + members + `,"processed_at":"` + at + "\"}\n" }
		log := analyze(event(`"id":"U","type":"session.updated"`, "0001-01-01T00:00:00Z") + event(use("A", "bash", `,"evaluated_permission":"ask"`), c.asked) + event(`"id":"B",`+confirm("A", "allow"), c.answered)).Timeline()
		if row := log.Rows[0]; rowsOf(log) != "bash open" || row.DecidedBy != "always_ask" || row.Waited != 1500*time.Millisecond || row.Simulated != "" {
			t.Errorf("%s: got %+v", c.asked, row)
		}
	}
}

func TestARequestIsNoHistory(t *testing.T) {
	log := logOf(message, use("A", "bash", held), idle("A"))
	answer := confirm("A", "allow")
	for _, texts := range [][]string{{log, request(answer)}, {"{" + answer + "}", log}, {log + request(answer)}} {
		if got := analyze(texts...).Headline(); got != stuckOnBash {
			t.Errorf("%q: got %s", texts, got)
		}
	}
	if a := analyze(request(answer)); a.Timeline() != nil || findingsOf(a) != "" {
		t.Errorf("a request alone gives %v, %s", a.Timeline(), findingsOf(a))
	}
}
