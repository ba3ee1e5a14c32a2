package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
	"github.com/permlens/permlens/cmd/internal/conformance/sample"
)

func drawCommand(flags *flag.FlagSet) func(recordFunc) error {
	seed := flags.Uint64("seed", 0, "the seed of the draw (default: a new one)")
	calls := flags.Int("calls", 1000, "draw until this many calls have a verdict")
	folder := flags.String("real", "", "a `folder` of real settings files (default: random rules only)")
	withSurfaces := flags.Bool("surfaces", false, "add hooks, a sandbox, skills, subagents, plugins and drop-ins")
	save := flags.String("save", "", "write the recorded scenarios to this `file`, for permlens test")
	return func(record recordFunc) error {
		files, err := readReal(*folder)
		if err != nil {
			return err
		}
		d := drawing{record: record, report: os.Stdout, saved: io.Discard}
		if *save != "" {
			file, err := os.Create(*save)
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }() // Its writes are unbuffered, and checked.
			d.saved = file
		}
		*seed = cmp.Or(*seed, 1+rand.Uint64N(1e9))
		fmt.Printf("Seed %d, %d real settings files.\n\n", *seed, len(files))
		source := sample.New(*seed, files)
		if *withSurfaces {
			return d.run(source.NextWithSurfaces, *calls)
		}
		return d.run(source.Next, *calls)
	}
}

// readReal returns the `permissions` of each file in a folder that is valid JSON and has some.
func readReal(folder string) ([]sample.Real, error) {
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []sample.Real
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		var settings map[string]json.RawMessage
		if json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &settings) == nil && settings["permissions"] != nil {
			files = append(files, sample.Real{Name: entry.Name(), Permissions: settings["permissions"]})
		}
	}
	if files == nil {
		return nil, fmt.Errorf("no .json file in %s has `permissions`", folder)
	}
	return files, nil
}

var errUnanswered = errors.New("no call was answered")

type drawing struct {
	record        recordFunc
	report, saved io.Writer

	total, underReal tally
	// unstable counts the calls that got another answer alone. That answer is the one that counts.
	unstable int
}

func (d *drawing) run(next func() recorder.Scenario, calls int) error {
	number := 0
	for d.total.calls < calls {
		number++
		s := next()
		scopes := strings.Join(slices.Sorted(maps.Keys(s.Settings)), ", ")
		where := fmt.Sprintf("scenario %d (%s as %s; mode %s)", number, s.Family, scopes, cmp.Or(s.Mode, "unset"))
		// Rules that deny the skill or the subagent keep all its calls from being made. A recorder that is broken answers none from the start.
		err := d.play(where, s)
		if errors.Is(err, errUnanswered) && d.total.calls > 0 && (s.Skill != "" || s.Subagent != "") {
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", where, err)
		}
	}
	d.total.print(d.report)
	fmt.Fprintf(d.report, "Under real settings files: %s.\n", d.underReal.agreement())
	fmt.Fprintf(d.report, "%d scenarios; %d calls got another answer when asked alone.\n", number, d.unstable)
	if !d.total.passes() {
		return errDiffers
	}
	return nil
}

func (d *drawing) play(where string, s recorder.Scenario) error {
	recording, err := d.record(s)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(recording.Answers, func(a recorder.Answer) bool { return a.Meaning() != "" }) {
		return fmt.Errorf("%w: %s", errUnanswered, recording.Stderr)
	}
	// This comes second, as Permlens has no verdict either for a subagent that does not load.
	ours, err := decide(s)
	if err != nil {
		return err
	}
	for i, answer := range recording.Answers {
		if first := answer; disagree(first, ours[i].Verdict) {
			answer, err = d.record.alone(s, i)
			if err != nil {
				return err
			}
			if answer.Meaning() != first.Meaning() {
				d.unstable++
			}
		}
		if disagree(answer, ours[i].Verdict) {
			printDisagreement(d.report, where, s.Calls[i], answer, ours[i])
		}
		if d.total.add(answer.Meaning(), ours[i].Verdict); s.Family != sample.Random {
			d.underReal.add(answer.Meaning(), ours[i].Verdict)
		}
		s.Calls[i].Answer = answer
	}
	encoder := json.NewEncoder(d.saved)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s)
}
