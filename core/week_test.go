package core_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func realWeek(t testing.TB) doc.Case {
	names, _ := filepath.Glob("../../shared/claude-code/real/week/*")
	if names == nil {
		t.Skip("it needs ../shared, beside the checkout")
	}
	var week doc.Case
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		week.Documents = append(week.Documents, doc.Document{Name: filepath.Base(name), Text: string(data)})
	}
	return week
}

func BenchmarkExplainAWeek(b *testing.B) {
	week := realWeek(b)
	for b.Loop() {
		w, err := core.Open(week)
		if err != nil {
			b.Fatal(err)
		}
		report, err := w.Explain()
		if err != nil || json.NewEncoder(io.Discard).Encode(report) != nil {
			b.Fatal(err)
		}
	}
}
