package core_test

import (
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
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
