package session_test

import (
	"fmt"
	"strings"
	"testing"
)

type findingCase struct {
	name       string
	texts      []string
	want, says string
}

func checkFindings(t *testing.T, cases []findingCase) {
	t.Helper()
	for _, c := range cases {
		a := analyze(c.texts...)
		said := ""
		for _, f := range a.Findings() {
			if strings.HasPrefix(f.Code, "session/") {
				said += f.Message + " "
			}
		}
		if t.Log(said); findingsOf(a) != c.want || !strings.Contains(said, c.says) {
			t.Errorf("%s: got %s: %s", c.name, findingsOf(a), said)
		}
	}
}

func sessionWith(members string) string {
	return `{"type":"session","id":"sesn_1","agent":{"id":"agent_1"},` + members + "}"
}

func TestFindingsInAHistory(t *testing.T) {
	asked := use("A", "bash", held)
	one := func(events ...string) []string { return []string{logOf(events...)} }
	checkFindings(t, []findingCase{
		{"appeal", one(use("A", "bash", judged("deny", "high_risk")), confirm("A", "allow")), "error not-held", "no appeal"},
		{"needless confirmation", one(use("A", "bash", allowed), confirm("A", "deny"), result("A")), "error not-held", "was allowed"},
		{"call without a verdict", one(use("A", "bash", ""), confirm("A", "allow")), "", ""},
		{"second answer", one(asked, confirm("A", "deny"), confirm("A", "allow"), result("A")), "warning already-answered", ""},
		{"held, and ran", one(asked, idle("A"), result("A")), "error ran-unconfirmed", "no confirmation"},
		{"turned down, and ran", one(asked, confirm("A", "deny"), result("A")), "error ran-unconfirmed", "denied by the client"},
		{"denied, and ran", one(use("A", "bash", refused), result("A")), "error ran-unconfirmed", "denied by the server"},
		{"denied, and the application ran it", one(custom("A", refused), failure("A"), customResult("A")), "error ran-unconfirmed", "ignores"},
		{"worker too early", one(asked, workerResult("A")), "error ran-unconfirmed", "400"},
		{"worker ahead of the answer", one(asked, workerResult("A"), confirm("A", "allow")), "error ran-unconfirmed", "400"},
		{"an error proves no run", one(asked, failure("A")), "", ""},
		{"a page may be missing", []string{logOf(asked), logFrom(9, result("A"))}, "", ""},
		{"a turn starts with no event of the client", one(endTurn, asked, idle("A"), result("A")), "", ""},
		{"a list of calls and results alone", []string{page(lines(logOf(asked, result("A"), use("B", "read", allowed))), "null")}, "", ""},
		{"a whole list", []string{page(lines(logOf(message, endTurn, message, asked, idle("A"), running, result("A"), use("B", "read", allowed))), "null")}, "error ran-unconfirmed", ""},
		{"a message of another session", []string{
			logOf(asked, idle("A"), `"type":"session.usage"`, `"type":"session.usage"`, confirm("A", "allow"), running),
			logFrom(2, `"id":"other_1",`+message, `"id":"other_2",`+idle("Z")),
		}, "", ""},
		{"pages overlap", []string{logOf(asked, idle("A")), logFrom(1, idle("A"), result("A"))}, "error ran-unconfirmed", ""},
		{"a broken line may be the answer", []string{logOf(asked) + "{\"type\":\"user.tool_conf\n" + logFrom(2, result("A"))}, "", ""},
		{"message", one(asked, idle("A"), message), "error message-while-waiting", "waits on `bash`"},
		{"message between the answers", one(custom("A", held), idle("A"), confirm("A", "allow"), message), "error message-while-waiting", ""},
		{"message without an idle", one(asked, message), "hint message-while-waiting", "async_tools"},
		{"message before the idle", one(asked, message, idle("A")), "", ""},
		{"message after an interrupt", one(asked, idle("A"), interrupt, message), "", ""},
		{"message that was taken", one(asked, idle("A"), running, message), "", ""},
		{"message with async tools", []string{logOf(asked, idle("A"), message), sessionWith(`"async_tools":{"type":"enabled"}`)}, "", ""},
		{"message while a subagent waits", one(child, use("A", "bash", held+inChild), message), "", ""},
	})
}

func TestFindingsInARequest(t *testing.T) {
	const id = "sevt_01Xk7Qm2"
	log := logOf(message, use("R", "read", allowed), result("R"), use("D", "edit", refused), use("E", "write", held), confirm("E", "allow"),
		use(id, "bash", held), custom("C", allowed), idle(id, "C"))
	send := func(events ...string) []string { return []string{log, request(events...)} }
	yes := confirm(id, "allow")
	checkFindings(t, []findingCase{
		{"whole", send(yes, customResult("C"), message, system), "", ""},
		{"partial", send(yes), "hint left-waiting", "`refund`"},
		{"misspelt id", send(confirm("sevt_01Xk7Qm", "allow")), "error unknown-call", "Did you mean `" + id},
		{"id past the log's end", []string{logOf(message, running), request(yes)}, "warning unknown-call", "the log lacks"},
		{"the model's id", send(confirm("toolu_01", "allow")), "", ""},
		{"answered in the log", send(confirm("E", "deny")), "warning already-answered", ""},
		{"answered twice", send(yes, yes), "warning already-answered", ""},
		{"appeal", send(confirm("D", "allow")), "error not-held", "no appeal"},
		{"confirmation of a custom tool", send(confirm("C", "allow")), "error not-held", "`user.custom_tool_result`"},
		{"wrong kind of result", send(workerResult("C")), "error wrong-answer", "needs a `user.custom_tool_result`"},
		{"result before the confirmation", send(workerResult(id)), "error wrong-answer", "is held"},
		{"result after it", send(yes, workerResult(id), customResult("C")), "", ""},
		{"message", send(another), "error message-while-waiting", "`bash` and `refund`"},
		{"the message that began the turn", send(message), "", ""},
		{"message after an interrupt", send(interrupt, another), "", ""},
		{"system message alone", []string{request(system)}, "error misplaced-system-message", ""},
		{"system message not last", []string{request(message, system, message)}, "error misplaced-system-message", ""},
		{"system message after a confirmation", send(customResult("C"), yes, system), "error misplaced-system-message", ""},
		{"archived", append(send(yes), sessionWith(`"archived_at":"2026-12-01T00:00:00Z"`)), "error archived", ""},
		{"not archived, as Go writes it", []string{request(message), sessionWith(`"archived_at":"0001-01-01T00:00:00Z"`)}, "", ""},
		{"terminated", []string{logOf(use(id, "bash", held), terminated), request(yes)}, "warning ended", ""},
	})
}

