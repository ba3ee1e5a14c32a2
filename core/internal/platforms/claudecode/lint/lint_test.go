package lint_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/lint"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/reach"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/internal/sharedtest"
	"github.com/permlens/permlens/core/policy"
)

func source(scope doc.Scope, text string) config.Source {
	return config.Source{File: doc.Read(doc.Document{Name: string(scope) + ".json", Text: text}), Scope: scope}
}

func check(sources ...config.Source) []finding.Finding {
	return lint.Findings(config.Load(sources, doc.Context{}), nil)
}

// permissions writes settings from rules that start with + for allow, ? for ask and - for deny.
func permissions(marked ...string) string {
	lists := map[string][]string{}
	for _, rule := range marked {
		list := map[byte]string{'+': "allow", '?': "ask", '-': "deny"}[rule[0]]
		lists[list] = append(lists[list], rule[1:])
	}
	text, _ := json.MarshalIndent(map[string]any{"permissions": lists}, "", " ")
	return string(text)
}

func TestRules(t *testing.T) {
	// Each row has rules, and for its one finding the severity and code, and words of the message.
	for _, row := range [][3]string{
		{"-Bash(git\u00a0push *)", "warning rule/hidden-character", "Write `Bash(git push *)`"},
		{"+Read(sr\u202ec)", "warning rule/hidden-character", "holds `\\u202e`"},
		{"-Ba\u200bsh", "warning rule/hidden-character", "Write `Bash`"},
		{"+Bash(git status*) ¦ +Bash(npm run test:*) ¦ +Bash(command:*) ¦ +Bash(timeout:*) ¦ +Bash(ls src/*.go:*) ¦ +Bash(./bin/*) ¦ +Bash(cat *.md)"},
		{"+Bash(curl http://localhost:*/a) ¦ +Bash(npm run test:* --ci) ¦ +Bash(make a && make b) ¦ +Bash(python3 -m pytest *) ¦ +Task ¦ +mcp__db__*"},
		{"+Edit(/src/**) ¦ +Edit(.claude/worktrees/**) ¦ +Read(//etc/hosts) ¦ -Bash(rm -rf *) ¦ -Web* ¦ -Agent(model:opus)"},
		{"+Bash(git push*) ¦ ?Bash(git push *)"},
		{"+Edit(logs/a.log) ¦ -Edit(*.log) ¦ -Edit(!a.log)"},
		{"+Bash(git push origin:*) ¦ ?Bash(git push *)", "warning rule/shadowed", "ask wins over allow"},
		{"+Edit(keys/a.pem) ¦ -Edit(*.pem)", "warning rule/shadowed", "no Edit or Write"},
		{"+Read(//etc/**) ¦ ?Read(//etc/**) ¦ ?Bash(cat *) ¦ ?Bash(head *)", "warning rule/shadowed", "decides no Read"},
		{"+Edit(src/**) ¦ -Edit(//home/**) ¦ -Edit(//**/app/**) ¦ +Read(*) ¦ +Read ¦ -Edit(/private/**)"},
		{"+Edit(src/a) ¦ -Edit(//**/src/**)", "warning rule/shadowed", "no Edit or Write"},
		{"?Agent(Explore)", "warning rule/ask-on-name", "heeds no ask rule"},
		{"?Agent(model:opus) ¦ -Bash(curl * | sh) ¦ +Bash(find *) ¦ +Bash(git commit -m ':*)"},
		{"-Bash(cd * && make *)", "warning rule/compound-pattern", "only asks"},
		{"+Bash(curl *) ¦ +Bash(make *) ¦ -Bash(curl * | make)", "warning rule/compound-pattern", "is allowed"},
		{"+Bash(make * 2>&1)", "warning rule/compound-pattern", "without its redirects"},
		{"+Bash(watch *)", "warning rule/needs-exact", "`watch example`"},
		{"+Bash(ls*)", "warning rule/glued-star", "`lsof`"},
		{"+Grep(//srv/**)", "warning rule/path-on-wrong-tool", "`Read(//srv/**)`"},
		{"-Write(file_path:/etc/**)", "warning rule/main-parameter", "`Edit(//etc/**)`"},
		{"-Update(.env)", "warning rule/tool-name", "`Edit(.env)`"},
		{"-Edit(/private/tmp/**)", "warning rule/single-slash", "`Edit(//private/tmp/**)`"},
		{"-mcp__db__", "warning rule/mcp-name", "`mcp__db__*`"},
		{"-WebFetch(**)", "error rule/no-domain", "`WebFetch(domain:*)`"},
		{"-WebFetch(domain:.a.dev)", "warning rule/not-a-host", "`WebFetch(domain:*.a.dev)`"},
		{"?Read(.env)", "hint rule/way-round", "`cat .env`"},
		{"-Read", "hint rule/way-round", "`cat notes.txt`"},
		{"+Bash(curl *) ¦ -WebFetch(domain:a.dev)", "hint rule/way-round", "`curl https://a.dev/`"},
		{"+mcp__db__drop ¦ -mcp__*", "warning rule/shadowed", "`mcp__*`"},
		{"?Bash(curl -X *) ¦ -Bash(curl *)", "hint rule/shadowed", "deny wins over ask"},
		{"-Bash(rm *", "error rule/unclosed", "`Bash(rm *)`"},
		{"+Bash()", "error rule/empty", "`Bash` alone"},
		{"+", "error rule/empty", "no tool"},
		{"-mcp__db(drop)", "error rule/mcp-specifier", "denies nothing"},
		{"-WebFetch(https://a.dev/x)", "error rule/no-domain", "`WebFetch(domain:a.dev)`"},
		{"-Read(src:*)", "error rule/colon-star-in-path", "drops"},
		{"+WebSearch(**)", "error rule/no-specifier", "drops"},
		{"+WebFetch(domain:localhost:3000)", "warning rule/not-a-host", "`WebFetch(domain:localhost)`"},
		{"-Bash (rm *)", "warning rule/tool-name", "`Bash(rm *)`"},
		{"-git push", "warning rule/unknown-tool", "names no tool"},
		{"+Teleport", "hint rule/unknown-tool", "not known"},
		{"+LS", "hint rule/retired-tool", "no longer"},
		{"-delete_repo", "warning rule/short-mcp-name", "mcp__SERVER__TOOL"},
		{"+mcp__my.db", "warning rule/mcp-name", "`mcp__my_db`"},
		{"+Agent(model:opus)", "warning rule/parameter-in-allow", "only deny and ask"},
		{"-Write(/etc/**)", "warning rule/path-on-wrong-tool", "`Edit(//etc/**)`"},
		{"-Write(a/**) ¦ -Edit(a/**)", "hint rule/path-on-wrong-tool", "already"},
		{"-Edit(*.{pem,key})", "warning rule/path-syntax", "`{a,b}`"},
		{"-Edit(../x)", "warning rule/path-syntax", "`..`"},
		{"-Edit($HOME/.ssh/**)", "warning rule/path-syntax", "`Edit(~/.ssh/**)`"},
		{"-Edit(!a.log) ¦ -Edit(*.log)", "warning rule/idle-exemption", "before it"},
		{"+Edit(.git/hooks/*)", "warning rule/protected-path", "`.git` is protected"},
		{"+Bash( make )", "warning rule/stray-space", "`Bash(make)`"},
		{"+Bash(lsof -i :*)", "warning rule/stray-space", "`Bash(lsof -i :**)`"},
		{"-Bash(git push*:*)", "warning rule/star-before-colon", "`Bash(git push*)`"},
		{"-Bash(npm run deploy:*)", "hint rule/script-suffix", "`npm run deploy:prod`"},
		{"+Bash(make * && make install)", "warning rule/compound-pattern", "each command"},
		{"+Bash(fi) ¦ +Bash(make) ¦ +Bash(for f in a b) ¦ +Bash(done)", "warning rule/shell-fragment", "2 more rules"},
		{"+Bash(* --version)", "warning rule/wildcard-subcommand", "any program"},
		{"+mcp__db ¦ +mcp__db__*", "hint rule/repeated", "another spelling"},
		{"+Bash(git *) ¦ -Bash(git commit *)", "hint rule/way-round", "`git -C . commit -m wip`"},
		{"+Bash(rm *) ¦ -Bash(rm -rf *)", "hint rule/way-round", "`rm -fr build`"},
		{"+Bash(sh -c 'curl*) ¦ -Bash(curl *)", "hint rule/way-round", "`sh -c 'curl https://example.com'`"},
		{"-Read(./.env)", "hint rule/way-round", "`cat .en*`"},
		{"-Read(./.env) ¦ ?Bash(cat *) ¦ ?Bash(head *)"},
	} {
		text := permissions(strings.Split(row[0], " ¦ ")...)
		found := check(source(doc.ScopeProject, text))
		if len(found) == 0 && row[1] == "" {
			continue
		}
		if len(found) != 1 || string(found[0].Severity)+" "+found[0].Code != row[1] || !strings.Contains(found[0].Message, row[2]) {
			t.Errorf("%s: got %+v, want %q", row[0], found, row[1:])
			continue
		}
		if fix := found[0].Fix; fix != nil {
			fixed := source(doc.ScopeProject, fix.Apply(text))
			if left := check(fixed); !fixed.IsSound() || len(left) > 0 {
				t.Errorf("%s: the fix gives %s with %+v", row[0], fixed.Text, left)
			}
			if revives := row[0][0] == '+' && strings.HasPrefix(fix.Title, "Change"); revives != strings.HasSuffix(fix.Title, "than now)") {
				t.Errorf("%s: the fix is titled %q", row[0], fix.Title)
			}
		}
	}
}

