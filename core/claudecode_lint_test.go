package core_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/sharedtest"
	"github.com/permlens/permlens/core/policy"
)

func openForLint(t *testing.T, subject doc.Case) *core.Workspace {
	t.Helper()
	subject.Version = doc.Version
	w, err := core.Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestCommonMistakesGetOneFindingEach(t *testing.T) {
	const crm = `"crm":{"command":"./crm"}`
	token := "ghp_" + strings.Repeat("Zq7Kd2", 6)
	// Each row has what is under `permissions`, the MCP servers, and the code.
	for _, row := range [][3]string{
		{`"allow":["Bash(curl -s *)"],"deny":["Bash(curl *)"]`, crm, "rule/shadowed"},
		{`"allow":["Bash(git push origin main)"],"ask":["Bash(git push *)"]`, crm, "rule/shadowed"},
		{`"allow":["Bash(ls*)"]`, crm, "rule/glued-star"},
		{`"allow":["Bash(git * main)"]`, crm, "rule/wildcard-subcommand"},
		{`"allow":["Bash(python3 *)"]`, crm, "rule/interpreter"},
		{`"deny":["Bash(git:* push)"]`, crm, "rule/colon-star-inside"},
		{`"allow":["Bash(make *)","Bash(make:*)"]`, crm, "rule/repeated"},
		{`"allow":["WebFetch(example.com)"]`, crm, "rule/no-domain"},
		{`"allow":["mcp__*"]`, crm, "rule/glob-in-allow"},
		{`"deny":["Write(src/**)"]`, crm, "rule/path-on-wrong-tool"},
		{`"deny":["Read(/etc/passwd)"]`, crm, "rule/single-slash"},
		{`"deny":["bash(rm *)"]`, crm, "rule/tool-name"},
		{`"deny":["Bash(command:rm *)"]`, crm, "rule/main-parameter"},
		{`"deny":["Bash(rm *"]`, crm, "rule/unclosed"},
		{`"deny":["mcp__githbu__delete_repo"]`, `"github":{"command":"./gh"}`, "mcp/misspelt-server"},
		{`"denny":["Bash(rm *)"]`, crm, "claude-code/misspelt-key"},
		{`"defaultMode":"acceptEdit"`, crm, "schema/enum"},
		{`"deny":["Bash(rm *)"],"deny":[]`, crm, "syntax/duplicate-key"},
		{`"deny":["Bash(rm *)",]`, crm, "syntax/trailing-comma"},
		{`"allow":["Bash(GH_TOKEN=` + token + ` gh pr list)"]`, crm, "settings/literal-secret"},
		{``, `"a":{"command":"./a","env":{"TOKEN":"` + token + `"}}`, "mcp/literal-secret"},
		{``, `"a":{"url":"https://a.dev/mcp"}`, "mcp/missing-type"},
		{``, `"a":{"type":"http","url":"http://a.dev/mcp"}`, "mcp/plain-http"},
		{``, `"a":{"command":"npx","args":["pkg@latest"]}`, "mcp/unpinned-package"},
		{`"deny":["mcp__my.db"]`, `"my.db":{"command":"./db"}`, "mcp/misspelt-server"},
	} {
		found := openForLint(t, doc.Case{Documents: []doc.Document{
			{Name: ".claude/settings.json", Text: `{"permissions":{` + row[0] + `}}`}, {Name: ".mcp.json", Text: `{"mcpServers":{` + row[1] + `}}`},
		}}).Check().Findings
		if len(found) != 1 || found[0].Code != row[2] || strings.Contains(found[0].Message, token[:8]) {
			t.Errorf("%s %s: got %+v, want %s", row[0], row[1], found, row[2])
		}
	}
}

func TestFlagsAreLinted(t *testing.T) {
	report := openForLint(t, doc.Case{
		Documents: []doc.Document{{Name: ".claude/settings.json", Text: `{}`}}, Context: doc.Context{DisallowedTools: "Write(src/**)"},
	}).Check()
	if len(report.Findings) != 1 || report.Findings[0].File != "--disallowedTools" || !strings.Contains(report.Headline, "`--disallowedTools` has 1 warning") {
		t.Errorf("got %+v", report)
	}
}

func TestPublicReportsAreExplained(t *testing.T) {
	// By the start of a call's input, the words that would have told the report's author why.
	why := map[string]string{
		`{"file_path":"/home/dev/.ssh/config"`:  "an absolute path starts with `//`",
		`{"file_path":"/home/dev/other/.env"`:   "reaches only the workspace",
		`{"file_path":"/home/dev/out/a.json"`:   "looks for paths only in `Read` and `Edit` rules",
		`{"file_path":"/home/dev/app/.claude/`:  "`.claude` is protected",
		`{"command":"git -C`:                    "`git -C . commit -m wip` runs unasked",
		`{"command":"AWS_PROFILE=`:              "`AWS_PROFILE=",
		`{"command":"echo`:                      "$(date +%s)",
		`{"command":"git reset`:                 "only at the end",
		`{"file_path":"/home/dev/app/.env"`:     "comma",
		`{"command":"make"`:                     "ignores a `defaultMode` of `bypassPermissions`",
		`{}`:                                    "Claude Code drops `*`",
		`{"url":"https://www.site.example/docs`: "`WebFetch(domain:site.example)`",
	}
	text := sharedtest.Text(t, sharedtest.Glob(t, "claude-code/reports.jsonl")[0])
	file := doc.Document{Name: "reports.jsonl", Text: text}
	scenarios, err := core.ReadScenarios(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, record := range doc.Read(file).Values {
		w := openForLint(t, scenarios[i].Case)
		report, err := w.Test()
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range report.Calls {
			if string(call.Expected) == record.Get("hoped").Str() {
				continue
			}
			wanted := "a cause that this test lists"
			for start, cause := range why {
				if strings.HasPrefix(string(call.Input.AppendCompact(nil)), start) {
					wanted = cause
				}
			}
			if !slices.ContainsFunc(w.Check().Findings, func(f finding.Finding) bool { return strings.Contains(f.Message, wanted) }) &&
				!slices.ContainsFunc(call.Reasons, func(r policy.Reason) bool { return strings.Contains(r.Message, wanted) }) {
				t.Errorf("line %d: nothing says %q, among %+v", i+1, wanted, call.Reasons)
			}
		}
	}
}
