package core

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
)

// openToDiff opens texts as documents named a, b, c and so on.
func openToDiff(t *testing.T, extension string, texts ...string) *Workspace {
	t.Helper()
	var subject doc.Case
	for i, text := range texts {
		subject.Documents = append(subject.Documents, doc.Document{Name: string(rune('a'+i)) + extension, Text: text})
	}
	w, err := Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func toolUse(tool, verdict, command string) string {
	return fmt.Sprintf(`{"type":"agent.tool_use","name":%q,"input":{"command":%q},"evaluated_permission":%q}`+"\n", tool, command, verdict)
}

func TestDiff(t *testing.T) {
	const same = "No differences: both sides hold the same values."
	for _, c := range []struct{ name, extension, left, right, headline, codes string }{
		{"equal", "", `{"a":1}`, "\ufeff{\r\n\"a\": 1.0}", same, ""},
		{"counts", "", `{"a":1,"b":1,"c":1}`, `{"a":2,"b":2,"d":1}`, "2 values changed, 1 added and 1 removed.", ""},
		{"comment and comma", "", "// note\n[1,]", `[1,2]`, "1 value added.", "syntax/comment syntax/trailing-comma"},
		{"Python dump", "", `{'a': True}`, `{"a":true}`, same, "syntax/python"},
		{"broken line", "", "{}\n{}", "{}\n{\"a\":\n{}", "`b` cannot be read whole, so nothing was compared.", "syntax/cut-off"},
		{"empty", "", "", "{}", "`a` cannot be read whole, so nothing was compared.", "syntax/empty"},
		{"too big", "", "{}", "[]" + strings.Repeat(" ", doc.MaxValueSize), "`b` is too big, so nothing was compared.", "limit/size"},
		{"a log saved as an array", ".jsonl", `[{"a":1}]`, "{\"a\":1}\n{\"a\":2}", "1 value added.", ""},
		{"a log of one line", ".jsonl", `{"a":1}`, "{\"a\":1}\n{\"a\":2}", "1 value added.", ""},
		{"prose", ".md", "---\na: 1\n---\nBe kind.", "---\na: 1\n---\nBe quick.", "The values are the same, but the text after the front matter differs.", "diff/prose"},
		{"one tool", "", toolUse("bash", "deny", "rm x"), toolUse("bash", "allow", "ls x"),
			"The first `bash` call was denied and the second was allowed; their inputs differ in `command`.", ""},
		{"one input", "", toolUse("bash", "ask", "ls"), toolUse("bash", "ask", "ls"), "Both `bash` calls were held for confirmation; their inputs are the same.", ""},
		{"two tools", "", toolUse("bash", "deny", "ls"), `{"type":"agent.custom_tool_use","name":"pay","input":{}}`,
			"The `bash` call was denied and the `pay` call has no clear verdict.", ""},
		{"two servers", "",
			`{"type":"agent.mcp_tool_use","name":"get","mcp_server_name":"x","evaluated_permission":"allow"}`,
			`{"type":"agent.mcp_tool_use","name":"get","mcp_server_name":"y","evaluated_permission":"deny"}`,
			"The first `get` call (MCP server `x`) was allowed and the second (MCP server `y`) was denied; their inputs are the same.", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			report, err := openToDiff(t, c.extension, c.left, c.right).Diff(doc.Selection{Document: "a" + c.extension}, doc.Selection{Document: "b" + c.extension})
			var codes []string
			for _, f := range report.Findings {
				codes = append(codes, f.Code)
			}
			if err != nil || report.Headline != c.headline || strings.Join(codes, " ") != c.codes {
				t.Errorf("got %q with %v, error %v", report.Headline, codes, err)
			}
			if refused := strings.HasSuffix(c.headline, "compared."); refused != (report.Patch == nil) {
				t.Errorf("the patch is %q", report.Patch)
			}
		})
	}
}

func TestDiffOfRecordsInADamagedLog(t *testing.T) {
	w := openToDiff(t, "", "{\"n\":9007199254740992}\n{\"n\":\n{\"n\":9007199254740993}\n")
	report, err := w.Diff(doc.Selection{Document: "a", Record: 1}, doc.Selection{Document: "a", Record: 2})
	encoded, _ := json.Marshal(report)
	if want := `"patch":[{"op":"replace","path":"/n","value":9007199254740993}]`; err != nil || len(report.Findings) > 0 || !strings.Contains(string(encoded), want) {
		t.Errorf("got %s, error %v", encoded, err)
	}
	if _, err := w.Diff(doc.Selection{Document: "a", Record: 1}, doc.Selection{Document: "a", Record: 3}); err == nil || err.Error() != "`a` has 2 records, so there is no record 3" {
		t.Errorf("got %v", err)
	}
}

func TestDiffChoosesSides(t *testing.T) {
	const settings = `{"permissions":{"allow":["Read"]}}`
	call := toolUse("bash", "deny", "rm x")
	log := toolUse("read", "allow", "") + toolUse("bash", "ask", "") + call + toolUse("bash", "allow", "")
	for _, c := range []struct {
		texts      []string
		left, want string
	}{
		{[]string{settings, settings, call, call}, "", "{a 0} {b 0}"},
		{[]string{"{}", "{}", call, call}, "", "{c 0} {d 0}"},
		{[]string{log, settings, settings}, "", "{b 0} {c 0}"},
		{[]string{settings, log}, "", "{b 3} {b 4}"},
		{[]string{call, toolUse("read", "allow", "") + toolUse("bash", "allow", "")}, "", "{a 0} {b 2}"},
		{[]string{settings, "", call}, "", "{a 0} {c 0}"},
		{[]string{"[1,2]"}, "", "{a 1} {a 2}"},
		{[]string{settings, settings, call, call}, "b", "{b 0} {a 0}"},
		{[]string{settings}, "", "{ 0} { 0}"},
	} {
		if got := fmt.Sprint(compare.ChooseSides(openToDiff(t, "", c.texts...).opened(), doc.Selection{Document: c.left}, doc.Selection{})); got != c.want {
			t.Errorf("%q: got %s, want %s", c.texts, got, c.want)
		}
	}
}
