package managed

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/misspelt"
	"github.com/permlens/permlens/core/internal/platforms/managed/agent"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

// check detects a text's kind and validates it.
func check(name, text string) (doc.Kind, []finding.Finding) {
	f := doc.Read(doc.Document{Name: name, Text: text})
	for _, kind := range about.Kinds {
		if kind.ID == detect(f) {
			return kind.ID, kind.Validate(f, "")
		}
	}
	return "", nil
}

// A row is a text and its one finding, as "severity code marked-text", or "" for none.
type row struct{ text, want, says string }

func checkRows(t *testing.T, want doc.Kind, rows []row) {
	t.Helper()
	for _, r := range rows {
		kind, found := check("pasted", r.text)
		var got []string
		for _, f := range found {
			t.Log(f.Severity, f.Message)
			got = append(got, fmt.Sprint(f.Severity, " ", f.Code, " ", r.text[f.Start:f.End]))
		}
		if kind != want || strings.Join(got, "; ") != r.want || r.says != "" && !strings.Contains(found[0].Message, r.says) {
			t.Errorf("%s\n got %s: %s\nwant %s: %s, saying %q", r.text, kind, strings.Join(got, "; "), want, r.want, r.says)
		} else if len(found) > 0 && found[0].Fix != nil {
			fixed := found[0].Fix.Apply(r.text)
			if kind, left := check("pasted", fixed); kind != want || slices.ContainsFunc(left, isFault) {
				t.Errorf("the fix gives %s, with %v", fixed, left)
			}
		}
	}
}

func isFault(f finding.Finding) bool { return f.Severity != finding.Hint }

func callWith(fields string) string {
	return `{"type":"agent.tool_use","id":"sevt_1","name":"bash","input":{"command":"ls"},` + fields + `}`
}

func autoCall(outer, nested string) string {
	return callWith(`"evaluated_permission":"` + outer + `","evaluation":{"type":"auto","evaluated_permission":` + nested + `}`)
}

func TestEvaluationInAnEvent(t *testing.T) {
	checkRows(t, doc.KindEvents, []row{
		{text: callWith(`"evaluated_permission":"deny"`)},
		{text: callWith(`"evaluated_permission":null,"evaluation":null,"processed_at":"2026-04-13 18:30:29.173545+00:00"`)},
		{text: callWith(`"evaluated_permission":"","result":"","evaluation":{"type":"","evaluated_permission":{"type":"","reason_code":""}}`)},
		{text: callWith(`"evaluated_permission":"ask","evaluation":{"type":"always_ask","evaluated_permission":{"type":"","reason_code":""}}`)},
		{text: autoCall("allow", `{"type":"allow","reason_code":null}`)},
		{text: autoCall("ask", `{"type":"ask","reason_code":"indeterminate"}`)},
		{text: autoCall("deny", `{"type":"deny","reason_code":"indeterminate","score":1}`)},
		{callWith(`"evaluation":{"type":"auto"}`), `error evaluation/missing-verdict "auto"`, ""},
		{callWith(`"evaluation":{}`), `error schema/required "evaluation"`, ""},
		{callWith(`"evaluation":"auto"`), `error schema/type "auto"`, ""},
		{callWith(`"evaluated_permission":{"type":"allow"}`), `error schema/type "evaluated_permission"`, ""},
		{callWith(`"evaluated_permission":"deny","evaluation":{"type":"always_allow"}`), `error evaluation/disagreement "deny"`, ""},
		{callWith(`"evaluation":{"type":"always_ask","evaluated_permission":{"type":"deny"}}`), `warning evaluation/needless-verdict "evaluated_permission"`, ""},
		{callWith(`"evaluation":{"type":"auto","evaluated_permision":{"type":"allow"}}`), `error managed/misspelt-key "evaluated_permision"`, ""},
		{callWith(`"evaluation":{"type":"by_rule","evaluated_permission":"x"}`), `hint managed/unknown-value "by_rule"`, ""},
		{callWith(`"evaluation":{"type":"alway_ask"}`), `warning managed/misspelt-value "alway_ask"`, ""},
		{callWith(`"evalution":{"type":"always_ask"}`), `warning managed/misspelt-key "evalution"`, ""},
		{autoCall("allow", `{"type":"deny","reason_code":"high_risk"}`), `error evaluation/disagreement "allow"`, ""},
		{autoCall("deny", `"deny"`), `error evaluation/flat-verdict "deny"`, ""},
		{autoCall("deny", `null`), `error evaluation/missing-verdict "auto"`, ""},
		{autoCall("deny", `{"type":"deny"}`), `error evaluation/missing-reason "evaluated_permission"`, ""},
		{autoCall("deny", `{"type":"deny","reason":"high_risk"}`), `error managed/misspelt-key "reason"`, ""},
		{autoCall("deny", `{"type":"deny","reason_code":"over_quota"}`), `hint managed/unknown-value "over_quota"`, ""},
		{autoCall("deny", `{"type":"deny","reason_code":"high-risk"}`), `warning managed/misspelt-value "high-risk"`, ""},
		{autoCall("deny", `{"type":"denny","reason_code":"high_risk"}`), `warning managed/misspelt-value "denny"`, ""},
		{autoCall("defer", `{"type":"defer"}`), `hint managed/unknown-value "defer"`, ""},
		{autoCall("ask", `{"type":"defer"}`), `hint managed/unknown-value "defer"`, ""},
	})
}

