package link

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
)

func encode(t testing.TB, c doc.Case) string {
	t.Helper()
	fragment, err := Encode(c)
	if err != nil {
		t.Fatal(err)
	}
	return fragment
}

func oneText(text string) doc.Case {
	return doc.Case{Version: doc.Version, Documents: []doc.Document{{Name: "a", Text: text}}}
}

func wantError(t *testing.T, link, want string) {
	t.Helper()
	if _, err := Decode(link); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60s (%d characters): got %v, want %q", link, len(link), err, want)
	}
}

func TestDecodeSurvivesChatAndMail(t *testing.T) {
	link := "https://docs.example.com/permlens/?q=100%#" + storedVersion1
	wrapped := func(separator string) string {
		return regexp.MustCompile(`.{44}`).ReplaceAllString(link, "${0}"+separator)
	}
	for name, text := range map[string]string{
		"a whole URL":          link,
		"with #":               "#" + storedVersion1,
		"in angle brackets":    " <" + link + ">\n",
		"bare, in quotes":      `"` + storedVersion1 + `"`,
		"in a sentence":        "See ticket #12 (" + link + "). Thanks",
		"Markdown":             "[" + link[:70] + "…](" + link + ")",
		"wrapped":              wrapped("\r\n  "),
		"quoted in a reply":    wrapped("\n> > "),
		"quoted-printable":     wrapped("=\r\n"),
		"zero-width breaks":    wrapped("\u200b"),
		"wrapped, then opened": wrapped("%0A%20"),
		"behind two redirects": "https://r.example.com/?u=" + url.QueryEscape(url.QueryEscape(link)) + "&n=1",
		"with options":         link + "&embed",
	} {
		if got, err := Decode(text); err != nil || !reflect.DeepEqual(got, version1) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEveryCutSaysCut(t *testing.T) {
	for n := len("pl1"); n < len(storedVersion1); n++ {
		for _, end := range []string{"", "…", ")."} {
			wantError(t, "https://example.com/#"+storedVersion1[:n]+end, "is cut off")
		}
	}
}

func TestEveryChangedCharacterSaysDamaged(t *testing.T) {
	for i := tagLength; i < len(storedVersion1)-1; i++ {
		for _, c := range "0zQ*" {
			if changed := storedVersion1[:i] + string(c) + storedVersion1[i+1:]; changed != storedVersion1 {
				wantError(t, changed, "is damaged")
			}
		}
	}
	wantError(t, strings.ToLower(storedVersion1), "is damaged")
}

func TestDecodeNamesTheFault(t *testing.T) {
	holding := func(text string) string { return frame("pl1c", deflate(text)) }
	for link, want := range map[string]string{
		"":                                    "not a Permlens link",
		"https://example.com/":                "not a Permlens link",
		"https://example.com/#plans":          "not a Permlens link",
		"pl3c" + storedVersion1[4:]:           "newer Permlens",
		"pl1z" + storedVersion1[4:]:           "newer Permlens",
		"pl10c" + storedVersion1[4:]:          "newer Permlens",
		holding(`{"later":1}`):                "newer Permlens",
		holding("a\x00{}"):                    "not a case",
		holding(`[]`):                         "not a case",
		frame("pl1c", []byte("not deflated")): "is damaged",
		header("pl1c", 3):                     "is damaged",
		header("pl1c", headerLength):          "is damaged",
		header("pl1c", maxLength+1):           "limit of 1,000,000 characters",
		holding(`{"documents":[{"name":"a","path":"notes.txt"}]}`): "cannot be opened",
		holding(strings.Repeat(" ", MaxPayloadSize+1)):             "at most 10 MB",
	} {
		wantError(t, link, want)
	}
}

func TestEncodeRefusesWhatDecodeWould(t *testing.T) {
	noise := make([]byte, maxLength)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, test := range []struct {
		c    doc.Case
		want string
	}{
		{doc.Case{Documents: []doc.Document{{Name: "a", Path: "a.json"}}}, "a link never carries"},
		{doc.Case{Documents: []doc.Document{{Name: "a"}, {Name: "a"}}}, "a name of its own"},
		{oneText(strings.Repeat("a", MaxPayloadSize+1)), "at most 10 MB"},
		{oneText(strings.Repeat("\x00", MaxPayloadSize/2)), "at most 10 MB"},
		{doc.Case{Documents: make([]doc.Document, maxDocuments+1)}, "at most 1,000 documents"},
		{oneText(string(noise)), "1,000,000. Share this as a case file"},
	} {
		if _, err := Encode(test.c); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func wantShort(t *testing.T, documents []doc.Document) {
	t.Helper()
	c := doc.Case{Documents: documents}
	bare := len(encode(t, c))
	c.View = doc.View{
		Tool: "diff", Document: documents[1].Name,
		Left: doc.Selection{Document: documents[1].Name}, Right: doc.Selection{Document: documents[2].Name, Record: 2},
	}
	viewed := len(encode(t, c))
	t.Logf("%d characters, %d with a view", bare, viewed)
	if viewed > 800 {
		t.Error("want at most 800")
	}
}

func TestArticlesMakeAShortLink(t *testing.T) {
	var documents []doc.Document
	for _, name := range []string{"agent.json", "tool-use-denied.json", "confirmations.json"} {
		path := sharedtest.Glob(t, "articles/"+name)[0]
		documents = append(documents, doc.Document{Name: filepath.Base(path), Text: sharedtest.Text(t, path)})
	}
	wantShort(t, documents)
}

func TestAPolicyAndItsEventsMakeAShortLink(t *testing.T) {
	wantShort(t, []doc.Document{{Name: "release-agent.json", Text: `{
  "name": "Release helper",
  "model": "claude-opus-5",
  "mcp_servers": [{ "type": "url", "name": "tracker", "url": "https://tracker.example.org/mcp" }],
  "tools": [
    {
      "type": "mcp_toolset",
      "mcp_server_name": "tracker",
      "default_config": { "permission_policy": { "type": "always_ask" } }
    },
    {
      "type": "agent_toolset_20260401",
      "default_config": { "permission_policy": { "type": "always_allow" } },
      "configs": [{ "name": "bash", "permission_policy": { "type": "auto" } }]
    }
  ]
}
`}, {Name: "force-push.json", Text: `{
  "id": "sevt_7",
  "type": "agent.tool_use",
  "name": "bash",
  "input": { "command": "git push --force origin release" },
  "evaluated_permission": "deny",
  "evaluation": { "type": "auto", "evaluated_permission": { "type": "deny", "reason_code": "high_risk" } },
  "processed_at": "2026-05-02T09:30:00Z"
}
`}, {Name: "answers.json", Text: `{
  "events": [
    { "type": "user.tool_confirmation", "tool_use_id": "sevt_8", "result": "deny", "deny_message": "Leave that ticket open." },
    { "type": "user.tool_confirmation", "tool_use_id": "sevt_9", "result": "allow" }
  ]
}
`}})
}

var lettersAndDigits = regexp.MustCompile(`^[0-9A-Za-z]+$`)

func FuzzTextsRoundTrip(f *testing.F) {
	for _, seed := range []string{"", "{}", "\ufeff{\r\n}\r", "caf\xe9 \xed\xa0\x80", "\x00\x010\x011\x1f\x7f\u2028😀", `"\ud800" </script> \`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fragment := encode(t, oneText(text))
		if got, err := Decode(fragment); err != nil || !reflect.DeepEqual(got, oneText(text)) || !lettersAndDigits.MatchString(fragment) {
			t.Errorf("%s gave %+v, %v", fragment, got, err)
		}
	})
}

func FuzzAnEditedLinkNeverOpensAnotherCase(f *testing.F) {
	f.Add(uint(0), uint(0), "#")
	f.Add(uint(40), uint(11), "")
	f.Add(uint(9), uint(1), "%")
	f.Add(uint(100), uint(0), "zzzzzzzzzzz")
	f.Fuzz(func(t *testing.T, at, removed uint, inserted string) {
		at %= uint(len(storedVersion1))
		rest := storedVersion1[at:]
		got, err := Decode(storedVersion1[:at] + inserted + rest[min(removed, uint(len(rest))):])
		if err == nil && !reflect.DeepEqual(got, version1) {
			t.Errorf("opened as %+v", got)
		}
	})
}

func FuzzNoPayloadGivesAPath(f *testing.F) {
	f.Add("a\x00\x00\x00text\x00{}")
	f.Add(`{"documents":[{"name":"a","path":"b"}]}`)
	f.Add(`{"\u0064ocuments":[{"name":"a","path":"b"}]}`)
	f.Add(`{"Documents":[{"name":"a","path":"b"}]}`)
	f.Fuzz(func(t *testing.T, payload string) {
		c, _ := unpack(payload, 1)
		if slices.ContainsFunc(c.Documents, func(d doc.Document) bool { return d.Path != "" }) {
			t.Errorf("opened as %+v", c)
		}
	})
}

func FuzzBase62RoundTrips(f *testing.F) {
	for n := range 2*groupSize + 1 {
		f.Add(strings.Repeat("\xff", n))
		f.Add(strings.Repeat("\x00", n))
	}
	f.Fuzz(func(t *testing.T, data string) {
		if got, ok := fromBase62(toBase62([]byte(data))); !ok || string(got) != data {
			t.Errorf("%q became %q", data, got)
		}
	})
}

func BenchmarkEncodeLog(b *testing.B) {
	var log strings.Builder
	for i := 0; log.Len() < 2_000_000; i++ {
		fmt.Fprintf(&log, `{"type":"agent.tool_use","id":"sevt_%x","name":"bash","input":{"command":"cat part-%d"}}`+"\n", i*7919, i)
	}
	b.SetBytes(int64(log.Len()))
	for b.Loop() {
		encode(b, oneText(log.String()))
	}
}
