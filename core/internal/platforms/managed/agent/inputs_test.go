package agent

import (
	"fmt"
	"testing"

	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/policy"
)

// schemaAnswer gives "true" or "false" for an input that was checked, and else the code of the reason why not.
func schemaAnswer(t *testing.T, p *Policy, typed string) string {
	t.Helper()
	call, err := p.ReadCall(typed)
	if err != nil {
		t.Fatal(err)
	}
	decision := p.Evaluate(call)
	answer := ""
	if decision.Fit != nil {
		answer = fmt.Sprint(decision.Fit.Fits)
	}
	for _, reason := range decision.Reasons {
		if reason.Role == policy.Unchecked {
			answer += reason.Code
		}
	}
	return answer
}

func customWith(schema string) string {
	return `{"type":"custom","name":"open_path","description":"d","input_schema":` + schema + `}`
}

func TestAPatternThatCannotRunLeavesTheRestChecked(t *testing.T) {
	const (
		path  = `{"type":"string","pattern":"^(?!/etc)"}`
		plain = `{"type":"object","properties":{"path":` + path + `,"depth":{"type":"integer"}}}`
		byRef = `{"properties":{"path":{"$ref":"#/$defs/p"}},"required":["path"],"$defs":{"p":` + path + `}}`
	)
	for _, c := range [][3]string{
		{plain, `{"path":"/etc/passwd"}`, codes.WhyUnsupportedPattern.ID},
		{plain, `{"path":"/etc/passwd","depth":"1"}`, "false"},
		{plain, `{"path":7}`, "false"},
		{plain, `{"depth":1}`, "true"},
		{byRef, `{}`, "false"},
		{byRef, `{"path":""}`, codes.WhyUnsupportedPattern.ID},
		{`{"properties":{"path":{"not":` + path + `}}}`, `{"path":"/etc"}`, codes.WhyFaultySchema.ID},
		{`{"properties":{"path":{"oneOf":[{"$ref":"#/$defs/p"},{}]}},"$defs":{"p":` + path + `}}`, `{"path":"/etc"}`, codes.WhyFaultySchema.ID},
		{`{"patternProperties":{"^(?!x)":false}}`, `{"x":1}`, codes.WhyFaultySchema.ID},
		{`{"$ref":"https://a.example/schema.json"}`, `{}`, codes.WhyFaultySchema.ID},
	} {
		if got := schemaAnswer(t, read("agent.json", body(customWith(c[0]))), "open_path "+c[1]); got != c[2] {
			t.Errorf("%s against %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
	const yaml = "tools:\n  - type: custom\n    name: open_path\n    input_schema:\n      properties:\n        path: {pattern: '^(?!/etc)'}\n        depth: {maximum: 3}\n"
	if got := schemaAnswer(t, read("agent.yaml", yaml), `open_path {"depth":4}`); got != "false" {
		t.Errorf("in YAML: got %q", got)
	}
}

func TestAnUncheckedInputHasItsReason(t *testing.T) {
	const git = `{"type":"mcp_toolset","mcp_server_name":"git"}`
	for _, c := range []struct {
		p           *Policy
		typed, want string
	}{
		{read("a.json", body(crm(""), git), crmList), `mcp__crm__find {}`, codes.WhyListUnassigned.ID},
		{read("a.json", body(crm(""))), `mcp__crm__find {}`, codes.WhyNoList.ID},
		{read("a.json", body(crm("")), crmList), `mcp__crm__merge {}`, codes.WhyNoSchema.ID},
		{read("a.json", body(crm("")), `{"jsonrpc":"2.0","result":{"tools":[{"name":"find"}]}}`), `find {}`, codes.WhyNoSchema.ID},
		{read("a.json", body(refund)), `{"tool":"refund","cents":"1"}`, codes.WhyNoInput.ID},
		{read("a.json", body(refund, refund)), `refund {}`, codes.WhyUnknownTool.ID},
		{read("a.json", body(`"./tools/*.json"`, builtin(""))), `refund {}`, codes.WhyUnknownTool.ID},
		{read("a.json", body(builtin(""))), `ls`, ""},
		{read("a.json", body(crm(""))), `mcp__crm__find`, ""},
	} {
		if got := schemaAnswer(t, c.p, c.typed); got != c.want {
			t.Errorf("%s: got %q, want %q", c.typed, got, c.want)
		}
	}
}