func agentWith(name, config string) string {
	return fmt.Sprintf(`{"name":%q,"model":"m","tools":[{"type":"agent_toolset_20260401","configs":[%s]}]}`, name, config)
}

const bashAsks = `{"name":"bash","permission_policy":{"type":"always_ask"}}`

func TestCallsAgainstThePolicy(t *testing.T) {
	asks, auto := agentWith("lead", bashAsks), agentWith("lead", `{"name":"bash","permission_policy":{"type":"auto"}}`)
	lead := strings.Replace(agentWith("lead", ""), "{", `{"multiagent":{"type":"coordinator","agents":["agent_2"]},`, 1)
	update := `"type":"session.updated","agent":` + agentWith("lead", "")
	fetch := `"id":"A","type":"agent.tool_use","name":"web_fetch","input":{"url":"https://other.example"}` + allowed
	for _, c := range []struct {
		name  string
		texts []string
		// want has each row's simulated verdict, with a "!" if it disagrees.
		want string
	}{
		{"fixed", []string{asks, logOf(use("A", "bash", held), use("B", "bash", allowed), use("C", "bash", refused), use("D", "bash", ""))}, "ask ask! ask! ask"},
		{"auto", []string{auto, logOf(use("A", "bash", judged("deny", "high_risk")), use("B", "bash", judged("allow", "")), use("C", "bash", held))}, "depends depends depends!"},
		{"same verdict, other policy", []string{asks, logOf(use("A", "bash", judged("ask", "indeterminate")))}, "ask!"},
		{"new policy", []string{asks, logOf(use("A", "bash", `,"evaluated_permission":"allow","evaluation":{"type":"novel"}`))}, "ask"},
		{"disabled", []string{agentWith("lead", `{"name":"bash","enabled":false}`), logOf(use("A", "bash", refused), use("B", "bash", allowed), custom("C", allowed))}, "deny deny! deny!"},
		{"part of an agent", []string{`{"type":"agent_toolset_20260401"}`, logOf(custom("C", allowed))}, "depends"},
		{"blocked domain", []string{agentWith("lead", `{"name":"web_fetch","allowed_domains":["example.com"]}`), logOf(fetch, failure("A"))}, "deny"},
		{"blocked domain, yet fetched", []string{agentWith("lead", `{"name":"web_fetch","allowed_domains":["example.com"]}`), logOf(fetch, result("A"))}, "deny!"},
		{"updated", []string{asks, fixture(t, "updated")}, "ask allow"},
		{"only the update", []string{fixture(t, "updated")}, "- allow"},
		{"updated mid-turn", []string{asks, logOf(use("A", "bash", held), idle("A"), update, confirm("A", "allow"), use("B", "bash", held), endTurn, message, use("C", "bash", held))}, "ask ask allow!"},
		{"member", []string{lead, agentWith("helper", bashAsks), logOf(child, use("A", "bash", allowed), use("B", "bash", held+inChild))}, "allow ask"},
		{"member first", []string{agentWith("helper", bashAsks), lead, logOf(child, use("A", "bash", allowed), use("B", "bash", held+inChild))}, "allow ask"},
		{"unknown member", []string{lead, logOf(child, use("B", "bash", held+inChild))}, "-"},
	} {
		log := analyze(c.texts...).Timeline()
		var got []string
		for _, row := range log.Rows {
			verdict := string(row.Simulated)
			if detail := log.Detail(row).Simulated; (verdict == "") != (detail == nil) || detail != nil && detail.Verdict != row.Simulated {
				t.Errorf("%s: the row and its detail differ", c.name)
			}
			if verdict == "" {
				verdict = "-"
			} else if row.Disagrees {
				verdict += "!"
			}
			got = append(got, verdict)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
	refunds := `{"name":"a","model":"m","tools":[{"type":"custom","name":"refund","description":"d","input_schema":{"type":"object","required":["order"]}}]}`
	checkFindings(t, []findingCase{
		{"once for a tool", []string{asks, logOf(use("A", "bash", allowed), use("B", "bash", allowed))}, "warning policy-disagrees", "created with, so the agent was probably edited since, or the session overrides it. The same goes for 1 later call."},
		{"input", []string{refunds, logOf(custom("A", ""), custom("B", ""))}, "warning input-misfit", "`order`"},
	})
}
