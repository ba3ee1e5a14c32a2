package managed

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestAnotherWordForAVerdictIsANearMiss(t *testing.T) {
	const confirmation = `"type":"user.tool_confirmation","tool_use_id":"sevt_1","result":`
	checkRows(t, doc.KindEvents, []row{
		{autoCall("deny", `{"type":"denied","reason_code":"high_risk"}`), `warning managed/misspelt-value "denied"`, "`deny`"},
		{autoCall("allow", `{"type":"Approved"}`), `warning managed/misspelt-value "Approved"`, "`allow`"},
		{autoCall("blocked", `{"type":"deny","reason_code":"high_risk"}`), `warning managed/misspelt-value "blocked"`, "`deny`"},
		{autoCall("defer", `{"type":"defer"}`), `hint managed/unknown-value "defer"`, ""},
		{`{"id":"sevt_2",` + confirmation + `"allowed"}`, `warning managed/misspelt-value "allowed"`, "`allow`"},
		{`{` + confirmation + `"denied"}`, `error schema/enum "denied"`, "`deny`?"},
	})
	checkRows(t, doc.KindEvaluation, []row{
		{`{"type":"auto","evaluated_permission":{"type":"denied","reason_code":"high_risk"}}`, `warning managed/misspelt-value "denied"`, "`deny`"},
	})
}

func TestAnEmptyTextCannotBeSent(t *testing.T) {
	const empty = `"content":[{"type":"text","text":""}]}`
	checkRows(t, doc.KindEvents, []row{
		{`{"events":[{"type":"user.tool_result","tool_use_id":"sevt_1",` + empty + `]}`, `error events/empty-text ""`, "minimum length"},
		{`{"type":"user.custom_tool_result","custom_tool_use_id":"sevt_1",` + empty, `error events/empty-text ""`, ""},
		{`{"type":"user.message",` + empty, `error events/empty-text ""`, ""},
		{`{"type":"user.message","content":[{"type":"image","text":""}]}`, "", ""},
		{`{"type":"agent.tool_result","id":"sevt_2","tool_use_id":"sevt_1",` + empty, "", ""},
	})
}

func TestBedrockSkills(t *testing.T) {
	with := func(skill string) string { return `{"name":"a","model":"anthropic.claude-x","skills":[` + skill + `]}` }
	checkRows(t, doc.KindAgent, []row{
		{with(`{"type":"sandbox_path","path":"/skills/a"}`), "", ""},
		{with(`{"type":"s3_mount","mount_path":"/mnt/s","region":"us-east-1","s3_uri":"s3://b/p/"}`), "", ""},
		{with(`{"type":"sandbox_path"}`), `error schema/required {`, "`path`"},
		{with(`{"type":"custom"}`), `error schema/required {`, "`skill_id`"},
	})
}
