package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestSARIFFitsItsSchemaAndKeepsItsFingerprints(t *testing.T) {
	const schema = "../../../shared/json/sarif-2.1.0.schema.json"
	folder := t.TempDir()
	report := func(command, settings string) []string {
		file := filepath.Join(folder, "my settings.json")
		sarif := filepath.Join(folder, "out.json")
		if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("permlens", command, "--sarif", "--kind", "settings", file).Output()
		if err != nil || os.WriteFile(sarif, out, 0o600) != nil {
			t.Fatal(err)
		}
		if _, err := os.Stat(schema); err == nil {
			if said, err := exec.Command("permlens", "check", "--schema", schema, sarif).CombinedOutput(); err != nil {
				t.Errorf("%s", said)
			}
		}
		return regexp.MustCompile(`"permlens/v1":"\w+"`).FindAllString(string(out), -1)
	}
	const settings = `{"permissions": {"allow": ["Bash(curl *)"], "deny": ["Read(*.{pem,key})"]}}`
	for _, command := range []string{"check", "audit"} {
		if before, moved := report(command, settings), report(command, "\n\n"+settings); len(before) == 0 || !slices.Equal(before, moved) {
			t.Errorf("%s: %q, and two lines down %q", command, before, moved)
		}
	}
}