func TestDisagreementPointsAtBothPlaces(t *testing.T) {
	text := autoCall("allow", `{"type":"ask","reason_code":"indeterminate"}`)
	if _, found := check("e", text); len(found[0].Related) != 1 || found[0].Related[0].Start != strings.Index(text, `"ask"`) {
		t.Errorf("got %v", found)
	}
}

func TestEvaluationAlone(t *testing.T) {
	checkRows(t, doc.KindEvaluation, []row{
		{text: `{"type":"auto","evaluated_permission":{"type":"allow"}}`},
		{text: `{"evaluation":{"type":"always_ask"}}`},
		{`{"type":"auto"}`, `error evaluation/missing-verdict "auto"`, "`permission_policy` instead, it is complete"},
		{`{"type":"always_ask"}`, `hint evaluation/or-policy "always_ask"`, "permission_policy"},
		{`{"type":"always_deny"}`, `hint evaluation/or-policy "always_deny"`, "refuses"},
		{`{"type":"deny","reason_code":"high_risk"}`, `hint evaluation/inner-part {`, ""},
		{`{"evaluation":{"type":"auto"}}`, `error evaluation/missing-verdict "auto"`, ""},
		{`{"evaluated_permission":{"type":"allow"}}`, `error schema/required {`, ""},
		{`{"evaluated_permission":"ask","evaluation":{"type":"always_allow"}}`, `error evaluation/disagreement "ask"`, ""},
		{`{"type":"auto","evaluated_permission":{"type":"ask"},"reason_code":"indeterminate"}`, `error evaluation/missing-reason "evaluated_permission"`, ""},
	})
}

func TestEvents(t *testing.T) {
	confirm := func(fields string) string {
		return `{"events":[{"type":"user.tool_confirmation","tool_use_id":"sevt_1",` + fields + `}]}`
	}
	checkRows(t, doc.KindEvents, []row{
		{text: confirm(`"result":"deny","deny_message":"No."`)},
		{text: confirm(`"result":"allow","deny_message":null`)},
		{text: confirm(`"result":"allow","deny_message":""`)},
		{text: "event: ping\ndata: {\"type\":\"ping\"}\n\nevent: message\ndata: {\"type\":\"event_delta\",\"event_id\":\"sevt_1\"}\n\nevent: error\ndata: {\"type\":\"error\",\"error\":{}}\n\n"},
		{text: `{"data":[{"type":"session.status_idle","id":"sevt_2","stop_reason":{"type":"end_turn","event_ids":null}}],"next_page":null}`},
		{confirm(`"result":"allow","deny_message":"No."`), `error events/deny-message-with-allow "deny_message"`, ""},
		{confirm(`"result":"deny","message":"No."`), `warning managed/misspelt-key "message"`, "`deny_message`"},
		{confirm(`"result":"ask"`), `error schema/enum "ask"`, ""},
		{confirm(`"id":"sevt_2","result":"defer"`), `hint managed/unknown-value "defer"`, ""},
		{confirm(`"decision":"allow"`), `error managed/misspelt-key "decision"`, ""},
		{`{"events":{"type":"user.interrupt"}}`, `error schema/type "events"`, ""},
		{`{"type":"tool_confirmation","tool_use_id":"sevt_1","result":"allow"}`, `error events/missing-prefix "tool_confirmation"`, "400"},
		{`{"type":"user.tool_confirmation","tool_use_id":"toolu_1","result":"allow"}`, `warning events/wrong-id "toolu_1"`, ""},
		{`{"type":"user.custom_tool_result","tool_use_id":"sevt_1"}`, `error managed/misspelt-key "tool_use_id"`, ""},
		{`{"type":"user.message","content":"Hello"}`, `error schema/type "Hello"`, ""},
		{`{"type":"tool_result","id":"sevt_2","tool_use_id":"sevt_1"}`, `warning events/misspelt-type "tool_result"`, "agent.tool_result"},
		{`{"type":"status_idle","stop_reason":{"type":"end_turn"}}`, `warning events/misspelt-type "status_idle"`, ""},
		{`{"type":"agent.tool_ues","name":"bash","input":{}}`, `warning events/misspelt-type "agent.tool_ues"`, ""},
		{`{"type":"agent.mcp_tool_use","name":"find","input":{}}`, `error schema/required {`, "mcp_server_name"},
		{`{"type":"session.status_idle","stop_reason":{"type":"requires_action"}}`, `error schema/required "stop_reason"`, "event_ids"},
		{`{"type":"session.status_idle","stop_reason":{"type":"paused"}}`, `hint managed/unknown-value "paused"`, ""},
		{strings.Repeat(`{"type":"agent.dreaming","id":"sevt_1"}`+"\n", 3), `hint events/unknown-type "agent.dreaming"`, "2 other places"},
	})
}

