package agent

import "testing"

func choicesByRow(p *Policy) map[string]string {
	choices := map[string]string{}
	for _, group := range p.Table(true).Groups {
		for _, row := range group.Rows {
			choices[row.Call] = row.Choice
		}
	}
	return choices
}

func TestAChangeOfOneRowChangesNoOther(t *testing.T) {
	const entries = `,"configs":[{"name":"a"},{"name":"b",` + allow + `},{"name":"c","enabled":true},{"name":"d","enabled":false},{"name":"find",` + auto + `}]`
	const yaml = "tools:\n  - type: mcp_toolset\n    mcp_server_name: crm\n    default_config: {enabled: false}\n    configs:\n      - name: a # kept\n"
	texts := map[string]string{yaml: "a.yaml"}
	for _, defaults := range []string{"", `"enabled":false`, allow, `"enabled":false,` + auto} {
		texts[body(crm(`,"default_config":{`+defaults+`}`+entries), refund)] = "a.json"
	}
	for text, name := range texts {
		for _, lists := range [][]string{nil, {crmList}} {
			p := read(name, text, lists...)
			for _, tool := range p.Tools() {
				for _, choice := range tool.choices() {
					fix, err := p.Change(tool.CallName(), choice)
					if err != nil {
						t.Fatalf("%s to %s in %s: %v", tool.CallName(), choice, text, err)
					}
					want, got := choicesByRow(p), choicesByRow(read(name, fix.Apply(text), lists...))
					want[tool.CallName()] = choice
					for row := range want {
						if got[row] != want[row] {
							t.Errorf("%s to %s makes %s %s, want %s, in %s", tool.CallName(), choice, row, got[row], want[row], fix.Apply(text))
						}
					}
				}
			}
		}
	}
}
