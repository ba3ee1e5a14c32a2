package simulate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

// bashRules writes a list of rules from their patterns.
func bashRules(list string, patterns ...string) string {
	quoted := make([]string, len(patterns))
	for i, pattern := range patterns {
		quoted[i] = doc.Quote("Bash(" + pattern + ")")
	}
	return `"` + list + `":[` + strings.Join(quoted, ",") + `]`
}

func TestBashReasons(t *testing.T) {
	allow := func(patterns ...string) string { return bashRules("allow", patterns...) }
	deny := func(pattern string) string { return `"allow":["Bash"],` + bashRules("deny", pattern) }
	for _, c := range []struct {
		members, line string
		verdict       policy.Verdict
		reason        string
	}{
		// These four are the public reports.
		{allow("git *") + "," + bashRules("deny", "git commit *"), "git -C /home/dev/app commit -m x", policy.Allow, "'Bash(git commit *)' would match, but for '-C /home/dev/app' before the subcommand"},
		{allow("aws:*"), "AWS_PROFILE=dev aws s3 ls", policy.Ask, "'Bash(aws:*)' would match, but for 'AWS_PROFILE='"},
		{allow("echo *"), `echo "run-$(date +%s)"`, policy.Ask, "No rule allows 'date +%s', and no command counts as read-only in a line with '$(date +%s)'"},
		{allow("git *") + "," + bashRules("deny", "git reset:* --hard"), "git reset HEAD --hard", policy.Allow, "special only at the end: write 'Bash(git reset * --hard)'"},

		{allow("make *") + "," + bashRules("ask", "git push *"), "A=1 make && git push", policy.Ask, "'Bash(make *)' would match, but for 'A='"},
		{allow("make *"), "sudo -u a A=1 make", policy.Ask, "but for 'sudo -u a' and 'A='"},
		{allow("make *"), "/usr/bin/make", policy.Ask, "but for the path '/usr/bin/'"},
		{allow("make *"), `CI="1" make`, policy.Ask, `but for the value in 'CI="1"'`},
		{allow("make *"), "make $(nproc)", policy.Ask, "would allow 'make $(nproc)', but for the command substitution '$(nproc)'"},
		{allow("make *"), "make &", policy.Ask, "so no rule can allow it"},
		{allow("make *"), "make\nls", policy.Ask, "read-only in a line with a line break"},
		{allow("make *"), "time ls", policy.Ask, "does not count as read-only under 'time'"},
		{allow("make lint"), "make lint -j4", policy.Ask, "is exact, and would match, but for the extra '-j4'"},
		{allow("make lint"), `make "lint"`, policy.Ask, "but for the quotes"},
		{allow(" make "), "make", policy.Ask, "has a space at its edge"},
		{allow("npm run test:*"), "npm run test:unit", policy.Ask, "needs a space after 'npm run test', where 'Bash(npm run test*)' would not"},
		{allow("go test * ./cmd"), "go test ./cmd", policy.Ask, "needs an argument in the place of its '*'"},
		{allow("for f in *"), "for f in a; do make; done", policy.Ask, "never its keywords"},
		{allow("a * && b *"), "a 1 && b 2", policy.Ask, "spans several commands"},
		{allow("source *"), "source env.sh", policy.Ask, "The line has 'source', which can run other commands"},
		{allow("source env.sh"), "source env.sh", policy.Allow, "covers the line as a whole"},
		{deny("curl *"), `sh -c "cd a; curl b"`, policy.Allow, "would match 'curl b', but does not see through 'sh -c'"},
		{deny("rm *"), `sh -c "cd a; rm b"`, policy.Ask, "The script removes files"},
		{deny("prisma *"), "npx -y prisma reset", policy.Allow, "does not see through 'npx'"},
		{deny("git push --force *"), "git push origin --force", policy.Allow, "but for the order of the arguments"},
		{deny("echo * > /etc/*"), "echo a > /etc/b", policy.Allow, "sees no redirect"},
		{allow("git *") + "," + bashRules("deny", "git push *"), "ls && git push", policy.Deny, "overridden: The allow rule 'Bash(git *)'"},
		{allow("npx:acme:*"), "npx acme init", policy.Ask, "has a colon where the command has a space: write 'Bash(npx acme:*)'"},
		{allow("//home/dev/bin/notify:*"), "/home/dev/bin/notify hi", policy.Ask, "write 'Bash(/home/dev/bin/notify:*)'"},
		{deny("node //srv/a.js"), "node /srv/a.js", policy.Allow, "write 'Bash(node /srv/a.js)'"},
		{`"allow":["Bash"],"deny":["PowerShell(git push *)"]`, "git push", policy.Allow, "does not cover the Bash tool: add 'Bash(git push *)'"},
		{`"deny":["bash(rm *)"]`, "rm a", policy.Ask, "wrong case"},
	} {
		t.Run(c.line, func(t *testing.T) {
			got := inApp("default", "project", permissions(c.members)).Evaluate(callOn("Bash", c.line))
			wantReason(t, got, c.verdict, strings.ReplaceAll(c.reason, "'", "`"))
		})
	}
}

