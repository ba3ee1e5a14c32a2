package core_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func check(t *testing.T, subject doc.Case) core.CheckReport {
	t.Helper()
	w, err := core.Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w.Check()
}

func TestCheckAnswersInOneSentence(t *testing.T) {
	integers := doc.Document{Name: "s", Text: `{"type": "integer"}`}
	tests := []struct {
		subject  doc.Case
		kind     doc.Kind
		headline string
	}{
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: "a: 1"}}}, doc.KindYAML, "`a` is well formed as YAML. No schema was applied."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: `{"a": 1, "a": 2,}`}}}, doc.KindJSON, "`a` has 1 error and 1 warning."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: `{"type": "object", "required": []}`}}}, doc.KindSchema, "`a` is a valid JSON Schema."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: "permissions:\n  deny: [Bash]"}}}, doc.KindSettings, "`a` has 1 error."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: "1\n\"x\"\n[]"}, integers}, View: doc.View{Schema: "s"}}, doc.KindJSONL, "`a` has 2 errors."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: "1"}, integers}, View: doc.View{Schema: "s"}}, doc.KindJSON, "No errors or warnings in 2 documents."},
		{doc.Case{Documents: []doc.Document{{Name: "a", Text: "1"}, {Name: "s", Text: `{"type": "int"}`}}, View: doc.View{Schema: "s"}}, doc.KindJSON, "`s` has 1 error."},
	}
	for _, test := range tests {
		if report := check(t, test.subject); report.Headline != test.headline || report.Documents[0].Kind != test.kind {
			t.Errorf("%q: got %s, a %s", test.subject.Documents[0].Text, report.Headline, report.Documents[0].Kind)
		}
	}
}

func TestOpenRefusesWhatIsNoCase(t *testing.T) {
	for want, documents := range map[string][]doc.Document{
		"two documents":  {{Name: "a"}, {Name: "a"}},
		"is not a kind":  {{Name: "a", Kind: "policy"}},
		"is not a scope": {{Name: "a", Scope: "global"}},
		"by its path":    {{Name: "a", Path: "a.json"}},
	} {
		if _, err := core.Open(doc.Case{Documents: documents}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestJSONParsingSuite(t *testing.T) {
	for _, path := range sharedtest.Glob(t, "json/parsing/[yni]_*") {
		d := doc.Document{Name: filepath.Base(path), Text: doc.Decode([]byte(sharedtest.Text(t, path)))}
		if d.Name[0] == 'n' {
			d.Kind = doc.KindJSON
		}
		// The suite leaves i_ files to the parser: they only must not crash it.
		if findings := check(t, doc.Case{Documents: []doc.Document{d}}).Findings; d.Name[0] != 'i' && finding.HasError(findings) != (d.Name[0] == 'n') {
			t.Errorf("%s: %v", d.Name, findings)
		}
	}
}
