package share

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

func TestASecretThatOnlyACutCallGivesAwayStaysMasked(t *testing.T) {
	used, unused := "blue"+"moon77", "red"+"planet88"
	var log strings.Builder
	for i, command := range []string{"mysql --password=" + used, "mysql --password=" + unused, "ls", "./login.sh " + used} {
		fmt.Fprintf(&log, `{"type":"agent.tool_use","id":"sevt_%d","name":"bash","input":{"command":%q},"evaluated_permission":"allow"}`+"\n", i, command)
	}
	w, err := workspace.Open(doc.Case{Documents: []doc.Document{{Name: "log.jsonl", Text: log.String()}}, View: doc.View{Row: "sevt_3"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range []Options{{OnlySelected: true}, {OnlySelected: true, FullText: true}} {
		masked, _, err := Prepare(w, options)
		if err != nil || len(masked.Case.Documents) != 1 {
			t.Fatal(masked.Case, err)
		}
		if text := masked.Case.Documents[0].Text; !strings.Contains(text, "./login.sh MASKED_PASSWORD_1") || strings.Contains(text, "mysql") {
			t.Errorf("got %s", text)
		}
		if r := masked.Replacements; len(r) != 1 || r[0].Count != 1 || len(r[0].Places) != 1 {
			t.Errorf("got %+v", r)
		}
		if note, _ := MaskNote(w, options, "Not "+unused); note != "Not MASKED_PASSWORD_2" {
			t.Errorf("the note is %q", note)
		}
	}
}
