package toolinput_test

import (
	"testing"

	"github.com/permlens/permlens/core/internal/toolinput"
	"github.com/permlens/permlens/core/policy"
)

func TestEachPlatformKnowsOnlyItsOwnTools(t *testing.T) {
	for tool, want := range map[string][2]string{
		"Bash": {"command", ""}, "bash": {"", "command"}, "Grep": {"path", ""}, "grep": {"", "pattern"}, "mcp__db__query": {},
	} {
		if got := [2]string{toolinput.ClaudeCodeKey(tool), toolinput.ManagedKey(tool)}; got != want {
			t.Errorf("%s: got %q, want %q", tool, got, want)
		}
	}
}

func TestSubjectIsTheMostTellingText(t *testing.T) {
	for input, want := range map[string]string{
		`{"path": "src", "pattern": "TODO"}`: "TODO",
		`{"command": "", "url": "u"}`:        "u",
		`{"command": 1, "note": "n"}`:        "",
	} {
		if got := toolinput.Subject(policy.NewCall("any", input).Input); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}
