package agent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/policy"
)

func read(name, text string, lists ...string) *Policy {
	var toolLists []ToolList
	for _, text := range lists {
		list, _ := ReadToolList(doc.Read(doc.Document{Name: "tools.json", Text: text}))
		toolLists = append(toolLists, list)
	}
	return NewPolicy(Definitions(doc.Read(doc.Document{Name: name, Text: text}))[0], toolLists)
}

func body(tools ...string) string {
	servers := ""
	if strings.Contains(strings.Join(tools, ""), "mcp_toolset") {
		servers = `"mcp_servers":[{"type":"url","name":"crm","url":"https://crm.example/mcp"}],`
	}
	return `{"name":"a","model":"claude-x",` + servers + `"tools":[` + strings.Join(tools, ",") + `]}`
}

func builtin(fields string) string { return `{"type":"agent_toolset_20260401"` + fields + `}` }

func crm(fields string) string { return `{"type":"mcp_toolset","mcp_server_name":"crm"` + fields + `}` }

func fetch(fields string) string {
	return builtin(`,"default_config":{` + ask + `},"configs":[{"name":"web_fetch",` + fields + `}]`)
}

const (
	ask     = `"permission_policy":{"type":"always_ask"}`
	allow   = `"permission_policy":{"type":"always_allow"}`
	auto    = `"permission_policy":{"type":"auto"}`
	refund  = `{"type":"custom","name":"refund","description":"d","input_schema":{"type":"object","required":["cents"],"properties":{"cents":{"type":"integer"}}}}`
	crmList = `{"tools":[{"name":"find","inputSchema":{"type":"object"}},{"name":"delete_contact","inputSchema":{"type":"object","required":["id"]}}]}`
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		agent, typed string
		want         policy.Verdict
		decidedAt    string
	}{
		{body(builtin("")), "rm -rf build", policy.Allow, `"agent_toolset_20260401"`},
		{body(builtin(`,"default_config":{` + ask + `}`)), "read /etc/hosts", policy.Ask, `{"type":"always_ask"}`},
		{body(builtin(`,"default_config":{` + ask + `},"configs":[{"name":"bash","permission_policy":null}]`)), "ls", policy.Ask, `{"type":"always_ask"}`},
		{body(builtin(`,"default_config":{` + ask + `},"configs":[{"name":"bash",` + auto + `}]`)), "Bash(ls)", policy.Depends, `{"type":"auto"}`},
		{body(builtin(`,"default_config":{"enabled":false},"configs":[{"name":"bash",` + allow + `}]`)), "bash", policy.Deny, `false`},
		{body(builtin(`,"default_config":{"enabled":false},"configs":[{"name":"bash","enabled":true}]`)), "bash", policy.Allow, `"agent_toolset_20260401"`},
		{body(crm("")), "find_contact", policy.Ask, `"mcp_toolset"`},
		{body(crm(`,"configs":[{"name":"find",` + allow + `}]`)), `{"type":"agent.mcp_tool_use","mcp_server_name":"crm","name":"find"}`, policy.Allow, `{"type":"always_allow"}`},
		{body(crm(`,"configs":[{"name":"mcp__crm__find",` + allow + `}]`)), "crm.find", policy.Ask, `"mcp_toolset"`},
		{body(crm(`,"configs":[{"name":"find",` + allow + `},{"name":"find",` + ask + `}]`)), "find", policy.Depends, `"find"`},
		{body(refund), `refund {"cents":1}`, policy.Allow, `"refund"`},
		{body(refund), "ls", policy.Deny, "[" + refund + "]"},
		{crm(""), "ls", policy.Depends, crm("")},
		{body(`"./tools/*.json"`, refund), "ls", policy.Depends, `"./tools/*.json"`},
		{body(fetch(`"allowed_domains":["Docs.example/"]`)), "https://a.docs.example/x", policy.Ask, `{"type":"always_ask"}`},
		{body(fetch(`"allowed_domains":["docs.example"]`)), "https://evildocs.example/", policy.Deny, `["docs.example"]`},
		{body(fetch(`"blocked_domains":["docs.example"]`)), "web_fetch https://docs.example./", policy.Deny, `"docs.example"`},
		{body(fetch(`"allowed_domains":["*.docs.example"]`)), "https://a.docs.example/", policy.Ask, `{"type":"always_ask"}`},
	} {
		p := read("agent.json", c.agent)
		call, err := p.ReadCall(c.typed)
		got := p.Evaluate(call)
		if at := got.Reasons[0].Place; err != nil || got.Verdict != c.want || c.agent[at.Start:at.End] != c.decidedAt || (got.Dependence != nil) != (c.want == policy.Depends) {
			t.Errorf("%s under %s: got %s at %s (%v), want %s at %s", c.typed, c.agent, got.Verdict, c.agent[at.Start:at.End], err, c.want, c.decidedAt)
		}
	}
}

