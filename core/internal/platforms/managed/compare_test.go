package managed

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestDescribeCall(t *testing.T) {
	auto := func(outer, nested string) string {
		return `"evaluated_permission":"` + outer + `","evaluation":{"type":"auto","evaluated_permission":{` + nested + `}}`
	}
	for _, c := range []struct{ fields, verdict, reason string }{
		{`"evaluated_permission":"allow","evaluation":{"type":"always_allow"}`, "allow", "policy is `always_allow`"},
		{`"evaluation":{"type":"always_ask"}`, "ask", "separate event"},
		{auto("allow", `"type":"allow"`), "allow", "judged the call safe"},
		{auto("ask", `"type":"ask","reason_code":"indeterminate"`), "ask", "held the call for a person"},
		{auto("deny", `"type":"deny","reason_code":"high_risk"`), "deny", "never says why"},
		{auto("deny", `"type":"deny","reason_code":"indeterminate"`), "deny", "spend limit"},
		{auto("deny", `"type":"deny","reason_code":"novel"`), "deny", "`novel`, which Permlens does not know"},
		{auto("deny", `"type":"allow"`), "", "contradicts itself"},
		{`"evaluated_permission":"deny","evaluation":{"type":"novel"}`, "deny", "policy `novel`"},
		{`"evaluated_permission":"deny","evaluation":null`, "deny", "before any policy"},
		{`"evaluated_permission":"allow"`, "allow", "Read it as `always_allow`"},
		{`"evaluated_permission":"ask"`, "ask", "Read it as `always_ask`"},
		{`"evaluated_permission":"maybe"`, "", "maybe"},
		{`"evaluated_permission":null`, "", "records no decision"},
		{`"type":"agent.custom_tool_use"`, "", "not an allow"},
	} {
		call, isCall := describeCall(doc.Read(doc.Document{Text: `{"type":"agent.tool_use",` + c.fields + "}"}).Root())
		if !isCall || call.Verdict != c.verdict || !strings.Contains(call.Reason, c.reason) {
			t.Errorf("%s: got %q, %s", c.fields, call.Verdict, call.Reason)
		}
	}
}
