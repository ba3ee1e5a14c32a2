package reach

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/config"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/rules"
	"github.com/permlens/permlens/core/policy"
)

var settings = config.Load(nil, doc.Context{Cwd: "/a/b", Home: "/a"})

func TestContains(t *testing.T) {
	for row, want := range map[string]bool{
		"Bash(git *) > Bash(git push:*)": true, "Bash(git push *) > Bash(git push*)": false, "Bash(* -h *) > Bash(tar -h *)": false,
		"Bash > Bash(make)": true, "Bash(make) > Bash": false, "Edit > Edit(src/**)": false,
		"Read(*.pem) > Read(keys/**/id*.pem)": true, "Read(~/**) > Read(.env)": true, "Read(/src/*.go) > Read(/src/**/a.go)": false,
		"WebFetch(domain:*.a.dev) > WebFetch(domain:*.x.A.dev)": true, "WebFetch(domain:*.a.dev) > WebFetch(domain:a.dev)": false,
		"mcp__db > mcp__db__list_*": true, "mcp__db__* > mcp__db": true, "mcp__db__l* > mcp__db": false,
	} {
		outer, inner, _ := strings.Cut(row, " > ")
		if got := Contains(settings, rules.Parse(outer, policy.Deny), rules.Parse(inner, policy.Allow)); got != want {
			t.Errorf("%s: got %v", row, got)
		}
	}
}

func TestExample(t *testing.T) {
	for text, want := range map[string]string{
		"Bash(rm -rf:*)": "rm -rf build", "Bash(git * main)": "git push main", "Read(./.env.*)": "/a/b/.env.prod",
		"Edit(~/Docs/**)": "/a/Docs/notes.txt", "WebFetch(domain:*.a.dev)": "https://docs.a.dev/", "mcp__db": "mcp__db__search",
	} {
		if call, found := Example(settings, rules.Parse(text, policy.Deny)); !found || Subject(call) != want {
			t.Errorf("%s: got %q, want %q", text, Subject(call), want)
		}
	}
}

// Whenever one random rule is said to contain another, the matchers must agree on every subject.
func TestContainmentIsSound(t *testing.T) {
	for _, family := range []struct {
		start, end, subjectStart string
		inRules, inSubjects      []string
		matches                  func(r *rules.Rule, subject string) bool
	}{
		{"Bash(", ")", "", []string{"a", "b", " ", " ", "*", " *", ":*", `\*`}, []string{"a", "b", " ", "*", ":"},
			func(r *rules.Rule, s string) bool { return rules.ParseCommand(r.Specifier).Matches(s) }},
		{"Read(", ")", "/a", []string{"a", "b", "/", "/", "*", "**/", "/**", "?", "[ab]", "~/", "//"}, []string{"/a", "/b", "/b", "a", "b"},
			func(r *rules.Rule, s string) bool { return r.IsWholeTool() || settings.Pattern(r).Covers(s) }},
		{"WebFetch(domain:", ")", "a", []string{"a", "b", ".", "*", "*."}, []string{"a", "b", ".a", ".b"}, (*rules.Rule).MatchesHost},
		{"mcp__", "", "mcp__a__", []string{"a", "a__", "b", "_", "__", "*"}, []string{"a", "b", "_"}, (*rules.Rule).Names},
	} {
		random := rand.New(rand.NewPCG(4, 23))
		draw := func(parts []string) (text string) {
			for range 1 + random.IntN(5) {
				text += parts[random.IntN(len(parts))]
			}
			return text
		}
		checked := 0
		for range 8000 {
			outer := rules.Parse(family.start+draw(family.inRules)+family.end, policy.Deny)
			inner := rules.Parse(family.start+draw(family.inRules)+family.end, config.Lists[random.IntN(3)])
			if !Contains(settings, outer, inner) || outer.IsWholeTool() && family.end != "" {
				continue
			}
			for range 100 {
				if subject := family.subjectStart + draw(family.inSubjects); family.matches(inner, subject) {
					if checked++; !family.matches(outer, subject) {
						t.Fatalf("%s is said to contain %s (%s), and misses %q", outer.Text, inner.Text, inner.List, subject)
					}
				}
			}
		}
		if checked < 500 {
			t.Errorf("%s: only %d subjects were checked", family.start, checked)
		}
	}
}
