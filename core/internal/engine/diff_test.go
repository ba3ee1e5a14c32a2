package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/workspace"
)

const (
	callSettings = `{"permissions": {"allow": ["Bash(npm *)"], "deny": ["Bash(curl *)"]}}`
	initLine     = `{"type":"system","subtype":"init","session_id":"s","cwd":"/srv/app","permissionMode":"default"}`
	useBlock     = `{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"make"}}`
)

func toolResult(text string, isError bool) string {
	return fmt.Sprintf(`{"type":"user","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t1","content":%q,"is_error":%t}]}}`, text, isError)
}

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
		w, err := workspace.Open(doc.Case{Documents: documents})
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

func TestAccessIsKeptUntilTheCaseChanges(t *testing.T) {
	w, err := workspace.Open(doc.Case{Documents: []doc.Document{{Name: "a.json", Text: callSettings}, {Name: "b.json", Text: callSettings}}})
	if err != nil {
		t.Fatal(err)
	}
	first, _, _ := diffForPage(w, diffParams{})
	unfolded := diffParams{}
	unfolded.MaxRows = 1000
	again, _, _ := diffForPage(w, unfolded)
	w = w.With(doc.Context{Cwd: "/srv"}, doc.View{})
	changed, _, _ := diffForPage(w, unfolded)
	if first.Access == nil || again.Access != first.Access || changed.Access == first.Access {
		t.Errorf("got %p, then %p for another layout and %p for another context", first.Access, again.Access, changed.Access)
	}
}
