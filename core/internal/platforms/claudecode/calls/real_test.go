package calls

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func TestRealLogsGiveTheIndependentCounts(t *testing.T) {
	counts := sharedtest.Glob(t, "claude-code/real/logs/COUNTS.ndjson")[0]
	for line := range strings.Lines(sharedtest.Text(t, counts)) {
		var want struct {
			File           string
			Calls          int
			Where, Outcome map[string]int
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		f := doc.Read(doc.Document{Text: sharedtest.Text(t, filepath.Join(filepath.Dir(counts), want.File))})
		if !IsLog(f) {
			t.Errorf("%s is not taken for a log", want.File)
		}
		outcomes := map[string]int{}
		ofMainAgent := 0
		for _, row := range Join([]*doc.File{f}, nil).Rows {
			outcomes[string(row.Outcome)]++
			if row.Thread == "" {
				ofMainAgent++
			}
		}
		if !maps.Equal(outcomes, want.Outcome) || ofMainAgent != want.Where["main"] {
			t.Errorf("%s has %v, %d of them the main agent's; want %+v", want.File, outcomes, ofMainAgent, want)
		}
	}
}

func TestARealWeekIsReadWhole(t *testing.T) {
	var records []doc.Value
	for _, path := range sharedtest.Glob(t, "claude-code/real/week/*.jsonl") {
		records = append(records, doc.Read(doc.Document{Text: sharedtest.Text(t, path)}).Records...)
	}
	l := join(records)
	ofSubagents := l.count(func(c *call) bool { return c.Thread != "" })
	if len(l.calls) != 2653 || ofSubagents != 526 || len(l.notUnderstood) > 0 {
		t.Errorf("got %d calls, %d of them by subagents, and %d lines not understood", len(l.calls), ofSubagents, len(l.notUnderstood))
	}
}
