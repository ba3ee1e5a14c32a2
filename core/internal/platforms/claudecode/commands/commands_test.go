package commands_test

import (
	"testing"

	"github.com/permlens/permlens/core/internal/platforms/claudecode/commands"
	"github.com/permlens/permlens/core/internal/platforms/claudecode/shell"
)

func TestObstacleNamesWhatKeepsACommandFromBeingReadOnly(t *testing.T) {
	for line, want := range map[string]string{
		"grep -rn -A3 x src":   "",
		"git log -5 --oneline": "",
		"sed -n 1,5p a.txt":    "",
		"git log -n5":          "the flag `-n5`",
		"sort -o out a.txt":    "the flag `-o`",
		"find . -delete":       "the flag `-delete`",
		"git branch topic":     "the argument `topic`",
		"rg x *.go":            "the unquoted glob `*.go`",
		"sed -n /x/p a.txt":    "the script `/x/p`",
		"grep 'end$' a.txt":    "`end$`, which looks like an expansion even in quotes",
	} {
		c := shell.Parse(line).Commands[0]
		if got := commands.Obstacle(c); got != want || commands.IsReadOnly(c) != (want == "") {
			t.Errorf("%s: obstacle %q, read-only %v; want %q", line, got, commands.IsReadOnly(c), want)
		}
	}
}
