package simulate

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/policy"
)

// session loads settings given as scope and text in turn. Text that is no sound JSON does not load.
func session(context doc.Context, files ...string) *Simulator {
	var sources []config.Source
	for file := range slices.Chunk(files, 2) {
		source := config.Source{File: doc.Read(doc.Document{Name: file[0] + ".json", Text: file[1]}), Scope: doc.Scope(file[0])}
		if i := slices.IndexFunc(source.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }); i >= 0 {
			source.Fault = &source.Findings[i]
		}
		sources = append(sources, source)
	}
	return New(config.Load(sources, context), context.Mode)
}

func inApp(mode string, files ...string) *Simulator {
	return session(doc.Context{Cwd: "/home/dev/app", Mode: mode}, files...)
}

func permissions(members string) string { return `{"permissions":{` + members + `}}` }

func callOn(tool, subject string) policy.Call {
	key := map[string]string{"WebFetch": "url", "Bash": "command", "PowerShell": "command", "Skill": "skill", "Agent": "subagent_type", "Grep": "path"}[tool]
	if key == "" {
		key = "file_path"
	}
	return policy.NewCall(tool, `{"`+key+`":`+doc.Quote(subject)+`}`)
}

func wantReason(t *testing.T, got policy.Decision, verdict policy.Verdict, reason string) {
	t.Helper()
	var told []string
	for _, r := range got.Reasons {
		told = append(told, string(r.Role)+": "+r.Message)
	}
	if all := strings.Join(told, "\n"); got.Verdict != verdict || strings.Count(all, reason) != 1 {
		t.Errorf("got %s, want %s and once %q, in:\n%s", got.Verdict, verdict, reason, all)
	}
}

func TestReasonsOfOtherRules(t *testing.T) {
	for _, c := range []struct {
		members, tool, subject string
		verdict                policy.Verdict
		reason                 string
	}{
		// These six are the public reports.
		{`"allow":["Read"],"deny":["Read(/home/dev/.ssh/**)"]`, "Read", "/home/dev/.ssh/config", policy.Allow, "as one '/' is not the root: write 'Read(//home/dev/.ssh/**)'"},
		{`"allow":["Read"],"deny":["Read(**/.env*)"]`, "Read", "/home/dev/other/.env", policy.Allow, "does not reach outside the working directory, as 'Read(//**/.env*)' would"},
		{`"allow":["Write(//home/dev/out/**)"]`, "Write", "/home/dev/out/a.json", policy.Ask, "take a path: write 'Edit(//home/dev/out/**)'"},
		{`"allow":["Edit(.claude/**)"]`, "Write", ".claude/commands/x.md", policy.Ask, "overridden: The allow rule 'Edit(.claude/**)' matches, but cannot allow a write to a protected path"},
		{`"allow":["mcp__*"]`, "mcp__crm__list", "", policy.Ask, "has to name its tool or MCP server: write 'mcp__crm'"},
		{`"allow":["WebFetch(domain:site.example)"]`, "WebFetch", "https://www.site.example/docs", policy.Ask, "add 'WebFetch(domain:www.site.example)'"},

		{`"deny":["Edit"]`, "Write", "a", policy.Ask, "covers the Edit tool only"},
		{`"allow":["Read(*)"]`, "Read", "/srv/a", policy.Ask, "stops at the workspace"},
		{`"allow":["WebFetch(https://a.example/*)"]`, "WebFetch", "https://a.example/x", policy.Ask, "lacks 'domain:': write 'WebFetch(domain:a.example)'"},
		{`"deny":["WebFetch(domain:a.example:8080)"]`, "WebFetch", "https://a.example:8080", policy.Ask, "has more than a host name"},
		{`"deny":["WebFetch(domain:*.a.example)"]`, "WebFetch", "https://a.example", policy.Ask, "does not cover 'a.example' itself"},
		{`"deny":["read(.env)"]`, "Read", ".env", policy.Allow, "wrong case: write 'Read(.env)'"},
		{`"allow":["mcp__github"]`, "mcp__GitHub__list", "", policy.Ask, "wrong case: write 'mcp__GitHub'"},
		{`"allow":["mcp__my.db"]`, "mcp__my_db__get", "", policy.Ask, "write 'mcp__my_db'"},
		{`"deny":["Read($HOME/.aws/**)"]`, "Read", "~/.aws/a", policy.Ask, "write 'Read(~/.aws/**)'"},
		{`"deny":["Read(*.pem)","Read(!a.pem)"]`, "Read", "a.pem", policy.Allow, "a later '!' rule exempts this path"},
		{`"deny":["Read(a)"],"allow":["Read(*)","Read(**)"]`, "Read", "a", policy.Deny, "'Read(**)' matches too, and loses"},
		{`"additionalDirectories":["//tmp"]`, "Read", "/tmp/a", policy.Ask, "write '/tmp'"},
		{`"ask":["Agent(Plan)"]`, "Agent", "plan", policy.Allow, "only a bare 'Agent' can be made to ask"},
		{`"deny":["Skill(dep*)"]`, "Skill", "deploy", policy.Depends, "takes its '*' as a plain character"},
		{`"deny":["Read(.env)"]`, "Grep", "", policy.Allow, "leaves out the files"},
		{`"deny":["Read(./.env)",]`, "Read", ".env", policy.Allow, "near-miss: Once the file loads, it is denied"},
		{`"deny":["Read(./.env)" "x"]`, "Read", ".env", policy.Allow, "too broken to tell"},
		{`"defaultMode":"bypassPermissions"`, "Write", "a", policy.Ask, "cannot start a session in 'bypassPermissions'"},
	} {
		t.Run(c.members, func(t *testing.T) {
			got := inApp("", "project", permissions(c.members)).Evaluate(callOn(c.tool, c.subject))
			wantReason(t, got, c.verdict, strings.ReplaceAll(c.reason, "'", "`"))
		})
	}
}

