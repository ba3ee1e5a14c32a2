package session_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func explain(t *testing.T, documents ...doc.Document) core.ExplainReport {
	t.Helper()
	w, err := core.Open(doc.Case{Documents: documents})
	if err != nil {
		t.Fatal(err)
	}
	report, err := w.Explain()
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestFixturesValidate(t *testing.T) {
	for _, each := range fixtures {
		for _, text := range textsOf(t, each.files) {
			if found := explain(t, doc.Document{Name: "events.jsonl", Text: text}).Findings; len(found) > 0 {
				t.Errorf("%s: %v", each.files, found)
			}
		}
	}
}

func TestPublishedFiles(t *testing.T) {
	says := map[string]string{
		"confirmations-wrong.jsonl": "2 events to send",
		"events-bash-allow.sse":     "The session has finished its turn: 1 call ran.",
		"events-deltas.jsonl":       "previews",
		"idle-wrong-type.json":      "The session is waiting: `sevt_123`",
		"send-request.json":         "1 event to send",
		"send-response.json":        "accepted 1 event",
	}
	var all []doc.Document
	for _, path := range sharedtest.Glob(t, "managed-agents/real/[a-z]*") {
		d := doc.Document{Name: filepath.Base(path), Text: sharedtest.Text(t, path)}
		report := explain(t, d)
		t.Log(d.Name, report.Headline, report.Notes)
		if !strings.Contains(report.Headline, says[d.Name]) || strings.Contains(report.Headline, "nothing to explain") {
			t.Errorf("%s: %s", d.Name, report.Headline)
		}
		if strings.HasPrefix(d.Name, "se") || d.Name == "events-bash-allow.sse" {
			all = append(all, d)
		}
	}
	// These are the session, the request, its response and the stream of one recording.
	report := explain(t, all...)
	if len(report.Calls) != 1 || report.Calls[0].Recorded != "allow" || report.Calls[0].Simulated != "allow" || report.Notes != nil || report.Headline != says["events-bash-allow.sse"] {
		t.Errorf("got %+v", report)
	}
	for _, f := range report.Findings {
		if strings.HasPrefix(f.Code, "session/") {
			t.Error(f.Message)
		}
	}
}
