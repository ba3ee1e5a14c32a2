package main

import (
	"os"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestTheRecipeForPullRequests runs the shell block of docs/review.md, as it stands there, in a scratch repository.
func TestTheRecipeForPullRequests(t *testing.T) {
	page, err := os.ReadFile("../../docs/review.md")
	if err != nil {
		t.Fatal(err)
	}
	recipe := regexp.MustCompile("(?s)```sh\n(.*?)```").FindSubmatch(page)[1]
	testscript.Run(t, testscript.Params{
		Dir:   "testdata/recipe",
		Setup: func(env *testscript.Env) error { return os.WriteFile(env.WorkDir+"/recipe.sh", recipe, 0o600) },
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}
