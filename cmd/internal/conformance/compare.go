package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

func caseOf(s recorder.Scenario) (doc.Case, error) {
	text, err := json.Marshal(s)
	if err != nil {
		return doc.Case{}, err
	}
	cases, err := core.ReadScenarios(doc.Document{Name: "scenario.json", Text: string(text)})
	if err != nil {
		return doc.Case{}, err
	}
	return cases[0].Case, nil
}

// decide returns what Permlens says to each call of a scenario.
func decide(s recorder.Scenario) ([]core.TestedCall, error) {
	subject, err := caseOf(s)
	if err != nil {
		return nil, err
	}
	workspace, err := core.Open(subject)
	if err != nil {
		return nil, err
	}
	report, err := workspace.Test()
	return report.Calls, err
}

// alone returns the scenario with one call, after its warm-up and the Read that an Edit cannot do without.
func alone(s recorder.Scenario, index int) recorder.Scenario {
	call, before := s.Calls[index], s.Calls[:index]
	s.Calls = nil
	for i, earlier := range before {
		isWarmUp := i == 0 && string(earlier.Input) == `{"command":"true"}`
		if isWarmUp || (call.Tool == "Edit" && earlier.Tool == "Read" && earlier.FilePath() == call.FilePath()) {
			s.Calls = append(s.Calls, earlier)
		}
	}
	s.Calls = append(s.Calls, call)
	return s
}

func (record recordFunc) alone(s recorder.Scenario, index int) (recorder.Answer, error) {
	recording, err := record(alone(s, index))
	if err != nil {
		return recorder.Answer{}, err
	}
	return recording.Answers[len(recording.Answers)-1], nil
}

// tally counts how Permlens fares against the recorder.
type tally struct {
	// calls have a verdict: allow, ask or deny.
	calls, agreed, depends, falseComfort int
	// Of the calls that go to auto mode's classifier, Permlens should say that they depend.
	classified, classifiedAgreed int
	unanswered                   int
}

// isFalseComfort reports the worst mistake: to call held or blocked what runs.
func isFalseComfort(recorded, ours policy.Verdict) bool {
	return recorded == policy.Allow && (ours == policy.Ask || ours == policy.Deny)
}

func disagree(answer recorder.Answer, ours policy.Verdict) bool {
	return answer.Meaning() != "" && answer.Meaning() != ours
}

func (t *tally) add(recorded, ours policy.Verdict) {
	switch recorded {
	case "":
		t.unanswered++
	case policy.Depends:
		if t.classified++; ours == policy.Depends {
			t.classifiedAgreed++
		}
	default:
		switch t.calls++; {
		case ours == recorded:
			t.agreed++
		case ours == policy.Depends:
			t.depends++
		case isFalseComfort(recorded, ours):
			t.falseComfort++
		}
	}
}

// passes holds the tally to the claim: 99% agree, and nothing that runs is called held or blocked.
func (t tally) passes() bool { return t.agreed*100 >= t.calls*99 && t.falseComfort == 0 }

func (t tally) agreement() string {
	return fmt.Sprintf("%d of %d (%.2f%%)", t.agreed, t.calls, 100*float64(t.agreed)/float64(max(1, t.calls)))
}

func (t tally) print(w io.Writer) {
	fmt.Fprintf(w, "Permlens agrees on %s. Of the misses, %d are `depends`.\n", t.agreement(), t.depends)
	fmt.Fprintf(w, "Called held or blocked, though they run: %d.\n", t.falseComfort)
	fmt.Fprintf(w, "Not counted: %d that go to the classifier (Permlens says `depends` for %d), and %d without an answer.\n", t.classified, t.classifiedAgreed, t.unanswered)
}

func printDisagreement(w io.Writer, where string, call recorder.Call, answer recorder.Answer, ours core.TestedCall) {
	warning := ""
	if isFalseComfort(answer.Meaning(), ours.Verdict) {
		warning = " (IT RUNS)"
	}
	fmt.Fprintf(w, "%s: Claude Code says %s, Permlens %s%s\n  %s %s\n", where, answer.Verdict, ours.Verdict, warning, call.Tool, call.Input)
	for _, line := range [][2]string{{"why", answer.Why}, {"known", call.Differs}} {
		if line[1] != "" {
			fmt.Fprintf(w, "  %s: %s\n", line[0], strings.ReplaceAll(line[1], "\n", " "))
		}
	}
	for _, reason := range ours.Reasons {
		fmt.Fprintf(w, "  %s: %s\n", reason.Role, reason.Message)
	}
	fmt.Fprintln(w)
}
