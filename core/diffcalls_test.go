package core

import (
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func TestDiffPicksTheDeniedCallOfAClaudeCodeLog(t *testing.T) {
	lines := []string{initLine}
	for _, c := range []struct{ id, tool, command, error string }{
		{"t2", "Monitor", "make", ""},
		{"t3", "Bash", "make test", "Sibling tool call errored"},
		{"t4", "Bash", "npm test", ""},
		{"t5", "Bash", "curl example.com", "Permission to use Bash has been denied."},
		{"t6", "Bash", "make all", "The user doesn't want to proceed with this tool use."},
	} {
		use := `{"type":"assistant","message":{"content":[` + useBlock + `]}}`
		lines = append(lines,
			strings.NewReplacer("t1", c.id, "Bash", c.tool, "make", c.command).Replace(use),
			strings.ReplaceAll(toolResult(c.error, c.error != ""), "t1", c.id))
	}
	log := doc.Document{Name: "log.jsonl", Text: strings.Join(lines, "\n")}
	for _, documents := range [][]doc.Document{{log}, {{Name: "settings.json", Text: callSettings}, log}} {
		w, err := Open(doc.Case{Documents: documents})
		if err != nil {
			t.Fatal(err)
		}
		page, _, err := diffForPage(w, diffParams{})
		if err != nil || page.Left.Record != 8 || page.Right.Record != 6 {
			t.Fatalf("picked %+v and %+v, with %v", page.Left, page.Right, err)
		}
		if page.Calls.Left.Verdict != "deny" || page.Calls.Right.Verdict != "" || !strings.Contains(page.Left.Label, "curl example.com") {
			t.Errorf("got %+v, labelled %q", page.Calls, page.Left.Label)
		}
	}
}
