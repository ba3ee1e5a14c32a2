package core

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/release"
	"github.com/permlens/permlens/core/policy"
)

func recordingsByFamily(t *testing.T) map[string][]doc.Case {
	t.Helper()
	paths, _ := filepath.Glob("internal/platforms/claudecode/testdata/recorded/*.jsonl")
	families := map[string][]doc.Case{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, scenario := range doc.Read(doc.Document{Text: string(text)}).Records {
			imported, err := claudecode.ImportScenario(scenario)
			if err != nil {
				t.Fatal(err)
			}
			family := scenario.Get("family").Str()
			families[family] = append(families[family], imported)
		}
	}
	return families
}

// countMisses counts the calls of a recording whose verdict is not the recorded one, nor open to be that.
func countMisses(t *testing.T, recording doc.Case) (misses int) {
	t.Helper()
	opened, err := Open(recording)
	if err != nil {
		t.Fatal(err)
	}
	report, err := opened.Test()
	if err != nil {
		t.Fatal(err)
	}
	for _, call := range report.Calls {
		isOpenToIt := call.Verdict == policy.Depends && slices.Contains(call.Dependence.Outcomes, call.Expected)
		if call.Fails() && !isOpenToIt {
			misses++
		}
	}
	return misses
}

func TestEachOddityIsShownByItsRecording(t *testing.T) {
	families := recordingsByFamily(t)
	for name, oddity := range release.Oddities {
		needsOddity := func(recording doc.Case) bool {
			var missesWithout int
			oddity.Without(func() { missesWithout = countMisses(t, recording) })
			return missesWithout > countMisses(t, recording)
		}
		if !slices.ContainsFunc(families[oddity.Recording], needsOddity) {
			t.Errorf("the recordings of the family %q agree as well without %s", oddity.Recording, name)
		}
	}
}
