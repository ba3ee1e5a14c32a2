package rules

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/policy"
)

func TestManyStarsDoNotBacktrack(t *testing.T) {
	pattern, text := ParseCommand(strings.Repeat("*a", 5_000)+"*b"), strings.Repeat("a", 100_000)
	if pattern.Matches(text) || !pattern.Matches(text+"b") {
		t.Error("only the text that ends in b should match")
	}
}

// FuzzCommandRule holds that a spelled rule reads back, and that the index hides no match.
func FuzzCommandRule(f *testing.F) {
	for _, seed := range [][2]string{{"git *", "git"}, {"npm run:*", "npm  run a"}, {"* --help", "a --help"}, {`echo \(a\*)`, "echo (a*)"}, {"a/**/b *", "a/b c"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, specifier, command string) {
		r := Parse(Spell(Bash, specifier), policy.Deny)
		if r.IsWholeTool() {
			return
		}
		if r.Specifier != specifier || r.Fault != Sound {
			t.Fatalf("%s reads as %q, with fault %d", r.Text, r.Specifier, r.Fault)
		}
		var list List
		list.Add(r)
		if isFound := len(slices.Collect(list.Matching(command))) > 0; isFound != ParseCommand(specifier).Matches(command) {
			t.Errorf("the index and the pattern %q disagree on %q", specifier, command)
		}
	})
}

func FuzzGlob(f *testing.F) {
	f.Add("mcp__*__get*", "mcp__db__get_row")
	f.Add("a*a", "a")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		peer, err := regexp.Compile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + `$`)
		if err != nil || strings.ToValidUTF8(text, "") != text {
			return
		}
		if got := Glob(pattern, text); got != peer.MatchString(text) {
			t.Errorf("Glob(%q, %q) = %t", pattern, text, got)
		}
	})
}
