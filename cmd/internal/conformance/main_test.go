package main

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

const scenario = `{"label": 1, "settings": {"project": {"permissions": {"deny": ["Bash(make *)"]}}}, "calls": [` +
	`{"tool": "Bash", "input": {"command": "make"}, "verdict": "deny", "why": "old"}, {"tool": "Bash", "input": {"command": "pwd"}, "verdict": "allow"}]}`

func stored(t *testing.T) []storedScenario {
	t.Helper()
	scenarios, err := readScenarios("a.jsonl", strings.NewReader("\ufeff\r\n"+scenario+"\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return scenarios
}

// answering stands in for Claude Code, with one verdict for a call among others and one for a call alone.
func answering(together, alone string) recordFunc {
	return func(s recorder.Scenario) (recorder.Recording, error) {
		if len(s.Calls) == 1 {
			return recorder.Recording{Answers: []recorder.Answer{{Verdict: alone}}}, nil
		}
		return recorder.Recording{Answers: []recorder.Answer{{Verdict: together}, {Verdict: "allow"}}}, nil
	}
}

func TestAnnotateKeepsTheRest(t *testing.T) {
	recording, _ := answering("ask", "")(stored(t)[0].Scenario)
	got, err := annotate(stored(t)[0].text, recording, true)
	want := `{"label":1,"settings":{"project":{"permissions":{"deny":["Bash(make *)"]}}},"calls":[` +
		`{"tool":"Bash","input":{"command":"make"},"verdict":"ask"},{"tool":"Bash","input":{"command":"pwd"},"verdict":"allow"}]}`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCheckNamesWhatChanged(t *testing.T) {
	if err := check(io.Discard, answering(recorder.Removed, ""), stored(t)); err != nil {
		t.Errorf("a removed tool is denied: %v", err)
	}
	var report strings.Builder
	if err := check(&report, answering("allow", "allow"), stored(t)); !errors.Is(err, errDiffers) {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{"a.jsonl:2: recorded as deny, now allow", "Permlens deny (IT RUNS)", "`Bash(make *)`", "1 of 2 recorded verdicts"} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &report)
		}
	}
}

func TestDrawCountsTheAnswerAlone(t *testing.T) {
	for _, c := range []struct {
		together, alone string
		want            tally
		passes          bool
	}{
		{"deny", "", tally{calls: 2, agreed: 2}, true},
		{"allow", "deny", tally{calls: 2, agreed: 2}, true},
		{"allow", "allow", tally{calls: 2, agreed: 1, falseComfort: 1}, false},
		{"ask", "ask", tally{calls: 2, agreed: 1}, false},
		{recorder.Invalid, "", tally{calls: 1, agreed: 1, unanswered: 1}, true},
		{recorder.Classifier, recorder.Classifier, tally{calls: 1, agreed: 1, classified: 1}, true},
	} {
		d := drawing{record: answering(c.together, c.alone), report: io.Discard, saved: io.Discard}
		if err := d.play("", stored(t)[0].Scenario); err != nil || d.total != c.want || d.total.passes() != c.passes {
			t.Errorf("%s, then %s: got %+v, %v", c.together, c.alone, d.total, err)
		}
	}
}

func TestDependsIsAMiss(t *testing.T) {
	var got tally
	if got.add("allow", "depends"); got != (tally{calls: 1, depends: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestVersionIsTheModelledOne(t *testing.T) {
	source, err := os.ReadFile("../../../core/internal/platforms/claudecode/release/release.go")
	if !strings.Contains(string(source), `Version = "`+modelledVersion+`"`) {
		t.Errorf("release.Version is not %s (%v)", modelledVersion, err)
	}
}
