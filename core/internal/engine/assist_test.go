package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/assist"
)

// atCursor runs an operation at the ‸ in a text. A further document named "own" is the case's schema.
func atCursor[Result any](t *testing.T, operation, name, marked string, others ...doc.Document) Result {
	t.Helper()
	before, after, _ := strings.Cut(marked, "‸")
	var engine Engine
	var documents []string
	for i, d := range append(others, doc.Document{Name: name, Text: before + after}) {
		engine.Handle(fmt.Appendf(nil, `{"operation": "put", "params": {"ref": %d}}`, i), strings.NewReader(d.Text), len(d.Text))
		documents = append(documents, fmt.Sprintf(`{"name": %q, "ref": %d}`, d.Name, i))
	}
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])+1
	answer, _ := engine.Handle(fmt.Appendf(nil, `{"operation": %q, "case": {"documents": [%s], "view": {"schema": "own"}}, "params": {"document": %q, "line": %d, "column": %d}}`,
		operation, strings.Join(documents, ","), name, line, column), nil, 0)
	var response struct {
		Result Result
		Error  string
	}
	if err := json.Unmarshal(answer, &response); err != nil || response.Error != "" {
		t.Fatalf("%s at %s: %s", operation, marked, answer)
	}
	return response.Result
}

const (
	toolsetStart = `{"tools": [{"type": "agent_toolset_20260401", `
	yamlStart    = "name: A\nmodel: claude-x\ntools:\n  - type: agent_toolset_20260401\n"
)

