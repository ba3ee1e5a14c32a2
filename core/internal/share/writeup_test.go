package share

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
	"github.com/permlens/permlens/core/mask"
)

func writeUpOf(t *testing.T, command, note string, options Options) string {
	t.Helper()
	log := `{"type":"agent.tool_use","id":"sevt_1","name":"bash","input":{"command":` + doc.Quote(command) + `},"evaluated_permission":"ask"}`
	w, err := workspace.Open(doc.Case{Documents: []doc.Document{{Name: "log.jsonl", Text: log}}, View: doc.View{Row: "sevt_1"}})
	if err != nil {
		t.Fatal(err)
	}
	masked, _, err := Prepare(w, options)
	if err != nil {
		t.Fatal(err)
	}
	made, err := LinkTo(masked.Case, options)
	if err != nil {
		t.Fatal(err)
	}
	maskedNote, err := MaskNote(w, options, note)
	if err != nil {
		t.Fatal(err)
	}
	text, err := WriteUp(made.Address, "managed", maskedNote)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestANoteIsMaskedAsTheLinkIs(t *testing.T) {
	token := func(letters string) string { return "ghp" + "_" + strings.Repeat(letters, 9) }
	password := "blue" + "moon77"
	command := "GH_TOKEN=" + token("a1B2") + " mysql --password=" + password + " -h db.acmecorp.net"
	note := password + " went to db.acmecorp.net for Zephyr. Not " + token("c3D4") + ", but " + token("a1B2")
	options := Options{OnlySelected: true, Options: mask.Options{Hosts: []string{"db.acmecorp.net"}, Words: []string{"Zephyr"}}}
	text := writeUpOf(t, command, note, options)
	for _, secret := range []string{password, "acmecorp", "Zephyr", "a1B2", "c3D4"} {
		if strings.Contains(text, secret) {
			t.Errorf("%s is in\n%s", secret, text)
		}
	}
	if !strings.Contains(text, `Not MASKED\_TOKEN\_2, but MASKED\_TOKEN\_1`) || !strings.Contains(text, "GH_TOKEN=MASKED_TOKEN_1") {
		t.Errorf("the note names its tokens otherwise than the call:\n%s", text)
	}
}

func TestAWriteUpHasTheWholeCallAndNote(t *testing.T) {
	command := "echo " + strings.Repeat("word ", 40) + "\n```\nrm -rf ./data"
	note := strings.Repeat("word ", 200) + "end"
	text := writeUpOf(t, command, note, Options{})
	if !strings.Contains(text, "````\n"+command+"\n````") || !strings.Contains(text, note) {
		t.Errorf("got\n%s", text)
	}
}
