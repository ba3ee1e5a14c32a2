package doc_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/permlens/permlens/core/doc"
)

// The laws: the reader agrees with encoding/json on what is JSON and on what it means,
// all that it reads can be written as JSON, and every fix applies.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1.5e3, -0, "\ud83d\ude00\n", null], "a": {}}`, "{'a': None, /* x */ “b”: [1,],}", "[\n {\"a\":\n {}\n]",
		"{\"a\":\n{}\n{}", "event: x\ndata: {\"a\":\n\ndata: {}", "a: &x [1, {b: 'c'}]\nd: *x\n<<: {e: 1}", "---\na: |\n  b\n---\ntext", "```\n1\n```",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := read(text)
		for _, v := range append(file.Values, file.Records...) {
			if at := v.Span(); !json.Valid([]byte(v.JSON())) || at.Start > at.End || at.End > len(text) {
				t.Fatalf("%q at %v is not JSON", v.JSON(), at)
			}
		}
		for _, found := range file.Findings {
			if found.Fix != nil && found.Fix.Apply(text) == text {
				t.Fatalf("the fix of %v changes nothing", found)
			}
		}
		if !utf8.ValidString(text) || strings.HasPrefix(text, "\ufeff") || len(text) > doc.MaxDepth {
			return
		}
		strict := doc.Read(doc.Document{Kind: doc.KindJSON, Text: text})
		if isJSON := strict.IsSound() && len(strict.Values) == 1; isJSON != json.Valid([]byte(text)) && !strings.Contains(text, "\n\ufeff") {
			t.Fatalf("taken for JSON: %v, with %v", isJSON, strict.Findings)
		}
		decoder := json.NewDecoder(bytes.NewReader([]byte(text)))
		decoder.UseNumber()
		var want any
		if json.Valid([]byte(text)) && decoder.Decode(&want) == nil && !reflect.DeepEqual(file.Root().Any(), want) {
			t.Fatalf("got %#v, want %#v", file.Root().Any(), want)
		}
	})
}
