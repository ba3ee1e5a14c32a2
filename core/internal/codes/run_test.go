package codes_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/engine"
)

const checkout = "../../.."

// program is the command line, built once for all tests.
var program string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "permlens")
	if err != nil {
		log.Fatal(err)
	}
	program = filepath.Join(folder, "permlens.exe")
	if out, err := exec.Command("go", "build", "-o", program, checkout+"/cmd/permlens").CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	m.Run()
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
}

// permlens returns what the command line prints in a folder, whatever it finds.
func permlens(t *testing.T, folder string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	command := exec.Command(program, args...)
	command.Dir = folder
	command.Stdout = &out
	command.Stderr = &errs
	var exit *exec.ExitError
	if err := command.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return out.String(), errs.String()
}

// filesOf returns an example's files as they are written, with `…` for what repeats.
func filesOf(e *codes.Example) []doc.Document {
	files := []doc.Document{{Name: e.Name, Text: e.Text}}
	if e.OtherName != "" {
		files = append(files, doc.Document{Name: e.OtherName, Text: e.OtherText})
	}
	return files
}

// expand writes out the part of a text that repeats.
func expand(e *codes.Example, text string) string {
	if e.Repeated == "" {
		return text
	}
	var repeats strings.Builder
	for i := range e.Times {
		repeats.WriteString(strings.ReplaceAll(e.Repeated, "#", strconv.Itoa(i+1)))
	}
	return strings.ReplaceAll(text, e.Repeated+"…", repeats.String())
}

// argumentsOf returns the command that shows an example.
func argumentsOf(e *codes.Example) []string {
	args := []string{cmp.Or(e.Command, "check")}
	if e.Call != "" {
		args = []string{"explain", "--call", e.Call}
	}
	args = append(args, strings.Fields(e.Flags)...)
	for _, f := range filesOf(e) {
		if !slices.Contains(args, f.Name) {
			args = append(args, f.Name)
		}
	}
	return args
}

// run gives an example to the command line, in a folder of its own.
func run(t *testing.T, e *codes.Example, flags ...string) (stdout, stderr string) {
	t.Helper()
	folder := t.TempDir()
	for _, f := range filesOf(e) {
		path := filepath.Join(folder, f.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(expand(e, f.Text)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return permlens(t, folder, slices.Insert(argumentsOf(e), 1, flags...)...)
}

// askPage puts one request to the page's engine.
func askPage(t *testing.T, operation string, files []doc.Document, pins []doc.Expectation) string {
	t.Helper()
	var page engine.Engine
	var documents []map[string]any
	for ref, f := range files {
		page.Handle(fmt.Appendf(nil, `{"operation": "put", "params": {"ref": %d}}`, ref), strings.NewReader(f.Text), len(f.Text))
		documents = append(documents, map[string]any{"name": f.Name, "ref": ref})
	}
	request, err := json.Marshal(map[string]any{"operation": operation, "case": map[string]any{"documents": documents, "expect": pins}})
	if err != nil {
		t.Fatal(err)
	}
	response, _ := page.Handle(request, nil, 0)
	return string(response)
}

// A reason is one as JSON output holds it.
type reason struct{ code, message string }

// reasonsIn returns every reason in a JSON output, in a fixed order. An empty output has none.
func reasonsIn(t *testing.T, output string) []reason {
	t.Helper()
	return appendReasons(nil, doc.Read(doc.Document{Kind: doc.KindJSON, Text: output}).Root())
}

func appendReasons(found []reason, v doc.Value) []reason {
	if v.Key() == "input" {
		return found // That is the user's own text.
	}
	if v.Get("role").Exists() && v.Get("message").Exists() {
		return append(found, reason{code: v.Get("code").Str(), message: v.Get("message").Str()})
	}
	for child := range v.Children() {
		found = appendReasons(found, child)
	}
	return found
}
