package agent

import (
	"strings"
	"testing"
)

func TestEveryChangeKeepsTheLayout(t *testing.T) {
	const head = "name: a\nmodel: claude-x\n"
	for _, c := range [][2]string{
		{"a.json", "{\n\t\"tools\": [\n\t\t{\n\t\t\t\"type\": \"agent_toolset_20260401\",\n\t\t\t\"configs\": null\n\t\t}\n\t]\n}\n"},
		{"a.yaml", head + "tools: [{type: agent_toolset_20260401, configs: [{name: bash}, ]}] # kept\n"},
		{"a.yaml", head + "tools:\n- type: agent_toolset_20260401 # kept\n  configs:\n  - name: bash\n    permission_policy:\n"},
		{"a.yaml", head + "tools:\n  - type: agent_toolset_20260401 # kept\n    configs:"},
		{"a.md", "---\n" + head + "tools:\n  - type: agent_toolset_20260401\n---\n# kept\n"},
	} {
		for _, lineBreak := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(c[1], "\n", lineBreak)
			for _, tool := range []string{"bash", "read"} {
				for _, choice := range []string{AlwaysAsk, Auto, disabled} {
					fix, err := read(c[0], text).Change(tool, choice)
					if err != nil {
						t.Fatalf("%q: %s to %s: %v", text, tool, choice, err)
					}
					after := fix.Apply(text)
					if read(c[0], after).Lookup(tool)[0].choice() != choice || strings.Count(after, lineBreak) != strings.Count(after, "\n") ||
						strings.Contains(after, "# kept") != strings.Contains(text, "# kept") || strings.Contains(after, "\n ") != strings.Contains(text, "\n ") {
						t.Errorf("%q: %s to %s gives %q", text, tool, choice, after)
					}
				}
			}
		}
	}
}