func TestABareNameBesideTwoServersIsNotGuessed(t *testing.T) {
	p := read("agent.json", body(crm(""), `{"type":"mcp_toolset","mcp_server_name":"git"}`))
	if call, err := p.ReadCall("create_issue"); err == nil || !strings.Contains(err.Error(), "`mcp__git__create_issue`") {
		t.Errorf("got %v, %v", call, err)
	}
}

func TestFitIsApartFromPermission(t *testing.T) {
	p := read("agent.json", body(refund, crm(`,"default_config":{"enabled":false}`)), crmList)
	for typed, want := range map[string]string{
		`refund {"cents":"1"}`: "allow false", `refund {"cents":1}`: "allow true", `delete_contact {"id":1}`: "deny true", `delete_contact {}`: "deny false",
	} {
		call, _ := p.ReadCall(typed)
		if got := p.Evaluate(call); fmt.Sprint(got.Verdict, " ", got.Fit.Fits) != want {
			t.Errorf("%s: got %s, %v; want %s", typed, got.Verdict, got.Fit, want)
		}
	}
}

func lint(text string, lists ...string) (found []finding.Finding, brief string) {
	var briefs []string
	read("agent.json", text, lists...).Lint(func(f finding.Finding) {
		found, briefs = append(found, f), append(briefs, fmt.Sprint(f.Severity, " ", f.Code, " ", text[f.Start:f.End]))
	})
	return found, strings.Join(briefs, "; ")
}

func TestLint(t *testing.T) {
	asking, team := `,"default_config":{`+ask+`}`, `{"name":"a","model":"claude-x","multiagent":%s}`
	for text, want := range map[string]string{
		body(builtin(asking), crm(asking), refund):                             "",
		body(builtin(asking), builtin(asking)):                                 `error agent/repeated-toolset "agent_toolset_20260401"`,
		body(crm(asking), crm(asking)):                                         `error agent/repeated-toolset "crm"`,
		body(refund, refund):                                                   `error agent/repeated-name "refund"`,
		body(builtin(asking + `,"configs":[{"name":"read"},{"name":"read"}]`)): `error agent/repeated-entry "read"`,
		body(crm(asking + `,"configs":[{"name":"find"},{"name":"find"}]`)):     `warning agent/repeated-entry "find"`,
		strings.Replace(body(crm(asking)), `_name":"crm"`, `_name":"CRM"`, 1):  `error agent/undeclared-server "CRM"`,
		strings.Replace(body(crm(asking)), crm(asking), "", 1):                 `error agent/unused-server "crm"`,
		`{"tools":[` + crm(asking) + `]}`:                                      "",
		body(fetch(`"allowed_domains":["https://docs.example/"]`)):             `error agent/bad-domain "https://docs.example/"`,
		body(fetch(`"allowed_domains":["*.docs.example"]`)):                    `error agent/bad-domain "*.docs.example"`,
		body(fetch(`"blocked_domains":["10.0.0.1"]`)):                          `error agent/bad-domain "10.0.0.1"`,
		body(fetch(`"blocked_domains":["co.uk"]`)):                             `error agent/bad-domain "co.uk"`,
		body(fetch(`"blocked_domains":["a.example/x"]`)):                       `error agent/bad-domain "a.example/x"`,
		body(fetch(`"blocked_domains":["a.example","A.example/"]`)):            `error agent/bad-domain "A.example/"`,
		body(fetch(`"blocked_domains":["${HOST}"]`)):                           "",
		body(fetch(`"enabled":false`), `{"type":"memory_toolset_20261030"}`):   `error agent/bedrock "web_fetch"`,
		body(crm(asking + `,"configs":[{"name":"mcp__crm__find"}]`)):           `warning agent/prefixed-name "mcp__crm__find"`,
		body(crm(asking + `,"configs":[{"name":"x\u200b"}]`)):                  `warning agent/hidden-character "x\u200b"`,
		body(crm(asking + `,"configs":[{"name":"delete_*"}]`)):                 `warning agent/wildcard-name "delete_*"`,
		body(builtin("")): `hint agent/bash-unasked "agent_toolset_20260401"`,
		body(builtin(`,"default_config":{` + auto + `}`)): `hint agent/auto {"type":"auto"}`,
		body(crm("")): `hint agent/mcp-default "mcp_toolset"`,
		body(crm(`,"default_config":{` + allow + `}`)):                                                                                    `hint agent/mcp-allow {"type":"always_allow"}`,
		body(strings.Replace(refund, "integer", "string", 1)):                                                                             `hint agent/free-text-input "refund"`,
		fmt.Sprintf(team, `{"type":"coordinator","agents":["agent_1","agent_1"]}`):                                                        `error agent/repeated-member "agent_1"`,
		fmt.Sprintf(team, `{"type":"multiagent_20261001","advisor":{"type":"enabled"}}`):                                                  `error agent/incomplete-team "advisor"`,
		body(builtin(`,"default_config":{"enabled":false},"configs":[{"name":"read",` + ask + `}]`)):                                      `warning agent/policy-on-disabled "permission_policy"`,
		body(refund, fetch(`"url_sources":{"client_tool_results":{"type":"only","tools":[{"type":"tool_reference","name":"refunds"}]}}`)): `error agent/unknown-reference "refunds"`,
	} {
		found, got := lint(text)
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		} else if want != "" && found[0].Fix != nil {
			if _, left := lint(found[0].Fix.Apply(text)); left != "" {
				t.Errorf("%s: the fix leaves %s", text, left)
			}
		}
	}
}

