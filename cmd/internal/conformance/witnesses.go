package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
	"github.com/permlens/permlens/cmd/internal/conformance/sample"
	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
)

func witnessesCommand(flags *flag.FlagSet) func(recordFunc) error {
	seed := flags.Uint64("seed", 0, "the seed of the draw (default: a new one)")
	count := flags.Int("witnesses", 200, "draw until this many witnesses have both their verdicts")
	folder := flags.String("real", "", "a `folder` of real settings files (default: random rules only)")
	return func(record recordFunc) error {
		files, err := readReal(*folder)
		if err != nil {
			return err
		}
		*seed = cmp.Or(*seed, 1+rand.Uint64N(1e9))
		source, asked, confirmed := sample.New(*seed, files), 0, 0
		for asked < *count {
			change := newChange(source, 3)
			answered, agreed, err := change.putWitnesses(record)
			if err != nil {
				return err
			}
			asked, confirmed = asked+answered, confirmed+agreed
		}
		fmt.Printf("Seed %d: Claude Code gives both verdicts of %d of %d witnesses.\n", *seed, confirmed, asked)
		if confirmed*100 < asked*99 {
			return errDiffers
		}
		return nil
	}
}

// A change is a scenario before and after some edits to the settings of one scope.
type change struct {
	before, after recorder.Scenario
	scope         string
	edits         []string
}

func newChange(source *sample.Source, edits int) change {
	c := change{before: source.Next()}
	c.after, c.scope = c.before, slices.Min(slices.Collect(maps.Keys(c.before.Settings)))
	c.after.Settings = maps.Clone(c.before.Settings)
	for range edits {
		edited, what := source.Edit(c.after.Settings[c.scope])
		c.after.Settings[c.scope], c.edits = edited, append(c.edits, what)
	}
	return c
}

func (c change) access() (review.Access, error) {
	subject, err := caseOf(c.after)
	if err != nil {
		return review.Access{}, err
	}
	changed := subject.Documents[slices.IndexFunc(subject.Documents, func(d doc.Document) bool { return string(d.Scope) == c.scope })]
	old := changed
	old.Name, old.Text = changed.Name+".before", string(c.before.Settings[c.scope])
	subject.Documents = append(subject.Documents, old)
	workspace, err := core.Open(subject)
	if err != nil {
		return review.Access{}, err
	}
	report, err := workspace.Diff(doc.Selection{Document: old.Name}, doc.Selection{Document: changed.Name})
	if err != nil {
		return review.Access{}, err
	}
	return *report.Access, nil
}

// putWitnesses asks Claude Code for both verdicts of the witnesses that hold in the scenario's mode.
func (c change) putWitnesses(record recordFunc) (answered, agreed int, err error) {
	access, err := c.access()
	if err != nil {
		return 0, 0, err
	}
	for _, witness := range access.Changes {
		call := recorder.Call{Tool: witness.Call.Tool, Input: json.RawMessage(witness.Call.Input.JSON())}
		if !sample.IsPlayable(call) {
			continue
		}
		var answers [2]recorder.Answer
		for i, side := range []recorder.Scenario{c.before, c.after} {
			side.Calls, side.MCP = []recorder.Call{call}, serverFor(call.Tool)
			if answers[i], err = record.alone(side, 0); err != nil {
				return 0, 0, err
			}
		}
		if answers[0].Meaning() == "" || answers[1].Meaning() == "" {
			continue
		}
		if answered++; answers[0].Meaning() == witness.Before && answers[1].Meaning() == witness.After {
			agreed++
			continue
		}
		fmt.Printf("%s as %s; mode %s: Claude Code says %s, then %s; Permlens %s, then %s\n  %s %s\n  %s\n  %s\n\n", c.before.Family, c.scope, cmp.Or(c.before.Mode, "unset"),
			answers[0].Verdict, answers[1].Verdict, witness.Before, witness.After, call.Tool, call.Input, witness.BeforeReason.Message, witness.AfterReason.Message)
	}
	return answered, agreed, nil
}

func serverFor(tool string) map[string][]string {
	if name, isMCP := strings.CutPrefix(tool, "mcp__"); isMCP {
		server, tool, _ := strings.Cut(name, "__")
		return map[string][]string{server: {tool}}
	}
	return nil
}
