package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// TestTheAction runs the steps of action.yml in a scratch repository. The test's own program stands in for the built one.
func TestTheAction(t *testing.T) {
	text, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	var action struct {
		Runs struct{ Steps []struct{ ID, Run string } }
	}
	if err := yaml.Unmarshal(text, &action); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/action",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			for _, step := range action.Runs.Steps {
				if err := os.WriteFile(filepath.Join(env.WorkDir, step.ID+".sh"), []byte(step.Run), 0o600); err != nil {
					return err
				}
			}
			return nil
		},
	})
}
