package agent

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/policy"
)

func withSkill(skill, text string) string { return `{"skills":[` + skill + `],` + text[1:] }

func TestSkillsNeedRead(t *testing.T) {
	const pdf, fault = `{"type":"anthropic","skill_id":"pdf"}`, `error agent/skills-need-read "skills"`
	const off, asking = `,"default_config":{"enabled":false}`, `,"default_config":{` + ask + `}`
	for text, want := range map[string]string{
		withSkill(pdf, body(builtin(off))):                                                   fault,
		withSkill(pdf, body(builtin(asking+`,"configs":[{"name":"read","enabled":false}]`))): fault,
		withSkill(pdf, body(refund)):                                                         fault,
		withSkill(pdf, `{"name":"a","model":"claude-x"}`):                                    fault,
		withSkill(pdf, body(builtin(asking))):                                                "",
		withSkill(pdf, body(`"./tools/*.json"`)):                                             "",
		withSkill(pdf, `{"version":2}`):                                                      "",
		withSkill("", body(builtin(off))):                                                    "",
		withSkill(`{"type":"sandbox_path","path":"/s"}`, body(builtin(off))):                 "",
	} {
		found, got := lint(text)
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		} else if want != "" && strings.Contains(text, "agent_toolset") {
			if _, left := lint(found[0].Fix.Apply(text)); left != "" {
				t.Errorf("%s: the fix leaves %s", text, left)
			}
		}
	}
}

func TestBedrockHasNoWebTools(t *testing.T) {
	plain := body(builtin(""))
	for text, want := range map[string]policy.Verdict{
		body(builtin(""), `{"type":"memory_toolset_20261030"}`):                 policy.Deny,
		withSkill(`{"type":"sandbox_path","path":"/s"}`, plain):                 policy.Deny,
		strings.Replace(plain, "claude-x", "us.anthropic.claude-x", 1):          policy.Deny,
		`{"execution_identity":{"type":"aws_role","role_arn":"r"},` + plain[1:]: policy.Allow,
	} {
		p := read("agent.json", text)
		_, isInTable := choicesByRow(p)[webSearch]
		if got := p.Evaluate(policy.Call{Tool: webFetch}).Verdict; got != want || isInTable != (want == policy.Allow) {
			t.Errorf("%s: got %s, and in the table: %v", text, got, isInTable)
		}
	}
}
