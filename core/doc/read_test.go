package doc_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func read(text string) *doc.File { return doc.Read(doc.Document{Name: "input", Text: text}) }

func compact(values []doc.Value) string {
	var texts []string
	for _, v := range values {
		texts = append(texts, string(v.AppendCompact(nil)))
	}
	return strings.Join(texts, " ")
}

func placesAndCodes(f *doc.File) string {
	var found []string
	for _, x := range f.Findings {
		found = append(found, fmt.Sprintf("%d:%d %s", x.Line, x.Column, x.Code))
	}
	return strings.Join(found, ", ")
}

func TestEveryContainerGivesTheSameRecords(t *testing.T) {
	const want = `{"id":"é","type":"a"} {"id":"2","type":"b"}`
	a, b := `{"id": "é", "type": "a"}`, `{"id": "2", "type": "b"}`
	containers := map[string]string{
		"lines":             a + "\n" + b + "\n",
		"back to back":      a + b,
		"array":             "[" + a + ",\n" + b + "]",
		"page":              `{"data": [` + a + "," + b + `], "next_page": null}`,
		"pages":             `{"data": [` + a + "]}\n" + `{"data": [` + b + "]}",
		"request":           `{"events": [` + a + "," + b + "]}",
		"joined with marks": a + "\n\ufeff" + b,
		"sse":               ": connected\n\nevent: message\ndata: " + a + "\n\nevent: ping\ndata: {}\n\nevent: message\nid: 7\ndata:" + b + "\n\n",
		"sse, data only":    "data: " + a + "\ndata: " + b + "\ndata: [DONE]\n",
		"sse, split data":   "data: {\ndata:   \"id\": \"é\",\ndata:   \"type\": \"a\"\ndata: }\n\ndata: " + b,
		"yaml stream":       "---\nid: é\ntype: a\n---\nid: \"2\"\ntype: b\n",
		"yaml, no dashes":   "id: é\ntype: a\nid: '2'\ntype: b\n",
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return doc.Decode([]byte(encoded))
		}
	}
	savings := map[string]func(string) string{
		"clean":       func(text string) string { return text },
		"bom":         func(text string) string { return "\ufeff" + text },
		"crlf":        func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"blank lines": func(text string) string { return "\n\n" + strings.ReplaceAll(text, "\n", "\n\n") },
		"utf-16le":    utf16(unicode.LittleEndian),
		"utf-16be":    utf16(unicode.BigEndian),
	}
	for container, text := range containers {
		for saving, save := range savings {
			f := read(save(text))
			if got := compact(f.Records); got != want || len(f.Findings) > 0 {
				t.Errorf("%s, %s: got %s with %v", container, saving, got, f.Findings)
			}
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	tests := []struct{ text, findings, says, fixed, values string }{
		{"{\n  // why\n  \"a\": 1\n}", "2:3 syntax/comment", "no comments", "{\n  \"a\": 1\n}", `{"a":1}`},
		{`{"a": 1 /* why */}`, "1:9 syntax/comment", "no comments", `{"a": 1}`, `{"a":1}`},
		{`{"é": [1,]}`, "1:9 syntax/trailing-comma", "trailing comma", `{"é": [1]}`, `{"é":[1]}`},
		{"\ufeff[1,]", "1:3 syntax/trailing-comma", "trailing comma", "\ufeff[1]", `[1]`},
		{"```json\n{\"a\": 1}\n```\n", "1:1 syntax/code-fence", "fence", "{\"a\": 1}\n", `{"a":1}`},
		{"```yaml\na: 1\n```", "1:1 syntax/code-fence", "fence", "a: 1\n", `{"a":1}`},
		{"Try this:\n```\n[1]\n```\nGood luck", "2:1 syntax/code-fence", "first block", "", `[1]`},
		{`{“a”: “say \”hi\””}`, "1:2 syntax/smart-quotes", "smart quotes", `{"a": "say \"hi\""}`, `{"a":"say \"hi\""}`},
		{`{"a”: "b"}`, "1:4 syntax/smart-quotes", "smart quotes", "", ""},
		{"{\"a\": \"b”,\n\"c\": 1}", "1:9 syntax/smart-quotes", "smart quotes", "", ""},
		{`{'a': True, 'b': None, 'c': 'it\'s "x" \xe9'}`, "1:2 syntax/python", "Python", `{"a": true, "b": null, "c": "it's \"x\" é"}`, `{"a":true,"b":null,"c":"it's \"x\" é"}`},
		{`{"at": datetime.datetime(2026, 4, 13)}`, "1:8 syntax/python", "default=str", "", ""},
		{"{\"a\":\u00a01}", "1:6 syntax/odd-space", "no-break", `{"a": 1}`, `{"a":1}`},
		{"{\"a\":1},\n{\"a\":2},", "1:8 syntax/loose-comma", "out of a list", "{\"a\":1}\n{\"a\":2}", `{"a":1} {"a":2}`},
		{"{\"a\": 1\n \"b\": 2}", "1:7 syntax/missing-comma", "comma is missing", "{\"a\": 1,\n \"b\": 2}", ""},
		{`{a: 1}`, "1:2 syntax/invalid", "needs double quotes", `{"a": 1}`, ""},
		{"[\"a\tb\"]", "1:4 syntax/invalid", "control character", `["a\tb"]`, ""},
		{`{"a": "C:\Users"}`, "1:10 syntax/invalid", "Windows path", "", ""},
		{`{"a": "say "hi""}`, "1:12 syntax/invalid", "inside a string", "", ""},
		{`{"a": [1}`, "1:9 syntax/invalid", "still open", "", ""},
		{`{"a": 1}}`, "1:9 syntax/invalid", "too many", "", ""},
		{`"permissions": {"allow": []}`, "1:1 syntax/invalid", "no object around", "", ""},
		{`{"a": 01}`, "1:7 syntax/invalid", "not a JSON number", "", ""},
		{`{"a": NaN}`, "1:7 syntax/invalid", "no `NaN`", "", ""},
		{`[1, ...]`, "1:5 syntax/invalid", "left out", "", ""},
		{"- a\n- b", "1:1 syntax/invalid", "YAML", "", ""},
		{"{\n  \"a\": [1, 2\n", "2:12 syntax/cut-off", "cut off", "", ""},
		{"{\x00\"\x00", "1:2 syntax/encoding", "UTF-16", "", ""},
		{"[\"caf\xe9\"]", "1:6 syntax/encoding", "code page", "", "[\"caf\xe9\"]"},
		{" \n", "1:1 syntax/empty", "no value", "", ""},
		{"a: {{ b }}\n", "1:5 syntax/yaml", "template", "", ""},
		{"a: 1\nb:\u00a0c\nd: 2\n", "2:2 syntax/yaml", "no-break", "", ""},
		{"a:\n\t- b\n", "2:1 syntax/yaml", "tab", "", ""},
		{"{\n\"a\": [\n{\"b\": 1 2},\n{\"b\": 3}\n]\n}", "3:9 syntax/invalid", "Expected", "", ""},
	}
	for _, test := range tests {
		f := read(test.text)
		if got := placesAndCodes(f); got != test.findings || !strings.Contains(f.Findings[0].Message, test.says) {
			t.Errorf("%q: got %v, want %s saying %q", test.text, f.Findings, test.findings, test.says)
			continue
		}
		fixed := ""
		if fix := f.Findings[0].Fix; fix != nil {
			fixed = fix.Apply(test.text)
		}
		if fixed != test.fixed || compact(f.Values) != test.values {
			t.Errorf("%q: fixed to %q, read as %s", test.text, fixed, compact(f.Values))
		}
	}
}

func TestBrokenRecordHidesNoOther(t *testing.T) {
	const line = `{"type": "x", "input": {"list": [1, true], "text": "a\n\u00e9"}}`
	frames := map[string]func(broken string) (text string, line int){
		"first":  func(b string) (string, int) { return b + "\n{\"n\":1}\n{\"n\":2}\n", 1 },
		"middle": func(b string) (string, int) { return "{\"n\":1}\n" + b + "\n{\"n\":2}\n", 2 },
		"last":   func(b string) (string, int) { return "{\"n\":1}\n{\"n\":2}\n" + b, 3 },
		"array":  func(b string) (string, int) { return "[\n  {\"n\":1},\n  " + b + "\n  {\"n\":2}\n]", 3 },
		"page":   func(b string) (string, int) { return `{"data": [{"n":1}, {"n":2}, ` + b, 1 },
		"sse": func(b string) (string, int) {
			return "data: {\"n\":1}\n\ndata: " + b + "\n\nevent: message\ndata: {\"n\":2}\n\n", 3
		},
	}
	for name, frame := range frames {
		for cut := 1; cut < len(line); cut++ {
			text, broken := frame(line[:cut])
			f := read(text)
			if got := compact(f.Records); got != `{"n":1} {"n":2}` || len(f.Findings) != 1 || f.Findings[0].Line != broken {
				t.Errorf("%s, cut to %s: got %s with %s", name, line[:cut], got, placesAndCodes(f))
			}
		}
	}
	for start := 1; start < len(line); start++ {
		if f := read(line[start:] + "\n{\"n\":1}\n{\"n\":2}\n"); !strings.HasSuffix(compact(f.Records), `{"n":1} {"n":2}`) || f.IsSound() {
			t.Errorf("starting at %s: got %s with %s", line[start:], compact(f.Records), placesAndCodes(f))
		}
	}
}

func TestPartialKeepsABrokenFirstRecord(t *testing.T) {
	const cut = `{"type": "a", "result": "all`
	for _, text := range []string{"[" + cut, `{"events": [` + cut, "{\"data\": [\n  " + cut + "\n]}"} {
		f := read(text)
		if got := f.Partial.Get("type").Str(); got != "a" || len(f.Records) > 0 || len(f.Findings) != 1 {
			t.Errorf("%q: the type is %q, with records %s and %v", text, got, compact(f.Records), f.Findings)
		}
	}
}

func TestTextWithoutAValueIsNotWhole(t *testing.T) {
	for _, text := range []string{"", "// nothing yet", "```json\n```"} {
		if f := read(text); f.IsWhole() || !strings.Contains(placesAndCodes(f), "syntax/empty") {
			t.Errorf("%q: got %v", text, f.Findings)
		}
	}
}

func TestLastDuplicateKeyWins(t *testing.T) {
	many := ""
	for i := range 40 {
		many += fmt.Sprintf(`"k%d": 0, `, i)
	}
	for _, text := range []string{"{\"a\": 1,\n\"a\": 2}", "{\"a\": 1,\n\"\\u0061\": 2}", "{\"a\": 1, " + many + "\n\"a\": 2}", "a: 1\na: 2"} {
		f := read(text)
		if f.Root().Get("a").JSON() != "2" || placesAndCodes(f) != "2:1 syntax/duplicate-key" || f.Findings[0].Related[0].Line != 1 {
			t.Errorf("%q: a is %s, with %v", text, f.Root().Get("a").JSON(), f.Findings)
		}
	}
}

func TestYAMLValuesAndPlaces(t *testing.T) {
	text := "# é\nbase: &b {on: True, n: 0x10}\nné: 'it''s'\nbig: +9_007_199_254_740_993_000_001\nday: 2026-01-02\ntext: |\n  one\n  two\nlist:\n  - *b\n  - <<: *b\n    n: ~\n"
	root := read(text).Root()
	want := `{"base":{"on":true,"n":16},"né":"it's","big":9007199254740993000001,"day":"2026-01-02","text":"one\ntwo\n","list":[{"on":true,"n":16},{"n":null,"on":true}]}`
	if root.JSON() != want {
		t.Errorf("got %s", root.JSON())
	}
	for key, source := range map[string]string{"base": "&b {on: True, n: 0x10}", "né": "'it''s'", "text": "|\n  one\n  two", "list": "- *b\n  - <<: *b\n    n: ~"} {
		if at, keyAt := root.Get(key).Span(), root.Get(key).KeySpan(); text[at.Start:at.End] != source || text[keyAt.Start:keyAt.End] != key {
			t.Errorf("%s spans %q, its key %q", key, text[at.Start:at.End], text[keyAt.Start:keyAt.End])
		}
	}
}

func TestProseWithAColonIsNoSecondDocument(t *testing.T) {
	for rest, want := range map[string]doc.Syntax{"You have one job: write the brief.\n": doc.SyntaxMarkdown, "name: b\n": doc.SyntaxYAML} {
		if got := doc.Read(doc.Document{Text: "---\nname: a\n---\n" + rest}).Syntax; got != want {
			t.Errorf("with %q after it, read as %s", rest, got)
		}
	}
}

func TestFrontMatter(t *testing.T) {
	for _, name := range []string{"agent.md", "pasted"} {
		f := doc.Read(doc.Document{Name: name, Text: "---\r\nname: x\r\n---\r\nRole: be brief.\r\n\r\n```\r\nls\r\n```\r\n"})
		if f.Syntax != doc.SyntaxMarkdown || f.Root().Get("name").Place().Line != 2 || !strings.HasPrefix(f.Text[f.Body.Start:], "Role") || !f.IsSound() {
			t.Errorf("%s: read as %s with %v", name, f.Syntax, f.Findings)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	bomb := "a0: &a0 [x, x]\n"
	merges := "m0: &m0 {a: 1}\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
		merges += fmt.Sprintf("m%d: &m%d {<<: [*m%d, *m%d]}\n", i, i, i-1, i-1)
	}
	tests := []struct{ text, code string }{
		{nested(doc.MaxDepth), ""},
		{nested(doc.MaxDepth + 1), "limit/depth"},
		{"a: " + nested(doc.MaxDepth), "limit/depth"},
		{"a: " + nested(5000), "limit/depth"},
		{"a:\n" + strings.Repeat("- ", 5000) + "x", "limit/depth"},
		{"a: &a [*a]", "limit/depth"},
		{bomb, "limit/aliases"},
		{merges, "limit/aliases"},
		{"a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 300) + "]", "limit/aliases"},
		{"a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("{*a : 1},", 300) + "]", "limit/aliases"},
		{`"` + strings.Repeat("x", doc.MaxValueSize) + `"`, "limit/size"},
		{"a: " + strings.Repeat("x", doc.MaxYAMLSize), "limit/size"},
		{strings.Repeat(" ", doc.MaxDocumentSize+1), "limit/size"},
		{"{}\n" + strings.Repeat("{x\n", 2*doc.MaxFindings), "limit/findings"},
	}
	for _, test := range tests {
		code := ""
		if findings := read(test.text).Findings; len(findings) > 0 {
			code = findings[len(findings)-1].Code
		}
		if code != test.code {
			t.Errorf("%.30q: got %q, want %q", test.text, code, test.code)
		}
	}
}

func TestPlacesFarIntoAFile(t *testing.T) {
	f := read("[\r\n" + strings.Repeat("\"é\",\r\n", 1000) + strings.Repeat(`"😀",`, 1000) + "7]")
	if at := f.Records[len(f.Records)-1].Place(); at.Line != 1002 || at.Column != 4001 || at.EndColumn != 4002 {
		t.Errorf("got %+v", at)
	}
}

func TestRealFilesAreReadAndOnlyTrueErrorsReported(t *testing.T) {
	for _, path := range slices.Concat(sharedtest.Glob(t, "*/real/[a-z]*"), sharedtest.Glob(t, "articles/*")) {
		f := doc.Read(doc.Document{Name: filepath.Base(path), Text: sharedtest.Text(t, path)})
		isSound := filepath.Ext(path) != ".json" || json.Valid([]byte(f.Text))
		if len(f.Values) == 0 || f.IsSound() != isSound {
			t.Errorf("%s: %v", path, f.Findings)
		}
	}
}

func TestPlacesAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"\n", "\r\n", "\r", "\t", "é", "注", "😀", "x", "plain text", strings.Repeat("longer ", 9)}
	var text strings.Builder
	for range 400 {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	f, line, column := doc.Read(doc.Document{Text: text.String()}), 1, 1
	for i, r := range f.Text {
		if at := f.Place(doc.Span{Start: i, End: i}); at.Line != line || at.Column != column {
			t.Fatalf("byte %d is at %d:%d, not %d:%d", i, line, column, at.Line, at.Column)
		}
		if column++; r == '\n' || r == '\r' && !strings.HasPrefix(f.Text[i:], "\r\n") {
			line, column = line+1, 1
		}
	}
}

func TestVeryLongKeys(t *testing.T) {
	for length := 1<<16 - 4; length < 1<<16+2; length++ {
		key := strings.Repeat("k", length)
		member := doc.Read(doc.Document{Text: `{"` + key + `": 1, "` + key + `": 2}`}).Root().Get(key)
		if at := member.KeySpan(); member.JSON() != "2" || member.Key() != key || at.End-at.Start != length+2 {
			t.Errorf("a key of %d bytes is at %v", length, at)
		}
	}
}

func TestDecodingKeepsCharactersThatStraddleTwoReads(t *testing.T) {
	for _, text := range []string{"", "1", "{}", strings.Repeat("a😀é", 100_000)} {
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{text, "\ufeff" + text, wide} {
			// Half of each read puts the borders at odd places, and hides that the bytes are in memory.
			if got := doc.DecodeFrom(iotest.HalfReader(strings.NewReader(saved)), len(saved)); got != text {
				t.Errorf("%.20q, %d bytes, is decoded to %.20q, %d bytes", saved, len(saved), got, len(got))
			}
		}
	}
}
