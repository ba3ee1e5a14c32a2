package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
)

func checkCommand(flags *flag.FlagSet) func(recordFunc) error {
	size := flags.Uint("sample", 0, "ask for only this many `scenarios`")
	seed := flags.Uint64("seed", 1, "the seed that picks the sample")
	return func(record recordFunc) error {
		var scenarios []storedScenario
		for _, path := range flags.Args() {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			more, err := readScenarios(filepath.Base(path), bytes.NewReader(data))
			if err != nil {
				return err
			}
			scenarios = append(scenarios, more...)
		}
		if len(scenarios) == 0 {
			return errors.New("check needs files with recorded scenarios")
		}
		if *size > 0 && *size < uint(len(scenarios)) {
			rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(scenarios), func(i, j int) { scenarios[i], scenarios[j] = scenarios[j], scenarios[i] })
			scenarios = scenarios[:*size]
		}
		return check(os.Stdout, record, scenarios)
	}
}

// check lists where the release differs from the recordings, and where from Permlens.
func check(w io.Writer, record recordFunc, scenarios []storedScenario) error {
	var total tally
	stored, changed := 0, 0
	for _, s := range scenarios {
		recording, recordErr := record(s.Scenario)
		ours, err := decide(s.Scenario)
		if err := errors.Join(recordErr, err); err != nil {
			return fmt.Errorf("%s: %w", s.where, err)
		}
		for i, call := range s.Calls {
			answer := recording.Answers[i]
			if call.Meaning() != "" {
				stored++
			}
			// Some recordings were put together from several sessions, so the order may be to blame.
			if disagree(call.Answer, answer.Meaning()) {
				answer, err = record.alone(s.Scenario, i)
				if err != nil {
					return fmt.Errorf("%s: %w", s.where, err)
				}
			}
			if disagree(call.Answer, answer.Meaning()) {
				changed++
				fmt.Fprintf(w, "%s: recorded as %s, now %s\n  %s %s\n\n", s.where, call.Verdict, answer.Verdict, call.Tool, call.Input)
			}
			if total.add(answer.Meaning(), ours[i].Verdict); disagree(answer, ours[i].Verdict) {
				printDisagreement(w, s.where, call, answer, ours[i])
			}
		}
	}
	fmt.Fprintf(w, "%d of %d recorded verdicts still hold, in %d scenarios.\n", stored-changed, stored, len(scenarios))
	if total.print(w); changed > 0 {
		return errDiffers
	}
	return nil
}