func TestManagedSettings(t *testing.T) {
	read, user := callOn("Read", ".env"), permissions(`"deny":["Read(.env)"]`)
	wantReason(t, inApp("", "managed", `{"allowManagedPermissionRulesOnly":true}`, "user", user).Evaluate(read), policy.Allow, "managed settings discard it")
	wantReason(t, inApp("", "managed", `{"a":1,}`, "user", user).Evaluate(read), policy.Depends, "Claude Code does not start")
	withheld := inApp("", "managed", permissions(`"allow":["Write"],"deny":"Bash"`))
	wantReason(t, withheld.Evaluate(callOn("Write", "a")), policy.Ask, "withhold their allow rules")
}

func TestFilePastALimitIsNoFirmAnswer(t *testing.T) {
	deep := `{"a":` + strings.Repeat("[", 2*doc.MaxDepth) + strings.Repeat("]", 2*doc.MaxDepth) + "}"
	wantReason(t, inApp("dontAsk", "project", deep).Evaluate(callOn("Write", "a")), policy.Depends, "Permlens cannot read")
}

func TestWhatTheRulesAloneSay(t *testing.T) {
	for _, c := range []struct {
		mode, members, tool, subject string
		alone                        policy.Verdict
		reason                       string
	}{
		{"auto", `"allow":["Bash(python3 *)"]`, "Bash", "ls && python3 a.py", policy.Allow, "sets aside"},
		{"auto", `"allow":["Bash"]`, "Bash", "make", policy.Allow, "sets aside"},
		{"auto", ``, "Agent", "Explore", policy.Allow, "classifier"},
		{"plan", ``, "WebFetch", "https://a.example", policy.Ask, "classifier"},
		{"", `"deny":["PowerShell(Remove-Item *)"]`, "PowerShell", "pwd; DEL a", policy.Deny, "was not measured"},
		{"", `"allow":["PowerShell(get-childitem:*)"]`, "PowerShell", "dir 'a;b'", policy.Allow, "was not measured"},
		{"dontAsk", ``, "Skill", "deploy", policy.Deny, "own file"},
	} {
		got := inApp(c.mode, "project", permissions(c.members)).Evaluate(callOn(c.tool, c.subject))
		if wantReason(t, got, policy.Depends, c.reason); got.Dependence != nil && got.Dependence.RulesAlone != c.alone {
			t.Errorf("%s %s: the rules alone say %s, want %s", c.tool, c.subject, got.Dependence.RulesAlone, c.alone)
		}
	}
}

// The cases were recorded with a hook that blocks.
func TestWhichHooksRun(t *testing.T) {
	for _, c := range []struct {
		matcher, members, tool, subject string
		runs                            bool
	}{
		{"Web", ``, "WebSearch", "", false},
		{"Web.", ``, "WebSearch", "", true},
		{"mcp__crm", ``, "mcp__crm__list", "", false},
		{"mcp__crm__*", ``, "mcp__crm__list", "", true},
		{"Foo, CronList", ``, "CronList", "", true},
		{"Foo | Read", ``, "Read", "a", true},
		{"^Task$", ``, "Agent", "", true},
		{"Bash(ls)", ``, "Bash", "ls", false},
		{"Cron(", ``, "CronList", "", false},
		{"(?!Foo)Skill", ``, "Skill", "init", true},
		{"*", `"async":true`, "Read", "a", false},
		{"Bash", `"if":"Bash(git push *)"`, "Bash", "ls", false},
		{"Bash", `"if":"Bash(git push *)"`, "Bash", "FOO=1 git push x", true},
		{"Write", `"if":"Edit(*.ts)"`, "Write", "a.ts", false},
		{"*", `"if":"Write(*.ts)"`, "Write", "a.ts", true},
	} {
		settings := `{"hooks":{"PreToolUse":[{"matcher":"` + c.matcher + `","hooks":[{` + c.members + `}]}]}}`
		if got := inApp("", "project", settings).Rule(callOn(c.tool, c.subject)); (got.Verdict == policy.Depends) != c.runs {
			t.Errorf("%s on %s %s: got %s", settings, c.tool, c.subject, got.Verdict)
		}
	}
}

