package claudecode

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/mcp"
	"github.com/permlens/permlens/core/policy"
)

var inApp = doc.Context{Cwd: "/home/dev/app", Home: "/home/dev"}

// decide judges a typed call under files, which are names and texts in turn.
func decide(t *testing.T, context doc.Context, call string, files ...string) policy.Decision {
	t.Helper()
	advised, err := analysisOfFiles(context, files...).Advise(call)
	if err != nil {
		t.Fatal(err)
	}
	return advised.Decision
}

// told is all that a decision says.
func told(d policy.Decision) string {
	text := d.Summary
	for _, reason := range d.Reasons {
		text += "\n" + string(reason.Role) + ": " + reason.Message
	}
	return text
}

// These recordings rest on drop-ins and MCP files. `servers` are those that Claude Code tried to connect to.
func TestRecordingsWithFiles(t *testing.T) {
	text, err := os.ReadFile("testdata/recorded/with-files/settings.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line, scenario := range doc.Read(doc.Document{Text: string(text)}).Records {
		imported, err := ImportScenario(scenario)
		if err != nil {
			t.Fatal(err)
		}
		var documents []model.Document
		for _, d := range imported.Documents {
			documents = append(documents, model.Document{File: doc.Read(d), Kind: d.Kind, Scope: cmp.Or(d.Scope, scopeOf(d.Name))})
		}
		for name, content := range scenario.Get("files").Members() {
			if slices.ContainsFunc(imported.Documents, func(d doc.Document) bool { return d.Name == name }) {
				continue
			}
			f := doc.Read(doc.Document{Name: name, Text: content.JSON()})
			documents = append(documents, model.Document{File: f, Kind: cmp.Or(detect(f), detectByName(name)), Scope: scopeOf(name)})
		}
		for range 2 { // The order of the files must not count.
			slices.Reverse(documents)
			a := analyzeMain(model.Files{Context: imported.Context, Documents: documents})
			for call := range scenario.Get("calls").Items() {
				got := a.simulator().Evaluate(policy.Call{Tool: call.Get("tool").Str(), Input: call.Get("input")})
				recorded := call.Get("verdict").Str()
				isFromFlag := scenario.Get("mcp", "cli").Exists() && call.Get("tool").Str() == "mcp__cli__ping"
				want := cmp.Or(recordedVerdicts[recorded], policy.Verdict(recorded))
				// Permlens knows neither the servers of `--mcp-config` nor the environment.
				mayBeOpen := isFromFlag || strings.Contains(scenario.JSON(), "${")
				if got.Verdict != want && (!mayBeOpen || got.Dependence == nil || !slices.Contains(got.Dependence.Outcomes, want)) {
					t.Errorf("line %d: %s: %s", line+1, call.JSON(), told(got))
				}
			}
			for _, row := range a.servers().Table(a.simulator()) {
				isTried := strings.Contains(scenario.Get("servers").JSON(), doc.Quote(row.Name))
				if row.Status != mcp.Depends && isTried == (row.Status == mcp.Off) {
					t.Errorf("line %d: %s is %s: %s", line+1, row.Name, row.Status, row.Why.Message)
				}
			}
		}
	}
}

