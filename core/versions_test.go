package core

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/compare"
	"github.com/permlens/permlens/core/link"
)

func agentWithBash(name, permission string) string {
	return fmt.Sprintf(`{"name":%q,"model":"claude-sonnet-4-5","tools":[{"type":"agent_toolset_20260401",
		"configs":[{"name":"bash","permission_policy":{"type":%q}}]}]}`, name, permission)
}

// openVersions opens empty settings, or for a name such as "a.json=Triage" an agent.
func openVersions(t *testing.T, baseline, names string) *Workspace {
	t.Helper()
	subject := doc.Case{Version: doc.Version, Context: doc.Context{Baseline: baseline}}
	for _, name := range strings.Fields(names) {
		text := `{"permissions":{"allow":[]}}`
		name, agent, isAgent := strings.Cut(name, "=")
		if isAgent {
			text = agentWithBash(agent, "always_ask")
		}
		subject.Documents = append(subject.Documents, doc.Document{Name: name, Text: text})
	}
	w, err := Open(subject)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestVersionsAreTheDefaultSides(t *testing.T) {
	for _, c := range []struct {
		baseline, names, sides string
		isPooled               bool
	}{
		{"", "a.json=Lead b.json=Triage c.json=Triage", "b.json c.json", true},
		{"", "shop/.claude/settings.json blog/.claude/settings.json", "shop/.claude/settings.json blog/.claude/settings.json", false},
		{"", "user.json project.json", "user.json project.json", true},
		{"", "a.json=Lead b.json=Triage", "a.json b.json", false},
		{"", "settings.json settings.local.json", "settings.json settings.local.json", false},
		{"", "managed-settings.d/a.json managed-settings.d/b.json", "managed-settings.d/a.json managed-settings.d/b.json", false},
	} {
		w := openVersions(t, c.baseline, c.names)
		left, right := compare.ChooseSides(w.opened(), doc.Selection{}, doc.Selection{})
		report, err := w.Explain()
		isPooled := len(report.Notes) > 0
		if sides := left.Document + " " + right.Document; err != nil || sides != c.sides || isPooled != c.isPooled {
			t.Errorf("%s: sides %s, pooled %v, error %v", c.names, sides, isPooled, err)
		}
	}
}

func TestCommentLinksToTheSameReview(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("a1B2", 9)
	w, err := Open(doc.Case{Version: doc.Version, Context: doc.Context{Baseline: "older.json"}, Documents: []doc.Document{
		{Name: "older.json", Text: agentWithBash("Triage", "auto")},
		{Name: token + ".json", Text: agentWithBash("Triage", "always_ask")},
		{Name: "new.json", Text: agentWithBash("Triage", "always_allow")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := w.Comment(token+".json", "new.json", ShareOptions{Base: "https://example.com/"})
	if err != nil || strings.Contains(report.Markdown, token) {
		t.Fatal(err, report.Markdown)
	}
	linked, err := link.Decode(regexp.MustCompile(`#pl\w+`).FindString(report.Markdown))
	if err != nil {
		t.Fatal(err)
	}
	view := linked.View
	if len(linked.Documents) != 2 || view.Tool != "diff" || linked.Context.Baseline != view.Left.Document || view.Right.Document != "new.json" {
		t.Errorf("the link holds %+v", linked)
	}
	opened, _ := Open(linked)
	if again, err := opened.Comment(view.Left.Document, view.Right.Document, ShareOptions{Base: "https://example.com/"}); again.Markdown != report.Markdown {
		t.Errorf("the link's review is (%v)\n%s\nand not\n%s", err, again.Markdown, report.Markdown)
	}
}
