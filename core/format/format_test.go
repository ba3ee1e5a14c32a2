package format_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/format"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func formatted(text string, options format.Options) (string, bool) {
	out, ok := format.File(doc.Read(doc.Document{Text: text}), options)
	return string(out), ok
}

func TestLayouts(t *testing.T) {
	compact, sorted := format.Options{Compact: true}, format.Options{Compact: true, SortKeys: true}
	tests := []struct {
		text    string
		options format.Options
		want    string
	}{
		{`{"b":[1,2],"a":{"c":{}}}`, format.Options{}, "{\n  \"b\": [\n    1,\n    2\n  ],\n  \"a\": {\n    \"c\": {}\n  }\n}\n"},
		{`{"a":1}`, format.Options{Indent: "\t"}, "{\n\t\"a\": 1\n}\n"},
		{"\ufeff{\r\n \"a\": 1\r\n}\r\n", compact, "{\"a\":1}\n"},
		{`[9007199254740993, 1.0, 1E400, -0, "\u00e9\/ <"]`, compact, `[9007199254740993,1.0,1E400,-0,"\u00e9\/ <"]` + "\n"},
		{"{\"a\": 1}\n\n{\"a\": 2}\n7", compact, "{\"a\":1}\n{\"a\":2}\n7\n"},
		{`{"b": 2, "\u0061": [{"z": 0, "y": 0}], "b": 1}`, sorted, `{"\u0061":[{"y":0,"z":0}],"b":2,"b":1}` + "\n"},
		{`{"b":1,"a":2} {"a":3,"b":4} {"b":5,"a":[]} {"b":6,"a":{}}`, sorted, "{\"a\":2,\"b\":1}\n{\"a\":3,\"b\":4}\n{\"a\":[],\"b\":5}\n{\"a\":{},\"b\":6}\n"},
		{`[[1],2] [[1,2]] ["0",{"0":"0"}]`, compact, "[[1],2]\n[[1,2]]\n[\"0\",{\"0\":\"0\"}]\n"},
		{"event: message\ndata: {\"b\":1}\n\n: bye\n", format.Options{}, "event: message\ndata: {\ndata:   \"b\": 1\ndata: }\n\n: bye\n"},
		{"data: {\r\ndata:   \"b\": 1, \"a\": 2\r\ndata: }\r\n\r\n", sorted, "data: {\"a\":2,\"b\":1}\n\n"},
	}
	for _, test := range tests {
		if got, ok := formatted(test.text, test.options); got != test.want || !ok {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestWhatWouldBeDamagedIsRefused(t *testing.T) {
	for _, text := range []string{`{"a":True,"b":None}`, `[1,]`, "// x\n1", "{}\n{\"a\n{}", "a: 1 # kept", ""} {
		if got, ok := formatted(text, format.Options{}); ok || got != "" {
			t.Errorf("%q became %q", text, got)
		}
	}
}

// The laws: formatting keeps every value, and formatting twice is formatting once.
func checkLaws(t *testing.T, text string) {
	t.Helper()
	values := func(text string) (all []any) {
		for _, v := range doc.Read(doc.Document{Text: text}).Values {
			all = append(all, v.Any())
		}
		return all
	}
	for _, options := range []format.Options{{}, {Compact: true}, {SortKeys: true, Indent: "\t"}} {
		once, ok := formatted(text, options)
		if !ok {
			if json.Valid([]byte(text)) && len(text) < doc.MaxDepth {
				t.Fatalf("%q was refused", text)
			}
			return
		}
		if twice, _ := formatted(once, options); twice != once || !reflect.DeepEqual(values(once), values(text)) {
			t.Fatalf("%q became %q, then %q", text, once, twice)
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, seed := range []string{`{"a":[[],{},[{"b":"\\"}]],"a":1e5}`, "1\n\"x\"\n[]", "data: {\"a\":[{}]}\n\n"} {
		f.Add(seed)
	}
	f.Fuzz(checkLaws)
}

func TestLawsOnSharedFiles(t *testing.T) {
	for _, path := range append(sharedtest.Glob(t, "json/parsing/y_*"), sharedtest.Glob(t, "*/real/[a-z]*")...) {
		checkLaws(t, sharedtest.Text(t, path))
	}
}