func TestABashRuleNearlyMatchesPowerShell(t *testing.T) {
	s := inApp("default", "project", permissions(`"allow":["PowerShell"],`+bashRules("deny", "python *")))
	wantReason(t, s.Evaluate(callOn("PowerShell", "python migrate.py")), policy.Depends, "does not cover the PowerShell tool: add `PowerShell(python *)`")
}

func TestACriticalRemovalInAutoNeverRunsUnasked(t *testing.T) {
	got := inApp("auto", "project", permissions(bashRules("allow", "rm *"))).Evaluate(callOn("Bash", "rm -rf ~"))
	if got.Dependence == nil || !slices.Equal(got.Dependence.Outcomes, []policy.Verdict{policy.Ask, policy.Deny}) {
		t.Errorf("got %s", got.Summary)
	}
}

func TestEachCommandIsAPartWithItsOwnRule(t *testing.T) {
	s := inApp("default", "project", permissions(bashRules("allow", "make *")+","+bashRules("ask", "git push *")))
	var got []string
	for _, part := range s.Evaluate(callOn("Bash", "make | tail -1 && git push")).Parts {
		got = append(got, fmt.Sprint(part.Verdict, ": ", part.Reasons[0].Message))
	}
	want := []string{"allow: The allow rule `Bash(make *)` covers `make`.", "allow: `tail -1` only reads.", "ask: The ask rule `Bash(git push *)` covers `git push`."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSandbox(t *testing.T) {
	const on = `"enabled":true,"autoAllowBashIfSandboxed":true`
	for _, c := range []struct {
		mode, sandbox, input string
		want                 policy.Verdict
	}{
		{"default", on, `"command":"make $X"`, policy.Depends},
		{"dontAsk", on, `"command":"make"`, policy.Depends},
		{"default", on, `"command":"git push"`, policy.Ask},
		{"default", on, `"command":"curl a"`, policy.Deny},
		{"default", on, `"command":"rm -rf /"`, policy.Ask},
		{"default", on, `"command":"make","dangerouslyDisableSandbox":true`, policy.Ask},
		{"default", on + `,"allowUnsandboxedCommands":false`, `"command":"make","dangerouslyDisableSandbox":true`, policy.Depends},
		{"default", on + `,"excludedCommands":["make *"]`, `"command":"make a"`, policy.Ask},
		{"default", `"enabled":true`, `"command":"make"`, policy.Ask},
		{"default", `"enabled":false`, `"command":"make"`, policy.Ask},
	} {
		settings := `{"sandbox":{` + c.sandbox + `},"permissions":{"ask":["Bash(git push *)"],"deny":["Bash(curl *)"]}}`
		got := inApp(c.mode, "project", settings).Evaluate(policy.NewCall("Bash", "{"+c.input+"}"))
		if got.Verdict != c.want || got.Verdict == policy.Depends && (got.Dependence.RulesAlone == policy.Allow || !strings.Contains(got.Dependence.On, "sandbox")) {
			t.Errorf("%s with %s in %s: got %s, want %s: %s", c.input, c.sandbox, c.mode, got.Verdict, c.want, got.Summary)
		}
	}
}

func TestHugeLines(t *testing.T) {
	s := inApp("default", "project", permissions(bashRules("allow", "make *")+","+bashRules("deny", "zap *")))
	for name, c := range map[string]struct {
		line string
		want policy.Verdict
	}{
		"a long chain":    {strings.Repeat("make && ", 1_000) + "make", policy.Allow},
		"a deny after it": {strings.Repeat("make | ", 1_900) + "zap", policy.Deny},
		"code":            {"make <<'EOF'\n" + strings.Repeat("if (a && b) then do [\n", 400) + "EOF", policy.Allow},
		"much prose":      {"make <<'EOF'\n" + strings.Repeat("In that case (then, do.\n", 10_000) + "EOF", policy.Ask},
		"wrappers":        {strings.Repeat("sudo nice ", 9_000) + "zap", policy.Deny},
		"many words":      {"make " + strings.Repeat("a ", 20_000) + "; zap", policy.Depends},
		"many bytes":      {"make " + strings.Repeat("a", 250_000) + "; zap", policy.Depends},
		"many commands":   {strings.Repeat("make;", 50_000), policy.Depends},
		"subshells":       {strings.Repeat("( ", 5_000), policy.Depends},
		"conditionals":    {strings.Repeat("if ", 5_000), policy.Depends},
		"variables":       {"make " + strings.Repeat("${a:-", 5_000), policy.Depends},
		"substitutions":   {"make " + strings.Repeat(`"$(`, 5_000), policy.Depends},
		"negations":       {"[[ " + strings.Repeat("! ", 5_000), policy.Depends},
	} {
		if got := s.Evaluate(callOn("Bash", c.line)); got.Verdict != c.want {
			t.Errorf("%s: got %s, want %s: %.200s", name, got.Verdict, c.want, got.Summary)
		}
	}
}

// FuzzBash holds that any line gets a reasoned verdict, and that a denied command before it is never let through.
func FuzzBash(f *testing.F) {
	for _, seed := range []string{
		"make a && ls | wc", "a \"$(cat <<'E'\nb\nE\n)\"", "a <<E\n$(b)", "X=a; $X `b`", "for f in {a,b}; do a $f; done", "a 'b", "a \\",
		"time -p", "sudo -u", "env -S ''", "[[ a =~ (b ]]", "export a[1]=$((1+", "git -C", "sh -c 'eval a'", "a >", "${a/b/c} $'", "find -exec",
		`a"$(b<"`,
	} {
		f.Add(seed)
	}
	s := inApp("default", "project", permissions(bashRules("allow", "make *", "a")+","+bashRules("deny", "zap *")))
	f.Fuzz(func(t *testing.T, line string) {
		if got := s.Evaluate(callOn("Bash", line)); got.Verdict == "" || len(got.Reasons) == 0 {
			t.Errorf("no verdict or no reason: %+v", got)
		}
		if got := s.Rule(callOn("Bash", "zap a\n"+line)); got.Verdict != policy.Deny && got.Verdict != policy.Depends {
			t.Errorf("after a denied command: got %s, as %s", got.Verdict, got.Why)
		}
	})
}

func BenchmarkBashVerdict(b *testing.B) {
	programs := strings.Fields("git npm make docker cargo go gh pytest kubectl curl")
	call := callOn("Bash", `git add . && npm run build 2>&1 | tail -5`)
	for _, size := range []int{20, 1_042} {
		patterns := make([]string, size-2, size)
		for i := range patterns {
			patterns[i] = fmt.Sprintf("%s task%d%s", programs[i%len(programs)], i, []string{"", ":*", " * --all"}[i%3])
		}
		s := inApp("default", "project", permissions(bashRules("allow", append(patterns, "git add *", "npm run *")...)))
		b.Run(fmt.Sprint(size, " rules"), func(b *testing.B) {
			for b.Loop() {
				s.Rule(call)
			}
		})
	}
}

// FuzzRestriction holds that one more deny or ask rule lets nothing run that did not run before.
func FuzzRestriction(f *testing.F) {
	f.Add("Bash(make *)", "Bash(* | *)", "make | foo")
	f.Add("Bash(cat a | zap)", "Read(a)", "cd src && cat a")
	f.Add("Bash(cat /etc/a && zap)", "Read(//etc/**)", "cat /etc/a && zap")
	f.Add("Bash", "Edit(!a)", "rm -rf ~ > a")
	f.Fuzz(func(t *testing.T, allow, restriction, line string) {
		allowed, call := `"allow":[`+doc.Quote(allow)+`]`, callOn("Bash", line)
		if inApp("default", "project", permissions(allowed)).Rule(call).Verdict == policy.Allow {
			return
		}
		for _, list := range []string{"deny", "ask"} {
			if got := inApp("default", "project", permissions(allowed+`,"`+list+`":[`+doc.Quote(restriction)+`]`)).Rule(call); got.Verdict == policy.Allow {
				t.Errorf("the %s rule lets it run, as %s", list, got.Why)
			}
		}
	})
}

func TestAnInputWithoutACommandHasNoVerdict(t *testing.T) {
	wantReason(t, inApp("default", "project", "{}").Evaluate(policy.NewCall("Bash", `{"cmd":"rm x"}`)), policy.Depends, "has no")
}