func TestAnErrorSurvivesAFloodOfWarnings(t *testing.T) {
	_, found := check("log", strings.Repeat(`{"type":"agent.thinkng"}`+"\n", 3000)+callWith(`"evaluation":{"type":"auto"}`))
	if len(found) != doc.MaxFindings || !finding.HasError(found) {
		t.Errorf("got %d findings, error among them: %v", len(found), finding.HasError(found))
	}
}

func TestAgents(t *testing.T) {
	toolset := func(fields string) string { return `{"type":"agent_toolset_20260401",` + fields + `}` }
	entry := func(fields string) string { return toolset(`"configs":[{` + fields + `}]`) }
	policy := func(value string) string { return entry(`"name":"bash","permission_policy":` + value) }
	body := func(fields string) string { return `{"name":"A","model":"claude-opus-5",` + fields + `}` }
	resolved := func(tool string) string { return `{"type":"agent","id":"agent_1","tools":[` + tool + `]}` }
	checkRows(t, doc.KindAgent, []row{
		{text: body(`"tools":[` + policy(`{"type":"auto"}`) + `]`)},
		{text: body(`"tools":[{"type":"custom","name":"a","description":"","input_schema":{"type":"object","title":"T"}}]`)},
		{text: entry(`"name":"web_fetch","enabled":null,"allowed_domains":null,"blocked_domains":null,"url_sources":{"user_input":"none"}`)},
		{text: resolved(toolset(`"name":"","budget":1,"configs":[{"name":"bash","max_content_tokens":0,"permission_policy":{"type":""}}]`))},
		{policy(`{"type":"always_deny"}`), `error agent/no-deny-policy "always_deny"`, "`enabled` to `false`"},
		{policy(`"deny"`), `error agent/no-deny-policy "deny"`, ""},
		{policy(`{"type":"ask"}`), `error agent/unknown-value "ask"`, "`always_ask`?"},
		{policy(`"always_ask"`), `error agent/flat-policy "always_ask"`, ""},
		{policy(`{"type":"${POLICY}"}`), `hint agent/needs-resolving "${POLICY}"`, ""},
		{policy(`{"type":"auto","pattern":"rm *"}`), `warning agent/unknown-key "pattern"`, ""},
		{entry(`"name":"WebFetch"`), `error agent/unknown-value "WebFetch"`, "`web_fetch`?"},
		{entry(`"name":"bash","enabled":"false"`), `error schema/type "false"`, ""},
		{entry(`"name":"bash","enable":false`), `warning managed/misspelt-key "enable"`, ""},
		{entry(`"name":"bash","type":"read"`), `error agent/type-differs "read"`, ""},
		{entry(`"name":"bash","allowed_domains":["a.example"]`), `warning agent/misplaced-key "allowed_domains"`, ""},
		{entry(`"name":"web_fetch","allowed_domains":[]`), `error schema/length "allowed_domains"`, ""},
		{entry(`"name":"web_fetch","allowed_domains":["a.example"],"blocked_domains":["b.example"]`), `error agent/both-domain-lists "blocked_domains"`, ""},
		{entry(`"name":"web_fetch","url_sources":{"user_input":"none","client_tool_results":{"type":"none"},"server_tool_results":"none"}`), `error agent/no-url-source "url_sources"`, ""},
		{toolset(`"permission_policy":{"type":"always_ask"}`), `warning agent/misplaced-key "permission_policy"`, "default_config"},
		{`[{"type":"agent_toolset"}]`, `error agent/unknown-value "agent_toolset"`, ""},
		{`{"tools":[{"type":"mcp_toolset","server_name":"a"}]}`, `error managed/misspelt-key "server_name"`, ""},
		{`{"tools":[{"type":"mcp_toolset","mcp_server_name":"a"},"bash"]}`, `error agent/tool-by-name "bash"`, ""},
		{`{"tools":[{"type":"custom","name":"a b","description":"d","input_schema":{}}]}`, `error schema/pattern "a b"`, "letters"},
		{`{"name":"A","tools":[` + toolset(`"configs":[]`) + `]}`, `hint agent/incomplete "name"`, ""},
		{resolved(entry(`"name":"browser"`)), `hint managed/unknown-value "browser"`, ""},
		{resolved(policy(`{"type":"always_deny"}`)), `hint managed/unknown-value "always_deny"`, ""},
		{resolved(`{"type":"agent_toolset_20270101"}`), `hint managed/unknown-value "agent_toolset_20270101"`, ""},
		{body(`"tools":["./tools/*.yaml"]`), `hint agent/needs-resolving "./tools/*.yaml"`, ""},
		{body(`"system":{"file":"a.md"}`), `hint agent/needs-resolving "system"`, ""},
		{body(`"system":["Be brief."]`), `error schema/type "system"`, ""},
		{body(`"skills":[{"path":"../a"}]`), `hint agent/needs-resolving {"path":"../a"}`, ""},
		{body(`"mcp_servers":[{"type":"url","name":"a","url":"${URL}"}]`), `hint agent/needs-resolving "${URL}"`, ""},
		{body(`"mcp_servers":[{"type":"url","name":"a"}]`), `error schema/required {`, ""},
		{body(`"owners":["a"]`), `hint agent/unknown-key "owners"`, ""},
		{"---\nname: A\nmodel: claude-opus-5\ntools:\n  - type: agent_toolset_20260401\n    configs:\n      - name: bsah\n---\nBe brief.\n", `error agent/unknown-value bsah`, ""},
	})
}