func TestNamesAreCheckedAgainstTheServersList(t *testing.T) {
	text := body(crm(`,"default_config":{` + ask + `},"configs":[{"name":"delete_contacts","enabled":false}]`))
	found, got := lint(text, crmList)
	if got != `warning agent/unlisted-tool "delete_contacts"` || !strings.Contains(found[0].Message, "`delete_contact`?") {
		t.Errorf("got %v", found)
	}
	if _, got := lint(text, strings.Replace(crmList, `{"tools"`, `{"nextCursor":"2","tools"`, 1)); got != "" {
		t.Errorf("one page of a list gave %s", got)
	}
}

func TestChangeKeepsTheLayout(t *testing.T) {
	const yaml = "name: a # kept\nmodel: claude-x\ntools:\n  - type: agent_toolset_20260401\n    default_config:\n      enabled: false\n"
	for _, c := range []struct{ name, text, call, choice, want string }{
		{"a.json", body(builtin(`,"configs":[{"name":"bash",` + auto + `}]`)), "bash", AlwaysAsk, body(builtin(`,"configs":[{"name":"bash",` + ask + `}]`))},
		{"a.json", body(crm("")), "mcp__crm__", Auto, body(crm(`,"default_config":{` + auto + `}`))},
		{"a.json", body(builtin("")), "bash", disabled, body(builtin(`,"configs":[{"name":"bash","enabled":false}]`))},
		{"a.yaml", yaml, "bash", Auto, yaml + "    configs:\n      - name: bash\n        enabled: true\n        permission_policy:\n          type: auto\n"},
	} {
		fix, err := read(c.name, c.text).Change(c.call, c.choice)
		if got := fix.Apply(c.text); err != nil || got != c.want {
			t.Errorf("%v\n got %s\nwant %s", err, got, c.want)
		}
	}
}

func TestChangeRefusesWhatAnAliasShares(t *testing.T) {
	const text = "tools:\n  - type: agent_toolset_20260401\n    configs:\n      - {name: bash, permission_policy: &p {type: auto}}\n      - {name: edit, permission_policy: *p}\n"
	if fix, err := read("a.yaml", text).Change("bash", AlwaysAllow); err == nil {
		t.Errorf("got %s", fix.Apply(text))
	}
}

func TestSummary(t *testing.T) {
	got := read("agent.json", body(builtin(`,"configs":[{"name":"bash",`+auto+`}]`), crm(""), refund)).Summary()
	want := "`read` and 6 other tools run unasked; `bash` is judged by `auto`; all tools of `crm` wait for a person; `refund` is up to your application."
	if got != want {
		t.Errorf("got %s", got)
	}
}
