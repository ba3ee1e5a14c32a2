package agent

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/policy"
)

func TestAnEntryThatMatchesNothingHasNoVerdict(t *testing.T) {
	const lax = "The remaining tools of `crm` run unasked."
	for _, c := range []struct {
		name, setting string
		lists         []string
		verdict       policy.Verdict
		remark        string
		summary       string
	}{
		{"mcp__crm__delete_contact", ask, nil, "", "prefix", lax},
		{"crm.delete_contact", `"enabled":false`, nil, "", "prefix", lax},
		{"delete_*", ask, nil, "", "wildcards", lax},
		{"delete_contcat", ask, []string{crmList}, "", "no such tool", "`find`, `delete_contact` and the remaining tools of `crm` run unasked."},
		{"delete_contact", ask, nil, policy.Ask, "", "The remaining tools of `crm` run unasked; `delete_contact` waits for a person."},
		{"crm.find", ask, []string{`{"tools":[{"name":"crm.find","inputSchema":{}}]}`}, policy.Ask, "", "The remaining tools of `crm` run unasked; `crm.find` waits for a person."},
	} {
		table := read("agent.json", body(crm(`,"default_config":{`+allow+`},"configs":[{"name":"`+c.name+`",`+c.setting+`}]`)), c.lists...).Table(true)
		row := table.Groups[0].Rows[0]
		if row.Verdict != c.verdict || !strings.Contains(row.Remark, c.remark) || (len(row.Choices) == 0) != (c.verdict == "") {
			t.Errorf("%s: got %+v", c.name, row)
		}
		if table.Summary != c.summary {
			t.Errorf("%s: got %s", c.name, table.Summary)
		}
	}
}
