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

// These two stand for format 2, as a link and as a case file. Never edit or regenerate them either.
const storedVersion2 = "pl2c005h9i4VmbD0R2BKW4yDPBCbCqsd6pAHhY6UI1w7YcJm24fbYSGojpMkGNoQFILc0XOUutoQ7ZAW5HxslUnAc0TffE74bD8R" +
	"wzV2YkOcL4gJmGzu1rPaBGvy9wSWWZg6OsDe6b7IWh59QC8s2IhZn3Ilh378Y45QFqNTLCTY8fQ5qqNgNM9d1Q2Kz0poqAu5zCy1" +
	"rM1M2JU3380TCrka5ghKLRGVBxXL0c69MR81EIWa8HDe8kruVnrwJFMrmZcG9hg0iUKtb7s0g4CiyKn05zs2BFzZYMNG9D0bGhJf" +
	"zOlIaJCFpCE0ScmoqA0Xz2ZklpIFHBpRCSyLXREc0Fy4sPZBtrm0j"

const storedCaseFile2 = `{
  "version": 2,
  "documents": [{"name": "app/.claude/commands/ship.md", "kind": "skill", "text": "---\nallowed-tools: Bash\n---\n"}],
  "context": {
    "setup": "a", "agentFile": "b", "skill": "ship", "subagent": "reader", "workflow": "ci.yml", "job": "review",
    "hookAnswers": {"./guard.sh": "deny"}, "hooks": "none", "sandbox": "missing", "folder": "app", "baselineFolder": "@before"
  },
  "expect": [{"never": "read-secrets", "in": "all-setups", "verdict": "deny"}]
}`

func TestStoredVersion2OpensWhole(t *testing.T) {
	want := doc.Case{
		Version:   2,
		Documents: []doc.Document{{Name: "app/.claude/commands/ship.md", Kind: "skill", Text: "---\nallowed-tools: Bash\n---\n"}},
		Context: doc.Context{
			Setup: "a", AgentFile: "b", Skill: "ship", Subagent: "reader", Workflow: "ci.yml", Job: "review",
			HookAnswers: map[string]doc.HookAnswer{"./guard.sh": "deny"}, Hooks: "none", Sandbox: "missing", Folder: "app", BaselineFolder: "@before",
		},
		Expect: []doc.Expectation{{Never: "read-secrets", In: "all-setups", Verdict: "deny"}},
	}
	if got, err := Decode(storedVersion2); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the link: got %+v, %v", got, err)
	}
	if got, err := doc.ParseCase(storedCaseFile2); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the case file: got %+v, %v", got, err)
	}
}