func TestSettingsThatBearOnACall(t *testing.T) {
	const (
		managed, remote = "managed-settings.json", "~/.claude/remote-settings.json"
		user, homeLocal = "~/.claude/settings.json", "/home/dev/.claude/settings.local.json"
		project         = ".claude/settings.json"
		allowMake       = `{"permissions":{"allow":["Bash(make *)"]}}`
		denyMake        = `{"permissions":{"deny":["Bash(make *)"]}}`
		allowDB         = `{"permissions":{"allow":["mcp__db"]}}`
		db              = `{"mcpServers":{"db":{"command":"db-mcp"}}}`
		covers          = `{"sandbox":{"network":{"covers":"everything","allowedDomains":["a.example"]}},"permissions":{"allow":["WebFetch(domain:*)"]}}`
		chat            = `{"permissions":{"allow":["mcp__chat__search","mcp__plugin_x_crm"],"deny":["mcp__chat__send"]}}`
	)
	for _, row := range []struct {
		context doc.Context
		call    string
		files   []string
		want    policy.Verdict
		names   string
	}{
		{inApp, "make", []string{managed, denyMake, remote, allowDB}, policy.Ask, "managedSourcesBehavior"},
		{inApp, "make", []string{managed, denyMake, remote, `{"managedSourcesBehavior":"merge"}`}, policy.Deny, ""},
		{inApp, "make", []string{managed, `{"managedSourcesBehavior":"merge","permissions":{"deny":["Bash"]}}`, remote, allowDB}, policy.Ask, "not read"},
		{inApp, "make", []string{managed, `{"permissions":{"defaultMode":"dontAsk"}}`, remote, `{"managedSourcesBehavior":"merge"}`}, policy.Ask, ""},
		{inApp, "make", []string{managed, denyMake, remote, `{}`}, policy.Depends, "empty"},
		{inApp, "ls", []string{managed, denyMake, remote, `{}`}, policy.Allow, ""},
		{inApp, "make", []string{managed, `{"policyHelper":{"path":"/opt/policy"}}`}, policy.Depends, "policyHelper"},
		{inApp, "make", []string{homeLocal, allowMake}, policy.Ask, "overridden: The allow rule"},
		{doc.Context{Cwd: "/home/dev"}, "make", []string{homeLocal, allowMake}, policy.Allow, ""},
		{doc.Context{}, "make", []string{homeLocal, allowMake}, policy.Depends, "home folder"},
		{doc.Context{}, "make", []string{"~/.claude/settings.local.json", denyMake}, policy.Depends, "home folder"},
		{doc.Context{}, "make", []string{homeLocal, denyMake, "/home/dev/app/.claude/settings.local.json", allowMake}, policy.Allow, "not read"},
		{inApp, "make", []string{project, `{"agent":"Explore","permissions":{}}`}, policy.Ask, "`agent`"},
		{inApp, "https://b.example/", []string{user, covers}, policy.Depends, "macOS"},
		{inApp, "https://a.example/", []string{user, covers}, policy.Allow, "covers"},
		{inApp, "Skill(loop)", []string{user, `{"skillOverrides":{"loop":"off"}}`}, policy.Deny, "skillOverrides"},
		{inApp, "Skill(init)", []string{user, `{"disableBundledSkills":true}`}, policy.Depends, "disableBundledSkills"},
		{inApp, "mcp__my.db__drop", []string{project, `{"permissions":{"allow":["mcp__my.db"]}}`}, policy.Ask, "write `mcp__my_db`"},
		{inApp, "mcp__my.db__drop", []string{project, `{"permissions":{"deny":["mcp__my_db"]}}`}, policy.Deny, "`mcp__my_db__drop`"},
		{inApp, "mcp__db__drop", []string{project, allowDB, ".mcp.json", db}, policy.Allow, "asks first"},
		{inApp, "mcp__db__drop", []string{project, allowDB, ".mcp.json", db, user, `{"disabledMcpjsonServers":["db"]}`}, policy.Deny, "disabledMcpjsonServers"},
		{inApp, "mcp__db__drop", []string{project, allowDB, user, `{"disabledMcpjsonServers":["db"]}`}, policy.Depends, "disabledMcpjsonServers"},
		{inApp, "mcp__db__drop", []string{project, allowDB, user, `{"deniedMcpServers":[{"serverName":"db"}]}`}, policy.Deny, "deniedMcpServers"},
		{inApp, "mcp__db__drop", []string{project, allowDB, user, `{"allowedMcpServers":[]}`}, policy.Depends, "allowedMcpServers"},
		{inApp, "mcp__db__drop", []string{project, allowDB, "~/.claude.json", `{"projects":{"/other":` + db + `}}`}, policy.Allow, ""},
		{inApp, `{"hook_event_name":"PreToolUse","cwd":"/a","permission_mode":"bypassPermissions","tool_name":"mcp__db__drop","tool_input":{}}`,
			[]string{project, allowDB, ".claude/.mcp.json", db}, policy.Deny, "`.claude`"},
		{inApp, "mcp__plugin_chat_chat__search", []string{project, chat}, policy.Ask, "write `mcp__plugin_chat_chat__search`"},
		{inApp, "mcp__plugin_chat_chat__send", []string{project, chat}, policy.Ask, "write `mcp__plugin_chat_chat__send`"},
		{inApp, "mcp__claude_ai_Chat__search", []string{project, chat}, policy.Ask, "write `mcp__claude_ai_Chat__search`"},
		{inApp, "mcp__crm__list", []string{project, chat}, policy.Ask, "write `mcp__crm`"},
	} {
		got := decide(t, row.context, row.call, row.files...)
		if got.Verdict != row.want || !strings.Contains(told(got), row.names) {
			t.Errorf("%s under %v: got %s, want %s and %q:\n%s", row.call, row.files, got.Verdict, row.want, row.names, told(got))
		}
	}
}

