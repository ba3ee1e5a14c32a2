package main

// This file runs the manual's examples. docs/development.md says how to write one.

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var updateManual = flag.Bool("update", false, "rewrite the output in the manual's console blocks")

const (
	prompt = "$ "
	// A block is a file if a name stands alone on the line above it.
	fileCaption = "`([^`\n]+)`:\n\n"
	shortFence  = "```\\w+\n((?s:.*?))^```"
	// A block that holds Markdown needs a longer fence.
	longFence = "````\\w+\n((?s:.*?))^````"
)

var fencedBlock = regexp.MustCompile("(?m)^(?:" + fileCaption + ")?(?:" + shortFence + "|" + longFence + ")$")

func TestManual(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no page: %v", err)
	}
	for _, page := range append(pages, "../../README.md") {
		t.Run(strings.TrimPrefix(page, "../../"), func(t *testing.T) {
			written, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			shell := &terminal{T: t, directory: t.TempDir()}
			updated := fencedBlock.ReplaceAllStringFunc(string(written), shell.follow)
			if *updateManual && updated != string(written) {
				if err := os.WriteFile(page, []byte(updated), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// A terminal does what a reader of one page would do, from top to bottom, in an empty directory.
type terminal struct {
	*testing.T
	directory string
	exitCode  int
}

// follow saves a file block or runs a console block, and returns the block as it should read.
func (t *terminal) follow(block string) string {
	match := fencedBlock.FindStringSubmatch(block)
	name := match[1]
	body := cmp.Or(match[2], match[3])
	switch {
	case name != "":
		t.save(name, body)
	case strings.HasPrefix(block, "```console\n"):
		return "```console\n" + t.replay(body) + "```"
	}
	return block
}

func (t *terminal) save(name, text string) {
	if !filepath.IsLocal(name) {
		t.Fatalf("%s lies outside the example's directory", name)
	}
	path := filepath.Join(t.directory, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// replay runs each command of a console block, and returns the block with the real output.
func (t *terminal) replay(body string) string {
	if !strings.HasPrefix(body, prompt) {
		t.Fatalf("a console block starts with %q, and this one does not:\n%s", prompt, body)
	}
	var updated strings.Builder
	for step := range strings.SplitSeq(strings.TrimPrefix(body, prompt), "\n"+prompt) {
		command, shown, _ := strings.Cut(step, "\n")
		printed := t.run(command)
		excerpt := linesOf(shown)
		if !isExcerpt(excerpt, printed) {
			if !*updateManual {
				t.Errorf("%s%s\nThe manual shows:\n%s\nIt prints:\n%s\n\nIf that is right, run: go test ./cmd/permlens -run TestManual -update",
					prompt, command, shown, strings.Join(printed, "\n"))
			}
			excerpt = refit(excerpt, printed)
		}
		updated.WriteString(prompt + command + "\n")
		for _, line := range excerpt {
			updated.WriteString(line + "\n")
		}
	}
	return updated.String()
}

// run returns the lines that a command writes to either stream.
func (t *terminal) run(command string) []string {
	// Each command has a shell of its own, so the last exit code is handed on for `echo $?`.
	shell := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("(exit %d); %s", t.exitCode, command))
	shell.Dir = t.directory
	shell.Env = []string{"PATH=" + os.Getenv("PATH")}
	output, err := shell.CombinedOutput()
	if _, hasExited := errors.AsType[*exec.ExitError](err); err != nil && !hasExited {
		t.Fatal(err)
	}
	t.exitCode = shell.ProcessState.ExitCode()
	return linesOf(string(output))
}

// linesOf drops the blanks at the end of each line, which an editor would remove from the page.
func linesOf(text string) []string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}
