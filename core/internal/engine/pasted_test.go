package engine

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core"
	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/link"
)

func TestAPastedLinkIsToldFromADocumentThatMentionsOne(t *testing.T) {
	settings := doc.Case{Documents: []doc.Document{
		{Name: "before.json", Text: `{"permissions": {"allow": []}}`},
		{Name: "after.json", Text: `{"permissions": {"allow": ["Bash(make)"]}}`},
	}}
	w, err := core.Open(settings)
	if err != nil {
		t.Fatal(err)
	}
	fragment, _ := link.Encode(settings)
	address := "https://example.com/permlens/#" + fragment
	tests := map[string]linkHolder{
		address:                  inMessage,
		fragment:                 inMessage,
		`"` + address + `"`:      inMessage,
		"look: " + address:       inMessage,
		"[see](" + address + ")": inMessage,
		"Hi,\n\nwhy is this denied?\n" + address + "\n\nThanks": inMessage,
		"[10:32] ana: " + address + "\n[10:33] bo: looking":     inMessage,
		"ana: please see " + address + "\nbo: looking":          inMessage,
		`{"see": "` + address + `"}`:                            inDocument,
		`["` + address + `",]`:                                  inDocument,
		"see: " + address + "\nname: notes":                     inDocument,
		"name: Helper\nmodel: claude-sonnet-4-5\nsystem: Read " + address + "\ntools:\n  - type: agent_toolset_20260401": inDocument,
		"pl2a9f3c1d": noLink,
	}
	for _, base := range []string{"", "https://example.com/permlens/"} {
		comment, err := w.Comment("before.json", "after.json", core.ShareOptions{Base: base})
		if err != nil {
			t.Fatal(err)
		}
		tests[comment.Markdown] = inMessage
		tests[strings.ReplaceAll(comment.Markdown, "#pl", "pl")] = inMessage
	}
	for text, want := range tests {
		d, _ := workspace.Read(doc.Document{Name: "pasted", Text: text}, nil)
		if got := findLink(d); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
		if _, err := link.Decode(text); want != noLink && err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}
