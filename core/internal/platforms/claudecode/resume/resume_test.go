package resume

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
)

// recordWith returns a sound record with more members. Of two with one key, the later counts.
func recordWith(more string) Record {
	text := `{"name":"a","cwd":"~","permission_mode":"plan","settings":".claude/settings.json","mcp_config":"./.mcp.json",` + more + `}`
	return Read(doc.Read(doc.Document{Text: text}).Root(), "")
}

// The command runs in a real shell, against a `claude` that prints its folder and arguments.
func TestCommandInAShell(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no sh")
	}
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "claude"), []byte("#!"+shell+"\nprintf '%s' \"$PWD\"; printf '|%s' \"$@\""), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"it's $(a) *", "-P", "a~"} {
		if err := os.Mkdir(filepath.Join(home, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	const mode = "|--permission-mode|plan"
	for _, row := range [][2]string{
		{`"resume":[]`, "HOME|--resume|a" + mode},
		{`"cwd":"~/it's $(a) *"`, "HOME/it's $(a) *|--resume|a" + mode},
		{`"cwd":"-P"`, "HOME/-P|--resume|a" + mode},
		{`"cwd":"a~"`, "HOME/a~|--resume|a" + mode},
		{`"name":"~ \"a\"; b\n!$c\\"`, "HOME|--resume|~ \"a\"; b\n!$c\\" + mode},
		{`"name":"--print"`, "HOME|--resume=--print" + mode},
		{`"resume":["-c","--permission-mode","auto","--permission-mode=default","--fork-session"]`, "HOME|-c" + mode + "|--fork-session"},
		{`"resume":["-c","--name","--permission-mode"]`, "HOME|-c|--name|--permission-mode" + mode},
		{`"resume":["-c","--add-dir","a","b","--","--go on"],"mcp_config":"m"`, "HOME|-c|--add-dir|a|b" + mode + "|--mcp-config|m|--|--go on"},
		{`"resume":["-c","--add-dir","a","--permission-mode","plan","go on"]`, "HOME|-c|--add-dir|a" + mode + "|go on"},
		{`"settings":"~/my ci.json","mcp_config":"-m.json"`, "HOME|--resume|a" + mode + "|--settings|HOME/my ci.json|--mcp-config|./-m.json"},
		{`"cwd":"~/a~","settings":"~/.claude/settings.json","mcp_config":"../.claude.json"`, "HOME/a~|--resume|a" + mode},
		{`"cwd":"~/a~","settings":"~/a~/.claude/settings.local.json","mcp_config":"../.mcp.json"`, "HOME/a~|--resume|a" + mode + "|--mcp-config|../.mcp.json"},
		{`"settings":"/home/dev/.claude/settings.json"`, "HOME|--resume|a" + mode + "|--settings|/home/dev/.claude/settings.json"},
		{`"settings":"/etc/claude-code/managed-settings.json"`, "HOME|--resume|a" + mode},
		{`"resume":["-c","--strict-mcp-config"]`, "HOME|-c|--strict-mcp-config" + mode + "|--mcp-config|./.mcp.json"},
		{`"resume":["-c","--setting-sources","local"]`, "HOME|-c|--setting-sources|local" + mode + "|--settings|.claude/settings.json"},
		{`"resume":["-c","--mcp-config","l","./m"],"mcp_config":"m"`, "HOME|-c|--mcp-config|l|./m" + mode},
	} {
		line := recordWith(row[0]).Command().Text
		run := exec.CommandContext(t.Context(), shell, "-c", line)
		run.Dir, run.Env = home, []string{"HOME=" + home, "PWD=" + home, "PATH=" + home}
		out, err := run.CombinedOutput()
		if got := strings.ReplaceAll(string(out), home, "HOME"); err != nil || got != row[1] {
			t.Errorf("%s: %s gives %q, %v; want %q", row[0], line, got, err, row[1])
		}
	}
}

func TestRoutes(t *testing.T) {
	for more, want := range map[string]string{
		`"resume":[],"permission_mode":"acceptEdits"`:           "Direct: Kept",
		`"resume":["-c"],"permission_mode":"bypassPermissions"`: "Direct: As for a new session",
		`"resume":["--resume"],"permission_mode":"acceptEdits"`: "Picker: As for a new session",
		`"resume":["--from-pr","7"]`:                            "Picker: Kept, unless",
		`"resume":["-p","--resume=a"],"permission_mode":"auto"`: "Headless: As for a new session",
	} {
		var got string
		for _, route := range recordWith(more).Routes() {
			if route.IsTaken {
				got += route.Name + ": " + route.Mode
			}
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", more, got, want)
		}
	}
}
