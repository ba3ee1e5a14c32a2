package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

type verdictLine struct {
	Calls []struct {
		Tool, Verdict, Expected string
		Input                   json.RawMessage
		// Differs is the reason for a known difference.
		Differs string
	}
}

func readLines(t *testing.T, data []byte) []verdictLine {
	t.Helper()
	var lines []verdictLine
	for text := range bytes.Lines(data) {
		var line verdictLine
		if err := json.Unmarshal(text, &line); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}

// TestRecordedVerdicts holds Permlens to what Claude Code was recorded to decide.
func TestRecordedVerdicts(t *testing.T) {
	paths, _ := filepath.Glob("../../core/internal/platforms/claudecode/testdata/recorded/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("the recordings are missing")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			output, err := exec.CommandContext(t.Context(), "permlens", "test", "--json", path).Output()
			recorded, tested := readLines(t, data), readLines(t, output)
			if len(tested) != len(recorded) {
				t.Fatalf("%d of %d scenarios were tested: %v", len(tested), len(recorded), err)
			}
			for i, line := range tested {
				for j, call := range line.Calls {
					differs, isKnown := call.Expected != "" && call.Verdict != call.Expected, recorded[i].Calls[j].Differs != ""
					isFalseComfort := call.Expected == "allow" && (call.Verdict == "ask" || call.Verdict == "deny")
					if differs != isKnown || isFalseComfort {
						t.Errorf("line %d: %s %s: got %s, recorded %s (known to differ: %t)", i+1, call.Tool, call.Input, call.Verdict, call.Expected, isKnown)
					}
				}
			}
		})
	}
}
