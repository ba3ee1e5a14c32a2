package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/audit"
	"github.com/permlens/permlens/core/doc"
)

func testCommand(flags *flag.FlagSet) func([]string) error {
	asJSON := flags.Bool("json", false, "print a line of JSON for each case or scenario")
	caseFlags := declareCaseFlags(flags)
	return func(paths []string) error {
		var total tally
		for _, path := range paths {
			name, scenarios, err := readTests(path)
			if err != nil {
				return err
			}
			for _, scenario := range scenarios {
				where := fmt.Sprintf("%s:%d", name, scenario.Line)
				report, err := runTest(caseFlags, scenario.Case)
				if err != nil {
					return fmt.Errorf("%s: %w", where, err)
				}
				if total.add(report); !*asJSON {
					newPrinter(os.Stdout, scenario.Case).tests(where, report)
				} else if err := printJSON(report); err != nil {
					return err
				}
			}
		}
		if total.cases == 0 {
			return errors.New("no example in these pages states a verdict, so there is nothing to test")
		}
		if !*asJSON {
			fmt.Printf("%d of %d expected verdicts hold.\n", total.expected-total.failed, total.expected)
		}
		if total.failed > 0 {
			return errFound
		}
		return nil
	}
}

func readTests(path string) (name string, scenarios []core.Scenario, err error) {
	file, err := readFile(path)
	if err != nil {
		return "", nil, err
	}
	if hasExtension(file.Name, pageExtensions) {
		scenarios, err = readEmbeds(file)
		return file.Name, scenarios, err
	}
	if !doc.IsCase(file.Text) {
		scenarios, err = core.ReadScenarios(file)
		return file.Name, scenarios, err
	}
	stored, err := readCaseFile(file)
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	return file.Name, []core.Scenario{{Case: stored, Line: 1}}, nil
}

func runTest(flags *caseFlags, subject doc.Case) (core.TestReport, error) {
	_, workspace, err := flags.open(func(...string) (doc.Case, error) { return subject, nil })
	if err != nil {
		return core.TestReport{}, err
	}
	return workspace.Test()
}

type tally struct{ cases, expected, failed int }

func (t *tally) add(report core.TestReport) {
	t.cases++
	t.failed += report.Failed
	t.expected += len(report.Guarantees)
	for _, call := range report.Calls {
		if call.Expected != "" {
			t.expected++
		}
	}
}

// tests is silent about the calls that got the verdict they should.
func (p printer) tests(where string, report core.TestReport) {
	for _, guarantee := range report.Guarantees {
		if guarantee.Status == audit.Proved {
			continue
		}
		p.line(p.styled(bold, where+": "), p.styled(red, string(guarantee.Status)+": "), p.styled("", guarantee.Promise))
		p.line("  ", p.styled("", guarantee.Summary))
		for _, undoing := range guarantee.Undoings {
			p.line("  ", p.styled(bold, undoing.Way+" in "+undoing.File+": "), undoing.Text)
			p.line("    ", p.styled(faint, "lock: "), undoing.Lock)
		}
		if guarantee.Undoings == nil {
			p.reasons(guarantee.Reasons, true)
		}
		p.line()
	}
	for _, call := range report.Calls {
		switch {
		case call.Expected == "":
			p.callLine(call.Verdict, call.Call, where)
		case call.Fails():
			p.line(p.styled(bold, where+": "), p.styled(red, "expected "+string(call.Expected)+", got "+string(call.Verdict)))
			p.callLine(call.Verdict, call.Call, "")
			p.reasons(call.Reasons, true)
			p.line()
		}
	}
}
