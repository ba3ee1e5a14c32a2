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
	"github.com/permlens/permlens/core/policy"
	"github.com/permlens/permlens/core/review"
)

// editsPerChange keeps the sessions few, as each takes a second or two to start.
const editsPerChange = 25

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
			change := newChange(source, editsPerChange)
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
	c.after = c.before
	c.scope = slices.Min(slices.Collect(maps.Keys(c.before.Settings)))
	c.after.Settings = maps.Clone(c.before.Settings)
	for range edits {
		edited, what := source.Edit(c.after.Settings[c.scope])
		c.after.Settings[c.scope] = edited
		c.edits = append(c.edits, what)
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
	old.Name = changed.Name + ".before"
	old.Text = string(c.before.Settings[c.scope])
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
	var witnesses []review.Change
	var calls []recorder.Call
	for _, w := range access.Changes {
		if call := (recorder.Call{Tool: w.Call.Tool, Input: json.RawMessage(w.Call.Input.JSON())}); sample.IsPlayable(call) {
			witnesses = append(witnesses, w)
			calls = append(calls, call)
		}
	}
	if calls == nil {
		return 0, 0, nil
	}
	before, err := record.verdicts(c.before, calls, func(i int) policy.Verdict { return witnesses[i].Before })
	if err != nil {
		return 0, 0, err
	}
	after, err := record.verdicts(c.after, calls, func(i int) policy.Verdict { return witnesses[i].After })
	if err != nil {
		return 0, 0, err
	}
	for i, w := range witnesses {
		if before[i] == "" || after[i] == "" {
			continue
		}
		if answered++; before[i] == w.Before && after[i] == w.After {
			agreed++
			continue
		}
		fmt.Printf("%s as %s; mode %s: Claude Code says %s, then %s; Permlens %s, then %s\n  %s %s\n  %s\n  %s\n\n", c.before.Family, c.scope, cmp.Or(c.before.Mode, "unset"),
			before[i], after[i], w.Before, w.After, calls[i].Tool, calls[i].Input, w.BeforeReason.Message, w.AfterReason.Message)
	}
	return answered, agreed, nil
}

// verdicts plays some calls under a scenario's settings. One that gets an unexpected answer is asked again alone.
func (record recordFunc) verdicts(s recorder.Scenario, calls []recorder.Call, expected func(int) policy.Verdict) ([]policy.Verdict, error) {
	s.Calls = calls
	s.MCP = serversOf(calls)
	recording, err := record(s)
	if err != nil {
		return nil, err
	}
	verdicts := make([]policy.Verdict, len(calls))
	for i, answer := range recording.Answers {
		if disagree(answer, expected(i)) {
			answer, err = record.alone(s, i)
			if err != nil {
				return nil, err
			}
		}
		verdicts[i] = answer.Meaning()
	}
	return verdicts, nil
}

// serversOf returns the MCP servers that some calls need, each with its tools.
func serversOf(calls []recorder.Call) map[string][]string {
	servers := map[string][]string{}
	for _, call := range calls {
		if name, isMCP := strings.CutPrefix(call.Tool, "mcp__"); isMCP {
			server, tool, _ := strings.Cut(name, "__")
			servers[server] = append(servers[server], tool)
		}
	}
	return servers
}