func TestCompletionOffers(t *testing.T) {
	own := doc.Document{Name: "own", Text: `{"$ref": "#/$defs/a%20pet", "$defs": {"a pet": {"allOf": [{"$ref": "#"}], "oneOf": [
		{"properties": {"kind": {"const": "cat"}, "lives": {"enum": [9, 7]}}, "required": ["lives"]},
		{"properties": {"kind": {"const": "dog"}, "tricks": {"prefixItems": [{"const": "sit"}], "items": {"type": "boolean"}}}}]}}}`}
	servers := doc.Document{Name: ".mcp.json", Text: `{"mcpServers": {"my.db": {"command": "x"}}}`}
	list := doc.Document{Name: "crm.json", Text: `{"tools": [{"name": "find", "inputSchema": {}}, {"name": "drop", "inputSchema": {}}]}`}
	log := doc.Document{Name: "log", Text: `{"type": "agent.mcp_tool_use", "mcp_server_name": "crm", "name": "merge", "input": {}}`}
	tests := []struct {
		text string
		// want is all the labels, or with a final "…" the first of them.
		want   string
		others []doc.Document
	}{
		{text: toolsetStart + `‸}]}`, want: "default_config configs"},
		{text: toolsetStart + `"configs": [], "‸`, want: "default_config"},
		{text: toolsetStart + `"default_config": {"permission_policy": {"type": "al‸}}}]}`, want: "always_allow always_ask auto"},
		{text: toolsetStart + `"default_config": {"enabled": ‸`, want: "true false"},
		{text: toolsetStart + `"configs": [{"name": "‸, "enabled": true}]}]}`, want: "bash read write …"},
		{text: toolsetStart + `"configs": [{"name": "bash"‸}]}]}`},
		{text: toolsetStart + "/* ‸ */}]}"},
		{text: `{"x": "😀é", "tools": [{"‸" "type": "mcp_toolset"}]}`, want: "mcp_server_name default_config configs"},
		{text: `{"tools": [{"type": "mcp_toolset", "mcp_server_name": "‸"}], "mcp_servers": [{"name": "crm"}]}`, want: "crm"},
		{text: `{"tools": [{"type": "mcp_toolset", "mcp_server_name": "crm", "configs": [{"name": "drop"}, {"name": "‸"}]}]}`, want: "find merge", others: []doc.Document{list, log}},
		{text: "{\r\n  \"‸\r\n  \"permissions\": {\"deny\": []}\r\n}", want: "$schema hooks sandbox …"},
		{text: "{\"permissions\": {\n\"defaultMode\": ‸\n\"deny\": []}}", want: "default acceptEdits plan …"},
		{text: `{"permissions": {"deny": ["‸`, want: "Bash(…) Read(…) Edit(…) WebFetch(domain:…) Agent(…) Skill(…) mcp__my_db Bash …", others: []doc.Document{servers}},
		{text: `{"permissions": {"deny": ["Ba‸sh(rm *)"]}}`},
		{text: `{"permissions": {}, "enabledMcpjsonServers": [‸]}`, want: "my.db", others: []doc.Document{servers}},
		{text: "{\"type\": \"user.interrupt\"}\n{\"type\": \"user.tool_confirmation\", \"result\": ‸\n{\"type\": \"ping\"}", want: "allow deny"},
		{text: "{\"type\": \"user.interrupt\"}\n{\"id\": \n{\"type\": \"‸", want: "user.message user.interrupt …"},
		{text: `{"type": "agent.tool_use", "evaluation": {"type": "auto", ‸}}`, want: "evaluated_permission"},
		{text: `{"unknown": 1, ‸}`},
		{text: `{"kind": "‸"}`, want: "cat dog", others: []doc.Document{own}},
		{text: `{"kind": "cat", ‸}`, want: "lives", others: []doc.Document{own}},
		{text: `{"kind": "cat", "lives": ‸}`, want: "9 7", others: []doc.Document{own}},
		{text: `{"kind": "dog", "tricks": ["sit", ‸]}`, want: "true false", others: []doc.Document{own}},
		{text: yamlStart + "    ‸", want: "default_config configs"},
		{text: yamlStart + "    def‸\n    configs: []\n", want: "default_config"},
		{text: yamlStart + "  - ‸", want: "type"},
		{text: yamlStart + "    configs:\n    - name: ‸ # which?\n", want: "bash read …"},
		{text: yamlStart + "    default_config:\n      en‸\n      permission_policy: {type: auto}\n", want: "enabled"},
		{text: yamlStart + "    default_config: {permission_policy: {type: a‸\nsystem: x\n", want: "always_allow always_ask auto"},
		{text: yamlStart + "system: |\n  tools:\n    - ‸\n"},
		{text: yamlStart + "    # ‸\n"},
		{text: "---\n" + yamlStart + "    ‸\n---\nProse", want: "default_config configs"},
		{text: "---\n" + yamlStart + "---\n‸"},
	}
	for _, test := range tests {
		var labels []string
		for _, option := range atCursor[assist.Completions](t, "complete", "a", test.text, test.others...).Options {
			labels = append(labels, option.Label)
		}
		got := strings.Join(labels, " ")
		if start, isCut := strings.CutSuffix(test.want, " …"); got != test.want && (!isCut || !strings.HasPrefix(got, start)) {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestCompletionInserts(t *testing.T) {
	tests := []struct{ text, label, want string }{
		{`{‸}`, "permissions", `{"permissions": {‸}}`},
		{`{"permissions": {"de‸}}`, "deny", `{"permissions": {"deny": [‸]}}`},
		{`{"permissions": {"de‸ "ask": []}}`, "defaultMode", `{"permissions": {"defaultMode": "‸", "ask": []}}`},
		{`{"permissions": {"d‸ney": ["Bash"]}}`, "deny", `{"permissions": {"deny"‸: ["Bash"]}}`},
		{`{"permissions": {"defaultMode": pl‸}}`, "plan", `{"permissions": {"defaultMode": "plan"‸}}`},
		{`{"permissions": {"ask": ["We‸, "Bash"]}}`, "WebFetch(domain:…)", `{"permissions": {"ask": ["WebFetch(domain:‸)", "Bash"]}}`},
		{yamlStart + "    con‸", "configs", yamlStart + "    configs:\n      - ‸"},
		{yamlStart + "  - type: 'mc‸'", "mcp_toolset", yamlStart + `  - type: "mcp_toolset"‸`},
		{yamlStart + "  - type: c‸ # mine", "custom", yamlStart + "  - type: custom‸ # mine"},
	}
	for _, test := range tests {
		c := atCursor[assist.Completions](t, "complete", "settings.json", test.text)
		i := slices.IndexFunc(c.Options, func(option assist.Option) bool { return option.Label == test.label })
		if i < 0 {
			t.Errorf("%s: no %s", test.text, test.label)
		} else if got := strings.Replace(test.text, c.Quote+c.Typed+"‸"+c.Rest, c.Options[i].Before+"‸"+c.Options[i].After, 1); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestHover(t *testing.T) {
	rule := func(list, text string) string { return `{"permissions": {"` + list + `": ["‸` + text + `"]}}` }
	const folders = ". A folder counts with all that it holds, and case does not count."
	for text, want := range map[string]string{
		`{"permissions": {"de‸ny": [],,`:                "Calls that are refused, in every mode.",
		`{"permissions": {"defaultMode": "dontAsk"‸}}`:  "Denies whatever would ask.",
		`{"permissions": {"deny": [], "mi‸ne": 1}}`:     "",
		`{"permissions": {"deny": ["Bash(r‸m`:           "",
		yamlStart + "    configs:\n      - name: gr‸ep": "Searches in files.",
		rule("allow", "Bash(npm run:*)"):                "Matches the command `npm run`, alone or with any arguments. Some risky uses ask all the same.",
		rule("allow", "Bash(cd a && make *)"):           "A tool, alone or with what it applies to in parentheses.",
		rule("ask", "Bash(ls*)"):                        "Matches a command that starts with `ls`, even where its last word goes on.",
		rule("allow", "Bash(make)"):                     "Matches the command `make` exactly, with no further argument.",
		rule("deny", "Bash(git * main)"):                "Matches a command that fits `git … main`, where each `…` is any text, spaces included.",
		rule("deny", "Bash(rm *"):                       "Claude Code drops this rule, so it matches nothing.",
		rule("deny", "Bash(run_in_background:true)"):    "Matches the calls of `Bash` whose input `run_in_background` fits `true`.",
		rule("deny", "Read(./.env)"):                    "Matches reading and editing `.env` at any depth under the working directory" + folders,
		rule("allow", "Read(docs/**)"):                  "Matches reading `docs` in the working directory" + folders,
		rule("ask", "Edit(/etc/hosts)"):                 "Matches editing `etc/hosts` in the working directory" + folders,
		rule("ask", "Edit(//etc/hosts)"):                "Matches editing `etc/hosts` in the root of the file system" + folders,
		rule("ask", "Read(~/**)"):                       "Matches reading anything under the home folder" + folders,
		rule("ask", "WebFetch(domain:*.a.org)"):         "Matches fetching from any subdomain of `a.org`, and not from `a.org` itself.",
		rule("allow", "mcp__db"):                        "Matches every tool of the MCP server `db`.",
		rule("allow", "mcp__db__query"):                 "Matches the tool `query` of the MCP server `db`.",
		rule("deny", "Task"):                            "Matches every call of `Agent`, which starts a subagent.",
		rule("deny", "Write(.env)"):                     "A tool, alone or with what it applies to in parentheses.",
	} {
		if got := atCursor[struct{ Message string }](t, "hover", "a", text).Message; got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
