package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
	"github.com/permlens/permlens/cmd/internal/conformance/sample"
	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/policy"
)

// auditCommand asks for the verdict of every witness in the audits of real files.
func auditCommand(flags *flag.FlagSet) func(recordFunc) error {
	folder := flags.String("real", "../shared/claude-code/real", "a `folder` of real settings files")
	return func(record recordFunc) error {
		files, err := readReal(*folder)
		if err != nil {
			return err
		}
		d := drawing{record: record, report: os.Stdout, saved: io.Discard}
		for _, file := range files {
			s, err := auditedScenario(file)
			if err == nil {
				err = d.play(file.Name, s)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
		}
		d.total.print(d.report)
		if !d.total.passes() {
			return errDiffers
		}
		return nil
	}
}

// auditedScenario has a file's permissions, and as its calls the witnesses of their audit.
func auditedScenario(file sample.Real) (recorder.Scenario, error) {
	settings := json.RawMessage(`{"permissions":` + string(file.Permissions) + `}`)
	s := recorder.Scenario{Family: file.Name, Mode: "default", Settings: map[string]json.RawMessage{"project": settings}, Calls: []recorder.Call{}}
	subject, err := caseOf(s)
	if err != nil {
		return s, err
	}
	workspace, err := core.Open(subject)
	if err != nil {
		return s, err
	}
	report, err := workspace.Audit()
	if err != nil {
		return s, err
	}
	for _, reach := range report.Setups[0].Capabilities {
		for _, witness := range slices.DeleteFunc([]*policy.Call{reach.First, reach.Call}, func(c *policy.Call) bool { return c == nil }) {
			call := recorder.Call{Tool: witness.Tool, Input: json.RawMessage(witness.Input.JSON())}
			isRepeat := slices.ContainsFunc(s.Calls, func(other recorder.Call) bool { return slices.Equal(other.Input, call.Input) })
			if sample.IsPlayable(call) && !isRepeat {
				s.Calls = append(s.Calls, call)
			}
		}
	}
	s.MCP = serversOf(s.Calls)
	return s, nil
}
