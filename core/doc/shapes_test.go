package doc_test

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestLogsAreReadWhateverTheirFramingAndLineEnds(t *testing.T) {
	const a, b = `{"id":"1","input":{"command":"ls"}}`, `{"id":"2"}`
	logs := map[string]string{
		"lines":                a + "\n" + b + "\n",
		"lines with marks":     a + "\n\ufeff" + b + "\n",
		"ping without data":    "event: ping\n\ndata: " + a + "\n\nevent: ping\n\ndata: " + b + "\n\n",
		"ping with any data":   "data: " + a + "\n\nevent: ping\ndata: alive\n\ndata: " + b + "\n\n",
		"split before object":  "data: {\"id\":\"1\",\"input\":\ndata: {\"command\":\"ls\"}}\n\ndata: " + b + "\n\n",
		"comment inside":       "data: {\"id\":\"1\",\n: keep-alive\ndata: \"input\":{\"command\":\"ls\"}}\n\ndata: " + b + "\n\n",
		"comment after key":    "data: {\"id\"\n: keep-alive\ndata: :\"1\",\"input\":{\"command\":\"ls\"}}\n\ndata: " + b,
		"field inside":         "data: {\"id\":\"1\",\"input\":{\"command\":\"ls\"}\nid: 7\ndata: }\n\ndata: " + b + "\nid: 8\n\n",
		"unknown fields":       "\ufeffdata:" + a + "\n\nretry: 5\nid\nfoo: bar\ndata\n\ndata: " + b + "\n\n",
		"unknown field first":  "foo: bar\ndata: " + a + "\n\ndata: " + b + "\n\n",
		"empty data then ping": "data: " + a + "\n\ndata:\n\nevent: ping\ndata: {}\n\ndata: " + b + "\n\n",
	}
	for name, text := range logs {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			f := doc.Read(doc.Document{Name: "log.sse", Text: strings.ReplaceAll(text, "\n", lineEnd)})
			if got := compact(f.Records); got != a+" "+b || len(f.Findings) > 0 {
				t.Errorf("%s, %q: got %s with %v", name, lineEnd, got, f.Findings)
			}
		}
	}
}

func TestABrokenEventTakesNoOtherWithIt(t *testing.T) {
	for _, broken := range []string{`data: {"id":"1","input":`, `data: {"id":"1",`, `data: [`, `ata: {"id":"1"}`, `d":"1"}`} {
		for _, gap := range []string{"\n", "\n\n", "\r"} {
			f := read(strings.Join([]string{`data: {"id":"0"}`, broken, `data: {"id":"2"}`, `data: {"id":"3"}`}, gap))
			if got := compact(f.Records); got != `{"id":"0"} {"id":"2"} {"id":"3"}` || len(f.Findings) != 1 || f.IsWhole() {
				t.Errorf("%s, %q: got %s with %v", broken, gap, got, f.Findings)
			}
		}
	}
}

func TestAnOversizedRecordHidesNoOther(t *testing.T) {
	records := []string{`{"n":1}`, `{"text":"` + strings.Repeat("x", doc.MaxValueSize) + `"}`, `{"n":3}`}
	for _, text := range []string{strings.Join(records, "\n"), "[" + strings.Join(records, ",\n") + "]"} {
		f := read(text)
		if len(f.Records) != 2 || compact(f.Records) != `{"n":1} {"n":3}` || f.IsWhole() {
			t.Fatalf("got %d records", len(f.Records))
		}
		if len(f.Findings) != 1 || f.Findings[0].Code != "limit/size" || f.Findings[0].Line != 2 {
			t.Errorf("got %v", f.Findings)
		}
		for _, v := range f.Values {
			if len(v.JSON()) > doc.MaxValueSize {
				t.Error("a value still holds the oversized record")
			}
		}
	}
}
