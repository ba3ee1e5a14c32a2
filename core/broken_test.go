package core_test

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/format"
)

func TestDiffRefusesTextWithoutAValue(t *testing.T) {
	for _, text := range []string{"// nothing yet", "```json\n```"} {
		w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: "a", Text: text}, {Name: "b", Text: "{}"}}})
		if err != nil {
			t.Fatal(err)
		}
		if report, err := w.Diff(doc.Selection{Document: "a"}, doc.Selection{Document: "b"}); err != nil || report.Patch != nil || len(report.Findings) == 0 {
			t.Errorf("%q: got %+v, %v", text, report, err)
		}
	}
}

func TestCutOffRequestIsStillEvents(t *testing.T) {
	report := check(t, doc.Case{Documents: []doc.Document{{Name: "pasted", Text: `{"events":[{"type":"user.tool_confirmation", "res`}}})
	if got := report.Documents[0].Kind; got != doc.KindEvents || len(report.Findings) != 1 {
		t.Errorf("taken for %s, with %v", got, report.Findings)
	}
}

func TestFormatRefusesToIndentWithoutBound(t *testing.T) {
	text := strings.Repeat("[", 250) + strings.Repeat("1,", 500_000) + "1" + strings.Repeat("]", 250)
	w, err := core.Open(doc.Case{Documents: []doc.Document{{Name: "a", Text: text}}})
	if err != nil {
		t.Fatal(err)
	}
	if report, _ := w.Format("a", format.Options{}); report.Text != nil || len(report.Findings) != 1 || report.Findings[0].Code != "limit/size" {
		t.Errorf("got %d bytes, with %v", len(report.Text), report.Findings)
	}
	if report, _ := w.Format("a", format.Options{Compact: true}); string(report.Text) != text+"\n" {
		t.Errorf("compact: %s", report.Headline)
	}
}
