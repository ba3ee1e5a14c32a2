package link

import (
	"reflect"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// storedVersion1 stands for the links in users' chats, tickets and docs. Never edit or regenerate it:
// if it no longer opens whole, the code is wrong. A new format gets a sample of its own.
// A separate encoder made it, with zlib, so Encode does not give these characters.
const storedVersion1 = "pl1c0060NRAmN10LnSMXVJg071ncfk2u8IvI1zQC2ky9DTQw9N8ouDBGmOpbWDFDiG2U9dQJfAQ88arkq1S8thuDLNPnPT1JMp7n" +
	"1sLsa1nHtAOqxwpAGMfA49NXagIItX01TaOIOsSA3dEEFSgBw12YZKYVZ4CoHHkME6qxZZfhDAD2aWG8TxTgyXD2ls7UzrkJJHtq" +
	"XX7cNUwQ1TPSi9r1nK1Ds7UhV969ScA3ytVyIXikq4G9xrFACATlHAOgBMEdjD3Ls7LVjixyaQ7SpzPa6PxmeIlUOr91nparGzIQ" +
	"5nsOhDa7rBVUlzGdvgK5STD14xGkWJEI4rgJAD3i6ocURQCQaBu5dNXCBEWUka3GKcw9sIlY"

var version1 = doc.Case{
	Version: 1,
	Documents: []doc.Document{
		{Name: "settings.json", Kind: "settings", Scope: "local", Text: "{\r\n\t\"permissions\": {\"deny\": [\"Read(./é😀)\"]}\r\n}"},
		{Name: "schema.json", Text: "true\x00\x01"},
	},
	Context: doc.Context{Mode: "acceptEdits", Cwd: "/srv/app", Home: "/home/dev"},
	Expect:  []doc.Expectation{{Tool: "Bash", Input: []byte(`{"command":"a && b"}`), Verdict: "ask"}},
	View: doc.View{
		Tool: "diff", Document: "settings.json", Schema: "schema.json",
		Left: doc.Selection{Document: "settings.json", Record: 1}, Right: doc.Selection{Document: "schema.json"},
	},
}

func TestStoredLinkOpensWhole(t *testing.T) {
	for _, fragment := range []string{storedVersion1, encode(t, version1)} {
		if got, err := Decode(fragment); err != nil || !reflect.DeepEqual(got, version1) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}