func TestWhatHooksCannotDo(t *testing.T) {
	const hooks = `{"hooks":{"PreToolUse":[{"hooks":[{}]}]}}`
	write := callOn("Write", "a")
	wantReason(t, inApp("dontAsk", "user", hooks).Evaluate(write), policy.Depends, "hook")
	wantReason(t, inApp("dontAsk", "user", hooks).Evaluate(callOn("Write", ".git/a")), policy.Deny, "denies what would ask")
	wantReason(t, inApp("", "user", hooks, "project", permissions(`"deny":["Edit(a)"]`)).Evaluate(write), policy.Deny, "covers")
	wantReason(t, inApp("", "user", hooks, "project", `{"disableAllHooks":true}`).Evaluate(write), policy.Ask, "No rule")
	wantReason(t, inApp("", "managed", hooks, "project", `{"disableAllHooks":true}`).Evaluate(write), policy.Depends, "hook")
	wantReason(t, inApp("", "user", hooks, "managed", `{"allowManagedHooksOnly":true}`).Evaluate(write), policy.Ask, "No rule")
}

func TestFolders(t *testing.T) {
	unplaced := session(doc.Context{}, "user", permissions(`"deny":["Read(~/.ssh/**)"]`)).Evaluate(callOn("Read", "/Users/ann/.ssh/id"))
	wantReason(t, unplaced, policy.Ask, "Nothing tells the working directory")
	wantReason(t, unplaced, policy.Ask, "if the home folder is")

	named := config.Source{File: doc.Read(doc.Document{Name: "/Users/ann/shop/.claude/settings.json", Text: "{}"}), Scope: doc.ScopeProject}
	if c := config.Load([]config.Source{named}, doc.Context{}); c.Cwd != "/Users/ann/shop" || c.Home != "/Users/ann" || c.IsCwdAssumed {
		t.Errorf("the file's name gave %+v", c.Folders)
	}

	windows := session(doc.Context{Cwd: `D:\Code`}, "project", permissions(`"deny":["Read(//d/code/keys/**)"]`))
	wantReason(t, windows.Evaluate(callOn("Read", `keys\a`)), policy.Deny, "were not measured")
	wantReason(t, windows.Evaluate(callOn("Read", `d:\code\a`)), policy.Allow, "were not measured")
	wantReason(t, windows.Evaluate(callOn("Read", `\\host\share\a`)), policy.Ask, "another machine")
}

// FuzzRule holds that any rule gives a reasoned verdict, and that the same rule in deny beats it in allow.
func FuzzRule(f *testing.F) {
	f.Add("Read("+strings.Repeat("*a", 200)+"b)", "Read", strings.Repeat("a", 400))
	f.Add("Edit("+strings.Repeat("**/a/", 100)+"b)", "Write", strings.Repeat("a/", 200))
	f.Add("WebFetch(domain:*.a*)", "WebFetch", "https://u@0x7f.1:1/%2e")
	f.Add("Skill(:*)", "Skill", "/")
	f.Add("mcp__a__*", "mcp__a__b", "")
	f.Add(`Edit(!/[^a-]\)`, "Grep", `C:\a`)
	f.Add("PowerShell(ls:*)", "PowerShell", "'")
	f.Fuzz(func(t *testing.T, rule, tool, subject string) {
		list, call := `[`+doc.Quote(rule)+`]`, callOn(tool, subject)
		for _, mode := range []string{"default", "auto"} {
			got := inApp(mode, "project", permissions(`"allow":`+list+`,"deny":`+list)).Evaluate(call)
			if len(got.Reasons) == 0 || (got.Verdict == policy.Depends) != (got.Dependence != nil) {
				t.Fatalf("no sound decision: %+v", got)
			}
			if without := inApp(mode, "project", "{}").Rule(call); got.Verdict == policy.Allow && without.Verdict != policy.Allow && !strings.HasPrefix(rule, "Edit(") {
				t.Fatalf("the allow rule won: %+v", got)
			}
		}
	})
}
