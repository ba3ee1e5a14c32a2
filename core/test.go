package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/policy"
)

// TestReport is the verdicts that a case's policy gives to the calls of its `expect`.
type TestReport struct {
	Calls []TestedCall `json:"calls"`
	// Failed counts the calls whose verdict is not the expected one.
	Failed int `json:"failed"`
}

// TestedCall is one call with its decision.
type TestedCall struct {
	policy.Call
	policy.Decision
	// Expected is empty for a call that was only to be evaluated.
	Expected policy.Verdict `json:"expected"`
}

// Fails reports whether the call has another verdict than the expected one.
func (c TestedCall) Fails() bool { return c.Expected != "" && c.Expected != c.Verdict }

var verdicts = []policy.Verdict{policy.Allow, policy.Ask, policy.Deny, policy.Depends}

// Test evaluates the calls that the case expects verdicts for.
func (w *Workspace) Test() (TestReport, error) {
	report := TestReport{Calls: []TestedCall{}}
	a, err := w.onlyPolicy()
	if err != nil {
		return TestReport{}, err
	}
	for i, expected := range w.subject.Expect {
		tested, err := a.test(expected)
		if err != nil {
			return TestReport{}, fmt.Errorf("call %d: %w", i+1, err)
		}
		if report.Calls = append(report.Calls, tested); tested.Fails() {
			report.Failed++
		}
	}
	return report, nil
}

func (a *analysis) test(expected doc.Expectation) (TestedCall, error) {
	verdict, input := policy.Verdict(expected.Verdict), cmp.Or(string(expected.Input), "null")
	if input == "null" {
		input = "{}"
	}
	switch {
	case expected.Tool == "":
		return TestedCall{}, errors.New("the call names no `tool`")
	case policy.NewCall(expected.Tool, input).Input.Type() != doc.Object:
		return TestedCall{}, errors.New("the call's `input` must be an object")
	}
	decided, err := a.decide(`{"tool":` + doc.Quote(expected.Tool) + `,"input":` + input + "}")
	return TestedCall{decided.Call, decided.Decision, verdict}, cmp.Or(err, checkChoice("verdict", verdict, verdicts))
}

// onlyPolicy returns the analysis of the one platform that the case has a policy for.
func (w *Workspace) onlyPolicy() (*analysis, error) {
	switch found := slices.DeleteFunc(w.analyzeAll(), func(a *analysis) bool { return a.Policy() == nil }); len(found) {
	case 0:
		return nil, w.whyNoPolicy()
	case 1:
		return found[0], found[0].CheckContext()
	}
	return nil, errors.New("the case has policies of two platforms, so it is not clear which one the calls are for")
}

// Scenario is a case that stands somewhere in a file.
type Scenario struct {
	doc.Case
	Line int
}

// ReadScenarios imports recorded scenarios of Claude Code, one JSON object each, as cases.
func ReadScenarios(d doc.Document) ([]Scenario, error) {
	f := doc.Read(d)
	if i := slices.IndexFunc(f.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }); i >= 0 {
		return nil, fmt.Errorf("%s:%d: %s", d.Name, f.Findings[i].Line, f.Findings[i].Message)
	}
	var scenarios []Scenario
	for _, record := range f.Records {
		c, err := claudecode.ImportScenario(record)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: this is neither a case file nor a scenario: %w", d.Name, record.Place().Line, err)
		}
		scenarios = append(scenarios, Scenario{c, record.Place().Line})
	}
	if scenarios == nil {
		return nil, fmt.Errorf("%s holds nothing to test", words.Code(d.Name))
	}
	return scenarios, nil
}
