package resume

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
)

func resumingWith(arguments string) Record {
	text := `{"name":"n","cwd":"/a","permission_mode":"plan","settings":".claude/settings.json","mcp_config":".mcp.json","resume":["--resume","n",` + arguments + `]}`
	return Read(doc.Read(doc.Document{Text: text}).Root(), "")
}

func TestAFlagWithoutItsValueIsAnError(t *testing.T) {
	for _, arguments := range []string{`"--effort"`, `"--max-budget-usd"`, `"--betas"`} {
		if found := resumingWith(arguments).Validate(); len(found) != 1 || found[0].Code != "resume/missing-value" {
			t.Errorf("%s: got %v", arguments, found)
		}
	}
}

func TestAnUnknownFlagCannotSwallowTheMode(t *testing.T) {
	for arguments, want := range map[string]string{
		`"--novel"`:         "--permission-mode plan --novel",
		`"--novel","value"`: "--novel value --permission-mode plan",
		`"--verbose"`:       "--verbose --permission-mode plan",
	} {
		if got := resumingWith(arguments).Command().Text; got != "cd /a && claude --resume n "+want {
			t.Errorf("%s: got %s", arguments, got)
		}
	}
}
