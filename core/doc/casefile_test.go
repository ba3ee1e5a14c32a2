package doc_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// storedVersion1 stands for the case files in users' repositories. Never edit or regenerate it:
// if it no longer opens whole, the code is wrong. A new version gets a sample of its own.
const storedVersion1 = `{
  "version": 1,
  "documents": [
    {"name": "settings.json", "kind": "settings", "scope": "user", "text": "{\"a\": \"<é>\"}\r\n"},
    {"name": "project", "path": ".claude/settings.json"},
    {"name": "empty"}
  ],
  "context": {"mode": "plan", "cwd": "/srv/app", "home": "/home/dev"},
  "expect": [
    {"tool": "Bash", "input": {"command": "a && b", "n": 9007199254740993}, "verdict": "ask"},
    {"tool": "Read"}
  ],
  "view": {
    "tool": "diff", "document": "project", "schema": "empty",
    "left": {"document": "settings.json", "record": 1}, "right": {"document": "project"}
  }
}`

var version1 = doc.Case{
	Version: 1,
	Documents: []doc.Document{
		{Name: "settings.json", Kind: "settings", Scope: "user", Text: "{\"a\": \"<é>\"}\r\n"},
		{Name: "project", Path: ".claude/settings.json"},
		{Name: "empty"},
	},
	Context: doc.Context{Mode: "plan", Cwd: "/srv/app", Home: "/home/dev"},
	Expect: []doc.Expectation{
		{Tool: "Bash", Input: []byte(`{"command":"a && b","n":9007199254740993}`), Verdict: "ask"},
		{Tool: "Read"},
	},
	View: doc.View{
		Tool: "diff", Document: "project", Schema: "empty",
		Left: doc.Selection{Document: "settings.json", Record: 1}, Right: doc.Selection{Document: "project"},
	},
}

func TestStoredCaseFileOpensWhole(t *testing.T) {
	written, err := doc.FormatCase(version1)
	if err != nil || !strings.Contains(written, `<é>`) || !strings.Contains(written, `"command": "a && b"`) {
		t.Errorf("not written readably: %v\n%s", err, written)
	}
	for name, text := range map[string]string{
		"as stored":         storedVersion1,
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(storedVersion1, "\n", "\r\n"),
		"a later view":      strings.Replace(storedVersion1, `"view": {`, `"view": {"zoom": 2,`, 1),
		"as written by now": written,
	} {
		if got, err := doc.ParseCase(text); err != nil || !reflect.DeepEqual(got, version1) || !doc.IsCase(text) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestParseCaseNamesTheFault(t *testing.T) {
	documents := func(list string) string { return "{\"version\":1,\"documents\":[\n" + list + "]}" }
	for text, want := range map[string]string{
		"":                                  "not a case file",
		`[1]`:                               "not a case file",
		`{"permissions":{}}`:                "not a case file",
		`{"documents":[]}`:                  "needs a version",
		`{"version":"1","documents":[]}`:    "needs a version",
		`{"version":1.5e-1,"documents":[]}`: "needs a version",
		`{"version":3,"parts":{}}`:          "newer Permlens: it has version 3",
		`{"version":1,"documents":[],"expects":[]}`:           "Did you mean `expect`?",
		`{"version":1,"documents":[],"context":{"os":"mac"}}`: "The key `os` is unknown",
		`{"version":1,"documents":[],"documents":[]}`:         "`documents`",
		documents("") + "\n{}":                                "Line 3, column 1: A second value",
		documents(`{"name":"a"},`):                            "Line 2, column 13: ",
		documents(`{"text":"1"}`):                             "Line 2, column 1: Document 1 has no `name`",
		documents(`{"name":"a"},{"name":"a"}`):                "Line 2, column 14: Two documents are named `a`",
		documents(`{"name":"a","text":"1","path":"b"}`):       "both `text` and `path`",
		documents(`{"name":"a","text":{}}`):                   "Line 2, column 20: `text` must be a string",
		documents(`"a.json"`):                                 "Each item of `documents` must be an object",
	} {
		if _, err := doc.ParseCase(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestIsCase(t *testing.T) {
	long := `{"documents":[{"name":"log","text":"` + strings.Repeat("x", 100_000)
	for text, want := range map[string]bool{
		`{"version":7,"documents":[{"name":"a","text":""}]}`:   true,
		`{"version":1,"documents":[{"name":"a","text":"1"},]}`: true,
		storedVersion1[:200]:      true,
		long:                      true,
		long + `"}],"version":1}`: true,
		long + `"}]}`:             false,
		`{"version":1,"documents":[{"name":"a","pages":3}]}`:                             false,
		`{"version":1,"documents":[]}`:                                                   false,
		`{"version":1,"documents":[{"name":"Terms"}]}`:                                   false,
		`{"version":3,"documents":[{"id":1,"name":"Terms","text":"Be kind"}]}`:           false,
		`{"version":1,"title":"Site","documents":[{"name":"Terms","path":"terms.pdf"}]}`: false,
		`{"version":1,"documents":[{"name":"a"},{"name":"b","path":"b.json"}]}`:          true,
		`{"version":1,"documents":[{"name":"a","text":"1"}],"expects":[]}`:               true,
		`{"version":1,"documents":[],"note":"x","expect":[{"tool":"Bash"}]}`:             true,
		`{"version":1,"documents":[],"view":{"tool":"diff"}}`:                            true,
		`{"version":1,"documents":["a"]}`:                                                false,
		`{"version":1}`:                                                                  false,
		"version: 1":                                                                     false,
		"":                                                                               false,
	} {
		if doc.IsCase(text) != want {
			t.Errorf("%.80s: want %v", text, want)
		}
	}
}

func TestCaseFileHoldsALogPastTheLimitForOneValue(t *testing.T) {
	log := strings.Repeat("x", doc.MaxValueSize+1)
	file, _ := doc.FormatCase(doc.Case{Documents: []doc.Document{{Name: "log", Text: log}}})
	if got, err := doc.ParseCase(file); err != nil || got.Documents[0].Text != log {
		t.Errorf("the log did not come back: %v", err)
	}
}

func TestFormatCaseRefusesWhatWouldNotOpen(t *testing.T) {
	deep := strings.Repeat("[", doc.MaxDepth) + strings.Repeat("]", doc.MaxDepth)
	for name, c := range map[string]doc.Case{
		"no name":      {Documents: []doc.Document{{Text: "1"}}},
		"broken input": {Expect: []doc.Expectation{{Input: []byte("{")}}},
		"deep input":   {Expect: []doc.Expectation{{Input: []byte(deep)}}},
	} {
		if _, err := doc.FormatCase(c); err == nil {
			t.Errorf("%s: written", name)
		}
	}
}

func FuzzCaseFileSurvivesRewriting(f *testing.F) {
	f.Add(storedVersion1)
	f.Add("{\"version\":1,\"documents\":[{\"name\":\"a\",\"text\":\"\xe9\\u0000\u2028\"}],\"view\":null}")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := doc.ParseCase(text)
		if err != nil {
			return
		}
		file, err := doc.FormatCase(first)
		if err != nil {
			return // Names that differ only in bytes that are not UTF-8.
		}
		second, err := doc.ParseCase(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, d := range second.Documents {
			if d.Text != first.Documents[i].Text {
				t.Errorf("%q became %q", first.Documents[i].Text, d.Text)
			}
		}
	})
}
