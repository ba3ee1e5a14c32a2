package doc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestWatcherHearsEachPassOverALongFile(t *testing.T) {
	record := `{"text":"` + strings.Repeat("x", 1000) + `"}`
	for name, text := range map[string]string{
		"lines": strings.Repeat(record+"\n", 2000),
		"array": "[" + strings.Repeat(record+",", 2000) + "0]",
		"SSE":   strings.Repeat("data: "+record+"\n\n", 2000),
	} {
		done := map[string][]int{}
		f := doc.ReadWatched(doc.Document{Name: name, Text: text}, func(p doc.Progress) {
			if p.File != name || p.Total != len(text) {
				t.Errorf("%s: got %+v", name, p)
			}
			done[p.Activity] = append(done[p.Activity], p.Done)
		})
		for _, record := range f.Records {
			record.Reached("Counting")
		}
		if len(done["Reading"]) != 3 || len(done["Counting"]) != 4 || !slices.IsSorted(done["Reading"]) || done["Counting"][0] > 10 {
			t.Errorf("%s: want a report for each half megabyte, got %v", name, done)
		}
	}
}

func TestWatcherHearsNothingOfAShortFile(t *testing.T) {
	f := doc.ReadWatched(doc.Document{Text: "[1, 2]"}, func(p doc.Progress) { t.Errorf("got %+v", p) })
	f.Root().Reached("Counting")
}
