package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"permlens": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TOKEN", "ghp"+"_"+strings.Repeat("a1B2", 9))
			env.Setenv("ESC", "\x1b")
			env.Setenv("NOISE", fmt.Sprint(rand.New(rand.NewPCG(1, 2)).Perm(1500)))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand},
	})
}

// exits CODE COMMAND... runs a command and checks its exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, failed := ts.Exec(args[1], args[2:]...).(interface{ ExitCode() int }); failed {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// expand FILE... fills in variables, so that no fake credential has to be committed.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o600))
	}
}
