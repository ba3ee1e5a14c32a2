package advise

import (
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/policy"
)

func TestAReadOutsideTheWorkspaceGetsARuleForItsFolder(t *testing.T) {
	const settings = `{"permissions": {"allow": ["Bash(ls:*)", "Bash(wc *)"]}}`
	for _, c := range []struct {
		line      string
		rules     []string
		directory string
	}{
		{"ls /tmp/job_*", []string{"Read(//tmp/**)"}, "`/tmp`"},
		{"cat /srv/logs/*/a.log | head", []string{"Read(//srv/logs/**)"}, "`/srv/logs`"},
		{"make a && ls ../other/*.go", []string{"Bash(make a)", "Read(~/other/**)"}, "`/home/dev/other`"},
		{"wc -l $HOME/notes/*.md", []string{"Read(~/notes/**)"}, "`/home/dev/notes`"},
		{"cd /srv/logs && cat a", []string{"Read(//srv/logs)"}, ""},
	} {
		call := callOf(t, "Bash("+c.line+")")
		change := Changes(simulator(settings, doc.ScopeLocal), call)[0]
		if !slices.Equal(change.Add, c.rules) {
			t.Errorf("%s: got %q, want %q", c.line, change.Add, c.rules)
			continue
		}
		if got := simulator(change.Fix.Apply(settings), doc.ScopeLocal).Rule(call).Verdict; got != policy.Allow {
			t.Errorf("%s: after the fix it is %s", c.line, got)
		}
		if offers := strings.Contains(change.Message, c.directory+" in `additionalDirectories`"); offers != (c.directory != "") {
			t.Errorf("%s: got %s", c.line, change.Message)
		}
	}
}
