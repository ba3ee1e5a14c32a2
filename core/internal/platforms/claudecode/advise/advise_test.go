package advise

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/calls"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/simulate"
	"github.com/permlens/permlens/core/policy"
)

const settings = `{"permissions": {"disableBypassPermissionsMode": "disable",
	"allow": ["Bash(npm test *)"], "ask": ["Bash(git * main)", "Bash(git push *)"], "deny": ["Read(./.env)", "Bash(curl *)"]}}`

func simulator(text string, scope doc.Scope) *simulate.Simulator {
	return simulate.New(config.Load([]config.Source{{File: read("s.json", text), Scope: scope}}, doc.Context{}), "")
}

func callOf(t *testing.T, text string) policy.Call {
	t.Helper()
	typed, err := calls.Read(text)
	if err != nil {
		t.Fatal(err)
	}
	return typed.Call
}

func TestChangesAreNarrowAndTheirFixesWork(t *testing.T) {
	for _, c := range []struct {
		scope      doc.Scope
		call, want string
	}{
		{doc.ScopeProject, "npm test && make a | head && make b", "allow +Bash(make a) +Bash(make b); deny +Bash(make a)"},
		{doc.ScopeProject, "npm test", "ask +Bash(npm test); deny +Bash(npm test)"},
		{doc.ScopeProject, "npm test > out/log", "allow +Edit(./out/log); deny +Bash(npm test)"},
		{doc.ScopeProject, "git push", "allow -Bash(git push *) +Bash(git push); deny +Bash(git push)"},
		{doc.ScopeProject, "curl a.example", "ask -Bash(curl *)"},
		{doc.ScopeProject, ".env", "allow -Read(./.env)"},
		{doc.ScopeProject, "Write a.ts", "allow +Edit(/a.ts); deny +Edit(/a.ts)"},
		{doc.ScopeUser, "Write a.ts", "allow +Edit(~/app/a.ts); deny +Edit(~/app/a.ts)"},
		{doc.ScopeProject, "/etc/hosts", "allow +Read(//etc/hosts); deny +Read(//etc/hosts)"},
		{doc.ScopeProject, "https://A.example/x", "allow +WebFetch(domain:a.example); deny +WebFetch(domain:a.example)"},
		{doc.ScopeProject, "mcp__crm__list", "allow +mcp__crm__list; deny +mcp__crm__list"},
		{doc.ScopeProject, "Write .git/config", "none; deny +Edit(./.git/config)"},
		{doc.ScopeProject, "rm -rf /", "none; deny +Bash(rm -rf /)"},
	} {
		call := callOf(t, c.call)
		var got []string
		for _, change := range Changes(simulator(settings, c.scope), call) {
			if change.Fix == nil {
				got = append(got, "none")
				continue
			}
			if after := simulator(change.Fix.Apply(settings), c.scope).Rule(call).Verdict; after != change.Goal {
				t.Errorf("%s: %s gives %s", c.call, change.Message, after)
			}
			got = append(got, strings.Join(append([]string{strings.Join(append([]string{string(change.Verdict)}, change.Remove...), " -")}, change.Add...), " +"))
		}
		if got := strings.Join(got, "; "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.call, got, c.want)
		}
	}
}

func TestModes(t *testing.T) {
	var got []string
	for _, m := range Modes(simulator(settings, doc.ScopeProject), callOf(t, "make")) {
		got = append(got, strings.TrimSpace(m.Mode+" "+string(m.Verdict)+" "+m.Remark))
	}
	if want := []string{"default ask assumed", "auto depends in a terminal", "acceptEdits ask"}; !slices.Equal(got[:3], want) || got[5] != "bypassPermissions" {
		t.Errorf("got %q", got)
	}
}

func TestSamplesComeFromTheRules(t *testing.T) {
	want := []string{"Read .env", "curl", "git example main", "npm test", "npm test && curl", "DEBUG=1 npm test", "sh -c 'curl'"}
	if got := Samples(simulator(settings, doc.ScopeProject).Config); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAdviceSaysEachThingOnce(t *testing.T) {
	for call, want := range map[string]string{
		"make":              "Add `Bash(make)` to `allow` in `s.json`.",
		"git push":          "In `s.json`, remove `Bash(git push *)` from `ask`, then add `Bash(git push)` to `allow`. The removal affects other calls too",
		"Write .git/config": "`.git` is protected, and no rule can",
	} {
		if got := Changes(simulator(settings, doc.ScopeProject), callOf(t, call))[0].Message; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", call, got, want)
		}
	}
}