func TestScopes(t *testing.T) {
	broken := source(doc.ScopeUser, `{"permissions":{"deny":["Bash(make *)",]}}`)
	broken.Fault = &broken.Findings[0]
	stray := config.Source{File: doc.Read(doc.Document{Name: "~/.claude/settings.local.json", Text: "{}"}), Scope: doc.ScopeLocal}
	const lock = `{"allowManagedPermissionRulesOnly":true}`
	for want, sources := range map[string][]config.Source{
		"":                        {source(doc.ScopeManaged, lock), source(doc.ScopeUser, `{"permissions":{"defaultMode":"auto"}}`)},
		"rule/repeated":           {source(doc.ScopeUser, permissions("-Edit(./**)", "-Edit(./**)"))},
		"settings/wrong-scope":    {source(doc.ScopeUser, lock)},
		"rule/managed-rules-only": {source(doc.ScopeManaged, lock), source(doc.ScopeUser, permissions("-Bash(rm *)"))},
		"rule/shadowed":           {broken, source(doc.ScopeProject, permissions("+Bash(make test)"))},
		"rule/relative-deny":      {source(doc.ScopeUser, permissions("-Read(.env)"))},
		"rule/single-slash":       {source(doc.ScopeUser, permissions("+Edit(/src/**)"))},
		"settings/mcp-servers":    {source(doc.ScopeUser, `{"mcpServers":{"a":{}}}`)},
		"settings/unread-file":    {stray},
		"settings/misplaced-key":  {source(doc.ScopeUser, `{"allowedTools":["Bash"]}`)},
		"settings/idle-directory": {source(doc.ScopeUser, `{"permissions":{"additionalDirectories":["//srv/a","/srv/b"]}}`)},
	} {
		if got := codes(check(sources...)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatElseTheSettingsSayCounts(t *testing.T) {
	for text, want := range map[string]string{
		`{"permissions":{"ask":["Edit(a.pem)"],"deny":["Edit(/**/*.pem)"]}}`:                                      "rule/shadowed",
		`{"permissions":{"ask":["Edit(a.pem)"],"deny":["Edit(/**/*.pem)"],"additionalDirectories":["/srv"]}}`:     "",
		`{"permissions":{"allow":["Edit(//srv/a.pem)"],"deny":["Edit(*.pem)"],"additionalDirectories":["/srv"]}}`: "rule/shadowed",
		`{"permissions":{"allow":["WebFetch(domain:a.dev)"],"deny":["WebFetch"]}}`:                                "rule/shadowed",
		`{"permissions":{"allow":["WebFetch(domain:a.dev)"],"deny":["WebFetch"]},"sandbox":{"enabled":true}}`:     "",
	} {
		if got := codes(check(source(doc.ScopeProject, text))); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func codes(found []finding.Finding) string {
	var all []string
	for _, f := range found {
		all = append(all, f.Code)
	}
	return strings.Join(all, " ")
}

func TestRemovalsChangeNoVerdict(t *testing.T) {
	pool := strings.Split("Read ¦ Read(*) ¦ Read(//etc/**) ¦ Read(//etc/hosts) ¦ Read(~/**) ¦ Read(.env) ¦ Read(**/.env) ¦ Edit ¦ Edit(*) ¦ Edit(//etc/**) ¦ "+
		"Write(//etc/**) ¦ Bash ¦ Bash(do*) ¦ Bash(docker *) ¦ Bash(docker:*) ¦ Bash(docker ps | sh *) ¦ Bash(docker ps | sh:*) ¦ Bash(fi) ¦ *", " ¦ ")
	var calls []policy.Call
	for _, file := range []string{"/etc/hosts", "/srv/app/.env", "/srv/lib/.env", "/home/dev/a"} {
		for _, tool := range strings.Fields("Read Grep Edit Write NotebookEdit") {
			calls = append(calls, reach.Call(tool, file))
		}
		calls = append(calls, reach.Call("Bash", "cat "+file))
	}
	calls = append(calls, reach.Call("Bash", "docker run a"), reach.Call("Monitor", "docker run a"), reach.Call("Bash", "docker ps | sh -e"))
	elsewhere := func(text string) *simulate.Simulator {
		return simulate.New(config.Load([]config.Source{source(doc.ScopeProject, text)}, doc.Context{Cwd: "/srv/app"}), "")
	}
	random, removals := rand.New(rand.NewPCG(4, 24)), 0
	for range 1000 {
		var marked []string
		for range 5 {
			marked = append(marked, string("++?-"[random.IntN(4)])+pool[random.IntN(len(pool))])
		}
		text := permissions(marked...)
		for _, f := range check(source(doc.ScopeProject, text)) {
			if f.Fix == nil || !strings.HasPrefix(f.Fix.Title, "Remove") {
				continue
			}
			removals++
			before, after := elsewhere(text), elsewhere(f.Fix.Apply(text))
			for _, call := range calls {
				if was, is := before.Rule(call).Verdict, after.Rule(call).Verdict; was != is {
					t.Fatalf("%v: %s\nIts fix turns %s %s from %s to %s", marked, f.Message, call.Tool, reach.Subject(call), was, is)
				}
			}
		}
	}
	if removals < 100 {
		t.Errorf("only %d removals were tried", removals)
	}
}

func TestNoFindingRepeatsASecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("Zq7Kd2", 6)
	found := check(source(doc.ScopeProject, permissions("+bash(gh auth "+token+")", "+Bash(gh "+token, "+Bash(echo "+token+")", "-Bash(echo *)")))
	if text, _ := json.Marshal(found); len(found) != 4 || strings.Contains(string(text), token[:8]) {
		t.Errorf("got %s", text)
	}
}

func TestFixesOfRandomRulesKeepTheFileSound(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 23))
	starts := strings.Fields("Bash( Bash( Read( Edit( Write( WebFetch( WebFetch(domain: Agent( mcp__ bash( é")
	parts := append(strings.Fields(`git rm ls a é * ** :* : / // ./ ~/ .. ! [ ] { , } ( ) \ ' | ; fi command:`), " ", " ", "\n")
	for range 400 {
		var marked []string
		for range 12 {
			rule := string("+?-"[random.IntN(3)]) + starts[random.IntN(len(starts))]
			for range random.IntN(5) {
				rule += parts[random.IntN(len(parts))]
			}
			marked = append(marked, rule+")")
		}
		text := permissions(marked...)
		for _, f := range check(source(config.Scopes[random.IntN(len(config.Scopes))], text)) {
			if strings.Contains(f.Message, "%!") || f.Fix != nil && !source(doc.ScopeProject, f.Fix.Apply(text)).IsSound() {
				t.Fatalf("%+v on %s", f, text)
			}
		}
	}
}

func manyRules(n int) config.Source {
	var marked []string
	for i := range n / 4 {
		marked = append(marked, fmt.Sprintf("+Bash(git a%d *)", i), fmt.Sprintf("-Bash(git d%d *)", i), fmt.Sprintf("+Edit(a%d/**)", i), fmt.Sprintf("-Read(d%d/**)", i))
	}
	return source(doc.ScopeProject, permissions(marked...))
}

func TestAHugeFileIsCutShort(t *testing.T) {
	if found := check(manyRules(20_000)); len(found) > 5 || found[len(found)-1].Code != "limit/lint" {
		t.Errorf("got %d findings, without the limit as the last", len(found))
	}
}

func TestFixesKeepRealFilesSound(t *testing.T) {
	for _, name := range sharedtest.Glob(t, "claude-code/real/settings-*.json") {
		file := source(doc.ScopeProject, sharedtest.Text(t, name))
		found := check(file)
		if len(found) > 20 || slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Code == "limit/lint" }) {
			t.Errorf("%s has %d findings, or was cut short", name, len(found))
		}
		for _, f := range found {
			if f.Fix != nil && file.IsSound() && !source(doc.ScopeProject, f.Fix.Apply(file.Text)).IsSound() {
				t.Errorf("%s: %q breaks the file", name, f.Fix.Title)
			}
		}
	}
}

func BenchmarkLargestRealFile(b *testing.B) {
	file := source(doc.ScopeProject, sharedtest.Text(b, sharedtest.Glob(b, "claude-code/real/settings-020.json")[0]))
	for b.Loop() {
		check(file)
	}
}

func BenchmarkHugeFile(b *testing.B) {
	file := manyRules(100_000)
	for b.Loop() {
		check(file)
	}
}