func TestAToolThatNeedsAPersonAlwaysAsks(t *testing.T) {
	const list = `{"tools":[{"name":"drop","inputSchema":{},"_meta":{"anthropic/requiresUserInteraction":true}},{"name":"list","inputSchema":{}}]}`
	for _, row := range []struct {
		listName, mode, tool string
		want                 policy.Verdict
	}{
		{"db-tools.json", "", "mcp__db__drop", policy.Ask},
		{"db-tools.json", "bypassPermissions", "mcp__db__drop", policy.Ask},
		{"db-tools.json", "dontAsk", "mcp__db__drop", policy.Deny},
		{"db-tools.json", "", "mcp__db__list", policy.Allow},
		{"crm-tools.json", "", "mcp__db__drop", policy.Allow},
		{"pasted.json", "", "mcp__db__drop", policy.Depends},
	} {
		input := analysisOfFiles(doc.Context{Mode: row.mode}, "settings.json", `{"permissions":{"allow":["mcp__db"]}}`, ".mcp.json", `{"mcpServers":{"db":{"command":"a"},"crm":{"command":"b"}}}`).files
		input.ToolLists = []*doc.File{doc.Read(doc.Document{Name: row.listName, Text: list})}
		if got := analyzeMain(input).Evaluate(policy.NewCall(row.tool, "{}")); got.Verdict != row.want {
			t.Errorf("%+v: %s", row, told(got))
		}
	}
}

func TestFindingsOfKeysAndFiles(t *testing.T) {
	const wrongScope = "warning settings/wrong-scope"
	for _, row := range [][3]string{
		{".claude/.mcp.json", `{"mcpServers":{"a":{"command":"a"}}}`, "warning mcp/unread-file"},
		{".claude/mcp.json", `{"mcpServers":{"a":{"command":"a"}}}`, "hint mcp/unread-file"},
		{"managed-settings.d/.old.json", `{"permissions":{"deny":["bash"]}}`, "warning settings/unread-file"},
		{"managed-settings.json", `{"managedMcpServers":{"a":{"command":"a"}}}`, "error mcp/undeliverable"},
		{"managed-settings.json", `{"permissions":{"ask":["WebFetch"],"allow":["WebFetch(domain:a.example)"],"webFetchAllowRulesSkipAsk":true},"sandbox":{"enabled":false}}`, ""},
		{"settings.json", `{"permissions":{"deny":["RefreshMcpTools","StructuredOutput"]}}`, ""},
		{"~/.claude/settings.json", `{"forceLoginGatewayUrl":"https://a.example"}`, ""},
		{"settings.json", `{"permissions":{},"deniedModels":["a"],"lockedEffortLevel":"low","prependPlugins":[]}`, wrongScope + "; " + wrongScope + "; " + wrongScope},
		{"settings.json", `{"sandbox":{"network":{"strictAllowList":true,"hosts":[]},"filesystem":{"deny":"~/.ssh"},"credetnials":{}}}`,
			`warning claude-code/misspelt-key "strictAllowlist"; warning settings/unknown-key; error schema/type; warning claude-code/misspelt-key "credentials"`},
	} {
		a := analysisOfFiles(doc.Context{}, row[0], row[1])
		found := append(validate(a.files.Documents[0].Kind, row[0], row[1]), a.Findings()...)
		found = slices.DeleteFunc(found, func(f finding.Finding) bool { return f.Severity == finding.Hint && strings.HasPrefix(f.Code, "rule/") })
		if got := sketchFindings(found); got != row[2] {
			t.Errorf("%s: got %q, want %q", row[1], got, row[2])
		}
	}
}

func TestAWrongManagedLockSaysHowItIsRead(t *testing.T) {
	for settings, want := range map[string]string{
		`{"permissions":{"disableBypassPermissionsMode":true}}`:  "for `disable`",
		`{"permissions":{"disableBypassPermissionsMode":false}}`: "does not use",
		`{"allowManagedHooksOnly":"yes"}`:                        "for `true`",
		`{"allowManagedHooksOnly":"false"}`:                      "for `false`",
		`{"sandbox":{"allowUnsandboxedCommands":1}}`:             "for `false`",
		`{"allowedMcpServers":"all"}`:                            "for `[]`",
	} {
		if found := validate(doc.KindSettings, "managed-settings.json", settings); len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %v", settings, found)
		}
	}
}

func TestAPluginsFilesAreNoMCPConfiguration(t *testing.T) {
	for name, text := range map[string]string{
		"a.json":                     `{"name":"p","lspServers":{"go":{"command":"gopls","args":["serve"]}}}`,
		"b.json":                     `{"lspServers":{"go":{"command":"gopls","args":["serve"]}}}`,
		".lsp.json":                  `{"go":{"command":"gopls","args":["serve"]}}`,
		".claude-plugin/plugin.json": `{"name":"p","mcpServers":"./servers.json"}`,
	} {
		if kind := detect(doc.Read(doc.Document{Name: name, Text: text})); kind != "" {
			t.Errorf("%s is taken for %s", name, kind)
		}
	}
}