func TestDefinitions(t *testing.T) {
	const tools = `"tools":[{"type":"agent_toolset_20260401"}]`
	for text, want := range map[string]string{
		`{"name":"A",` + tools + `}`: "body A 1",
		`{"_note":{"a":1},"a":{` + tools + `},"b":{"name":"B",` + tools + `}}`:                             "body a 1; body B 1",
		`[{"type":"mcp_toolset"},{"type":"mcp_toolset"}]`:                                                  "tools  2",
		`{"type":"mcp_toolset"}`:                                                                           "tool  1",
		`{"data":[{"type":"agent","id":"agent_1"}],"next_page":null}`:                                      "agent agent_1 0",
		`{"agent":{"type":"agent_with_overrides","id":"agent_1",` + tools + `}}`:                           "overrides agent_1 1",
		`{"agent":"agent_1","environment_id":"env_1"}`:                                                     "",
		`{"agent":{` + tools + `}}`:                                                                        "session update  1",
		`{"type":"session_thread","agent":{"name":"T",` + tools + `}}`:                                     "thread T 1",
		`{"type":"session.updated","agent":{"name":"U"}} {"type":"agent.message"}`:                         "session U 0",
		`{"type":"session","agent":{"id":"agent_1","multiagent":{"agents":[{"name":"M",` + tools + `}]}}}`: "session agent_1 0; member M 1",
	} {
		var got []string
		for _, d := range agent.Definitions(doc.Read(doc.Document{Text: text})) {
			got = append(got, fmt.Sprintf("%s %s %d", d.Form, d.Name, len(slices.Collect(d.Tools()))))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestDetection(t *testing.T) {
	for text, want := range map[string]doc.Kind{
		`{"type":"agent.tool_use","name":"ba`:                                                doc.KindEvents,
		`{"events":[{"type":"user.interrupt"},{"type":"us`:                                   doc.KindEvents,
		`{"name":"A","tools":[{"type":"agent_toolset_20260401" "configs":[]}]}`:              doc.KindAgent,
		`{"type":"auto","evaluated_permission":{"type":`:                                     doc.KindEvaluation,
		`{"name":"app","version":"1.0.0","type":"module"}`:                                   "",
		`{"type":"object","properties":{"tools":{"type":"array"}}}`:                          "",
		`{"type":"event","id":"whe_1","data":{"type":"session.status_idled","id":"sesn_1"}}`: "",
		`{"type":"tool_use","id":"toolu_1","name":"Bash","input":{}}`:                        "",
		`{"model":"claude-opus-5","messages":[],"tools":[{"type":"mcp_toolset"}]}`:           "",
		`{"type":"auto","width":3}`:                                                          "",
		"---\nname: a\nmodel: claude-opus-5\ntools: Read, Grep\n---\nHi\n":                   "",
	} {
		if got, _ := check("pasted", text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestTablesAgreeWithTheSchemas(t *testing.T) {
	listed := func(ref string, path ...string) (values []string) {
		for value := range misspelt.Definition(nil, ref).Get(path...).Items() {
			values = append(values, value.Str())
		}
		return values
	}
	for _, pair := range [][2][]string{
		{slices.Concat(eventTypeNames, streamFrames), shapeOf(eventDefinitions + "event").members["type"].values},
		{agent.BuiltinTools, listed(agentDefinitions+"builtinConfig", "properties", "name", "enum")},
		{agent.ToolTypes, listed(agentDefinitions+"toolType", "properties", "type", "enum")},
		{agent.PolicyTypes, listed(agentDefinitions+"policy", "properties", "type", "enum")},
	} {
		if !slices.Equal(slices.Sorted(slices.Values(pair[0])), slices.Sorted(slices.Values(pair[1]))) {
			t.Errorf("Go has %v, and the schema %v", pair[0], pair[1])
		}
	}
	for name, known := range eventTypes {
		if known.shape != "" && shapeOf(eventDefinitions + known.shape).members["id"] == nil {
			t.Errorf("the shape of %s lacks the common fields", name)
		}
	}
}

func TestPublishedFiles(t *testing.T) {
	faults := map[string]string{
		"confirmations-wrong.jsonl": "error events/missing-prefix; error events/missing-prefix; warning managed/misspelt-key",
		"idle-wrong-type.json":      "warning events/misspelt-type",
	}
	for _, pattern := range []string{"managed-agents/real/[a-z]*", "articles/agent.json", "articles/confirmations.json", "articles/tool-use-denied.json"} {
		for _, path := range sharedtest.Glob(t, pattern) {
			name := filepath.Base(path)
			kind, found := check(name, sharedtest.Text(t, path))
			var got []string
			for _, f := range found {
				if t.Logf("%s:%d %s %s", name, f.Line, f.Severity, f.Message); isFault(f) {
					got = append(got, string(f.Severity)+" "+f.Code)
				}
			}
			if kind == "" || strings.Join(got, "; ") != faults[name] {
				t.Errorf("%s is %q, with %q", name, kind, got)
			}
		}
	}
}

func BenchmarkValidate100000Events(b *testing.B) {
	turn := autoCall("deny", `{"type":"deny","reason_code":"high_risk"}`) + "\n" +
		`{"type":"agent.tool_result","id":"sevt_2","tool_use_id":"sevt_1","content":[{"type":"text","text":"Denied."}]}` + "\n" +
		`{"type":"agent.message","id":"sevt_3","content":[{"type":"text","text":"I cannot."}]}` + "\n" +
		`{"type":"session.status_idle","id":"sevt_4","stop_reason":{"type":"end_turn"}}` + "\n"
	f := doc.Read(doc.Document{Text: strings.Repeat(turn, 25_000)})
	for b.Loop() {
		if found := validateEvents(f, ""); len(found) > 0 {
			b.Fatal(found[0])
		}
	}
}

// A user can give any text any kind.
func FuzzValidate(f *testing.F) {
	for _, seed := range []string{"", `{"type":5}`, `[1,null,"a"]`, `{"tools":[5,{}],"skills":{},"model":[]}`, "type:\nevaluation:\n  typ: auto\n", "---\nname: a\n---\n", autoCall("ask", `{"type":"ask"}`)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := doc.Read(doc.Document{Text: text})
		detect(file)
		for _, kind := range about.Kinds {
			if kind.Validate == nil {
				continue
			}
			for _, found := range kind.Validate(file, "") {
				if found.Code == "" || found.Line == 0 || found.End > len(text) {
					t.Errorf("as %s: %+v", kind.ID, found)
				}
			}
		}
	})
}
