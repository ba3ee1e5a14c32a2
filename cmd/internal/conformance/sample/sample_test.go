package sample

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

var files = []Real{
	{"a.json", []byte(`{"allow":["Bash(frob sync:*)","Bash(*)","Read(*)","Read(!)","mcp__*","mcp__own",5],"deny":["Edit(vault/**)","Edit(.claude/settings.json)","WebFetch(domain:own.example)","WebFetch(domain:192.0.2.1)"]}`)},
	{"b.json", []byte(`"not an object"`)},
}

func draw(seed uint64, count int) (scenarios []recorder.Scenario, calls []string) {
	source := New(seed, files)
	for range count {
		s := source.Next()
		scenarios = append(scenarios, s)
		for _, call := range s.Calls {
			calls = append(calls, call.Tool+string(call.Input))
		}
	}
	return scenarios, calls
}

func TestSeedDecidesTheDraw(t *testing.T) {
	first, calls := draw(1, 24)
	if again, _ := draw(1, 24); !reflect.DeepEqual(first, again) {
		t.Error("one seed gave two draws")
	}
	_, others := draw(2, 24)
	shared := slices.DeleteFunc(slices.Clone(calls), func(call string) bool { return !slices.Contains(others, call) })
	if t.Logf("two seeds share %d of %d calls", len(shared), len(calls)); len(shared)*5 > len(calls) {
		t.Fail()
	}
}

func TestCallsFollowTheRules(t *testing.T) {
	scenarios, calls := draw(3, 90)
	all := strings.Join(calls, "\n")
	for _, want := range []string{`"frob sync `, "/vault/", "own.example", "mcp__own__"} {
		if !strings.Contains(all, want) {
			t.Errorf("no call has %s", want)
		}
	}
	for _, unwanted := range []string{"«", "»", "⏎", "<word>", "CMD", "192.0.2.1", `"file_path":"/home/dev/app/.claude/settings.json"`} {
		if strings.Contains(all, unwanted) {
			t.Errorf("a call has %s", unwanted)
		}
	}
	if underReal := slices.DeleteFunc(scenarios, func(s recorder.Scenario) bool { return s.Family == Random }); len(underReal) != 60 {
		t.Errorf("%d of 90 scenarios use a real file", len(underReal))
	}
}

func TestGrammarIsComplete(t *testing.T) {
	for _, list := range phrases {
		for _, phrase := range list {
			if strings.ContainsAny(choice.ReplaceAllString(phrase, ""), "«»") {
				t.Errorf("%s: a choice is nested or unclosed", phrase)
			}
			for _, name := range reference.FindAllString(phrase, -1) {
				if phrases[strings.Trim(name, "<>")] == nil {
					t.Errorf("%s: there is no list %s", phrase, name)
				}
			}
		}
	}
}
