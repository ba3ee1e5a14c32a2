package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/permlens/permlens/cmd/internal/conformance/recorder"
	"github.com/permlens/permlens/cmd/internal/conformance/sample"
	"github.com/permlens/permlens/core/review"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMoreAccessIsNeverSameOrNarrower(t *testing.T) {
	source, summaries := sample.New(5, nil), map[review.Summary]int{}
	modes := []string{"acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"}
	for i := range 200 {
		c := newChange(source, 1+i%2)
		access := must(c.access())
		summaries[access.Summary]++
		if access.Summary.MayWiden() {
			continue
		}
		for _, mode := range []string{c.before.Mode, modes[i%len(modes)]} {
			before, after := c.before, c.after
			before.Mode, after.Mode = mode, mode
			were := must(decide(before))
			for n, is := range must(decide(after)) {
				gain := is.Verdict.Access() - were[n].Verdict.Access()
				if gain > 0 || (gain != 0 && access.Summary == review.Same) {
					t.Fatalf("%s after %q, though in the mode %q %s goes from %s to %s\n%s", access.Summary, c.edits, mode, before.Calls[n].Input, were[n].Verdict, is.Verdict, before.Settings)
				}
			}
		}
	}
	if summaries[review.Same] < 5 || summaries[review.Narrower] < 40 {
		t.Errorf("the draw proves little: %v", summaries)
	}
}

func TestFewEditsOfRealFilesAreUnknown(t *testing.T) {
	names, _ := filepath.Glob("../../../../shared/claude-code/real/settings*.json")
	if len(names) == 0 {
		t.Skip("../shared/claude-code/real is not here")
	}
	source, summaries, edits := sample.New(1, nil), map[review.Summary]int{}, 0
	for _, name := range names {
		text := bytes.TrimPrefix(must(os.ReadFile(name)), []byte("\ufeff"))
		for i := 0; i < 20 && json.Valid(text); i++ {
			edited, what := source.Edit(text)
			side := func(settings json.RawMessage) recorder.Scenario {
				return recorder.Scenario{Settings: map[string]json.RawMessage{"project": settings}, Calls: []recorder.Call{}}
			}
			access := must(change{before: side(text), after: side(edited), scope: "project"}.access())
			// A rule is listed without a witness only in a file that does not load, where every edit is unknown.
			if len(access.Unseen) > 0 {
				continue
			}
			summaries[access.Summary]++
			if access.Summary == review.Unknown {
				t.Logf("%s: %s", filepath.Base(name), what)
			}
			edits++
		}
	}
	if t.Logf("%d edits: %v", edits, summaries); summaries[review.Unknown]*20 >= edits {
		t.Errorf("5%% or more are unknown")
	}
}
