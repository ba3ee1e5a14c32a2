package core

import (
	"fmt"
	"slices"

	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/policy"
)

// TestReport is the verdicts that a case's policy gives to the calls of its `expect`.
type TestReport struct {
	Calls []TestedCall `json:"calls"`
	// Guarantees are the promises about classes of calls, in their order.
	Guarantees []audit.Guarantee `json:"guarantees,omitempty"`
	// Failed counts the calls whose verdict is not the expected one, and the guarantees that are not proved.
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
func (c TestedCall) Fails() bool { return c.Expected != "" && !c.Meets(c.Expected) }

// Test evaluates the calls that the case expects verdicts for.
func (w *Workspace) Test() (TestReport, error) {
	setup, err := w.opened().OnlyPolicy()
	if err != nil {
		return TestReport{}, err
	}
	report := TestReport{Calls: []TestedCall{}}
	for i, pin := range w.opened().Case().Expect {
		if pin.IsGuarantee() {
			guarantee, err := w.opened().CheckGuarantee(pin)
			if err != nil {
				return TestReport{}, fmt.Errorf("guarantee %d: %w", i+1, err)
			}
			report.Guarantees = append(report.Guarantees, guarantee)
			if guarantee.Status != audit.Proved {
				report.Failed++
			}
			continue
		}
		call, decision, err := workspace.DecidePin(setup, pin)
		if err != nil {
			return TestReport{}, fmt.Errorf("call %d: %w", i+1, err)
		}
		tested := TestedCall{call, decision, policy.Verdict(pin.Verdict)}
		report.Calls = append(report.Calls, tested)
		if tested.Fails() {
			report.Failed++
		}
	}
	return report, nil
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
