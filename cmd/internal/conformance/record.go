package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/tidwall/pretty"
	"github.com/tidwall/sjson"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
)

func recordCommand(flags *flag.FlagSet) func(recordFunc) error {
	isBrief := flags.Bool("brief", false, "add only the verdicts, as in a stored recording")
	return func(record recordFunc) error {
		scenarios, err := readScenarios("stdin", os.Stdin)
		if err != nil {
			return err
		}
		for _, s := range scenarios {
			recording, err := record(s.Scenario)
			if err != nil {
				return fmt.Errorf("%s: %w", s.where, err)
			}
			line, err := annotate(s.text, recording, *isBrief)
			if err != nil {
				return err
			}
			fmt.Printf("%s\n", line)
		}
		return nil
	}
}

// storedScenario is a line of a file.
type storedScenario struct {
	recorder.Scenario
	where string
	text  []byte
}

func readScenarios(name string, r io.Reader) ([]storedScenario, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var scenarios []storedScenario
	for i, text := range bytes.Split(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		where := fmt.Sprintf("%s:%d", name, i+1)
		s, err := recorder.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", where, err)
		}
		scenarios = append(scenarios, storedScenario{s, where, text})
	}
	return scenarios, nil
}

// annotate edits the scenario's own text, which keeps its labels and the order of its keys.
func annotate(text []byte, recording recorder.Recording, isBrief bool) (line []byte, err error) {
	set := func(path string, value any, isWanted bool) {
		if err == nil && isWanted {
			text, err = sjson.SetBytes(text, path, value)
		} else if err == nil {
			text, err = sjson.DeleteBytes(text, path)
		}
	}
	for i, answer := range recording.Answers {
		set(fmt.Sprintf("calls.%d.verdict", i), answer.Verdict, true)
		set(fmt.Sprintf("calls.%d.why", i), answer.Why, !isBrief)
	}
	set("session", recording.Session, !isBrief)
	set("stderr", recording.Stderr, !isBrief)
	return pretty.Ugly(text), err
}
