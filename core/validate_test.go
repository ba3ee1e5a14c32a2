package core_test

import (
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
)

func TestADocumentGivenAsASchemaIsNotValidatedAsData(t *testing.T) {
	const schema = `{"type": "object", "required": ["amount"]}`
	for kind, wantErrors := range map[doc.Kind]int{doc.KindSchema: 0, "": 1} {
		w, err := core.Open(doc.Case{
			Documents: []doc.Document{{Name: "first.json", Kind: kind, Text: schema}, {Name: "second.json", Text: schema}},
			View:      doc.View{Schema: "second.json"},
		})
		if err != nil {
			t.Fatal(err)
		}
		if findings := w.Check().Findings; len(findings) != wantErrors {
			t.Errorf("kind %q: got %v, want %d errors", kind, findings, wantErrors)
		}
	}
}
