package main

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func decodeHex(t *testing.T, text string) []instruction {
	t.Helper()
	encoded, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	code, err := decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestRewrites(t *testing.T) {
	// The places 0 and 1 lie after the first end, 2 after the second, and 3 after the third.
	const dispatch = "0340 0240 0240 0240 2000 0e0300000102 0b "
	const same = ""
	for _, c := range []struct {
		name     string
		rewrite  func([]instruction) []instruction
		in, want string
	}{
		{"a load", foldStackAddresses, "2001 ad 4210 7c a7 290308", "2001 290318"},
		{"a store of a sum", foldStackAddresses, "2001 ad 42f800 7c a7 2002 4201 7c 370310", "2001 2002 4201 7c 37038801"},
		{"a store of a load", foldStackAddresses, "2001 ad 4210 7c a7 2001 ad 4220 7c a7 290300 370300", "2001 2001 290320 370310"},
		{"an address that is the stored value", foldStackAddresses, "2002 2001 ad 4210 7c a7 360200", same},
		{"an address that is added to", foldStackAddresses, "2001 ad 4210 7c a7 4101 6a 290300", same},
		{"an address that is kept", foldStackAddresses, "2001 ad 4210 7c a7 2202 290300", same},
		{"a negative offset", foldStackAddresses, "2001 ad 4278 7c a7 290300", same},
		{"another local", foldStackAddresses, "2002 ad 4210 7c a7 290300", same},

		{"a jump to the next block", jumpDirectly, dispatch + "4102 2100 0c02 0b 0b 0b 0b", dispatch + "0c00 0b 0b 0b 0b"},
		{"a jump out of an if", jumpDirectly, dispatch + "0440 4103 2100 0c03 0b 0b 0b 0b 0b", dispatch + "0440 0c02 0b 0b 0b 0b 0b"},
		{"a jump past the table", jumpDirectly, dispatch + "4109 2100 0c02 0b 0b 0b 0b", dispatch + "0c01 0b 0b 0b 0b"},
		{"a jump backwards", jumpDirectly, dispatch + "0b 4101 2100 0c01 0b 0b 0b", same},
		{"a branch that is not to the loop", jumpDirectly, dispatch + "4103 2100 0c00 0b 0b 0b 0b", same},
		{"no dispatcher", jumpDirectly, "0340 4102 2100 0c00 0b 0b", same},

		{"a conditional jump", joinConditionalJumps, "0440 0c03 0b", "0d02"},
		{"a branch out of the if itself", joinConditionalJumps, "0440 0c00 0b", same},

		{"a branch to the exit", returnInPlace, "0240 0240 0d01 0d00 0b 00 0b 4101 0b", "0240 0240 0440 4101 0f 0b 0d00 0b 00 0b 4101 0b"},
		{"a branch to a loop", returnInPlace, "0340 0d00 0b 4101 0b", same},
		{"an exit with another result", returnInPlace, "0240 0d00 0b 4100 0b", same},
	} {
		if c.want == same {
			c.want = c.in
		}
		got, want := encode(c.rewrite(decodeHex(t, c.in))), encode(decodeHex(t, c.want))
		if !bytes.Equal(got, want) {
			t.Errorf("%s: got %x, want %x", c.name, got, want)
		}
	}
}

func TestRefusesWhatItDoesNotKnow(t *testing.T) {
	if _, err := decode([]byte{0xfd, 0x0c}); err == nil {
		t.Error("a vector instruction was decoded")
	}
	if _, err := rewriteModule([]byte("{}")); err == nil {
		t.Error("JSON was taken for a module")
	}
	if _, err := rewriteData(segmentsOf([]byte("no table of functions"))); !errors.Is(err, errUnknownLayout) {
		t.Errorf("data without Go's table gave %v", err)
	}
}

func TestSegmentsFillTheSameMemory(t *testing.T) {
	// The addresses 64 and 8,192 are the first that need another byte for their sign.
	memory := make([]byte, 8193)
	for _, address := range []int{64, 70, 1000, 8192} {
		memory[address] = 1
	}
	section := segmentsOf(memory)
	filled, err := flatten(section)
	if err != nil || !bytes.Equal(filled, memory) {
		t.Errorf("the segments %x fill another memory (%v)", section, err)
	}
	if count := section[0]; count != 3 {
		t.Errorf("got %d segments, want 3", count)
	}
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestAProgramBehavesAsBefore(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node is not installed")
	}
	path := filepath.Join(t.TempDir(), "workout.wasm")
	build := exec.Command("go", "build", "-trimpath", "-o", path, "./testdata/workout")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	runner := filepath.Join(strings.TrimSpace(output(t, exec.Command("go", "env", "GOROOT"))), "lib/wasm/wasm_exec_node.js")
	run := func() string {
		node := exec.Command("node", "--stack-size=8192", runner, path)
		node.Env = []string{} // Go's runner has little room for variables.
		return output(t, node)
	}
	want := run()

	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	optimized, err := rewriteModule(module)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, optimized, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := run(); got != want || !strings.HasPrefix(got, "collatz 111\n") {
		t.Errorf("the optimized program prints:\n%s\nand the original:\n%s", got, want)
	}
	if len(optimized) >= len(module) {
		t.Errorf("the module went from %d to %d bytes", len(module), len(optimized))
	}
}
