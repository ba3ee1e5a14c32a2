package engine

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/permlens/permlens/core/internal/typescript"
	"github.com/permlens/permlens/core/internal/workspace"
)

var update = flag.Bool("update", false, "rewrite the page's generated types")

const (
	moduleRoot     = "../../.."
	generatedTypes = moduleRoot + "/web/src/engine/generated.ts"
)

func TestThePagesTypesAreUpToDate(t *testing.T) {
	var table []typescript.Operation
	for _, name := range slices.Sorted(maps.Keys(operations())) {
		op := operations()[name]
		table = append(table, typescript.Operation{Name: name, Params: op.params, Result: op.result})
	}
	want, err := typescript.Generate(moduleRoot, table)
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(generatedTypes, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(generatedTypes)
	if err != nil {
		t.Fatal(err)
	}
	if string(got) != want {
		t.Error("web/src/engine/generated.ts is stale: run `make protocol`")
	}
}

// expectDeclaredNulls fails if a response has a null where the page's types allow none.
func expectDeclaredNulls(t *testing.T, operation string, responseJSON []byte) {
	t.Helper()
	var r response
	if err := json.Unmarshal(responseJSON, &r); err != nil {
		t.Fatal(err)
	}
	if r.Error != "" {
		return
	}
	if paths := typescript.UndeclaredNulls(r.Result, operations()[operation].result); len(paths) > 0 {
		t.Errorf("%s gives null at %v, which the page's types do not allow", operation, paths)
	}
}

// Every operation is asked about every example of the page, with params that suit most of them.
func TestThePagesExamplesGiveNoUndeclaredNull(t *testing.T) {
	examples, err := filepath.Glob(moduleRoot + "/web/examples/*/*")
	if err != nil || len(examples) == 0 {
		t.Fatalf("found no example: %v", err)
	}
	var engine Engine
	documents := map[string][]map[string]any{}
	for ref, path := range examples {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		engine.Handle(fmt.Appendf(nil, `{"operation": "put", "params": {"ref": %d}}`, ref), bytes.NewReader(text), len(text))
		example := filepath.Base(filepath.Dir(path))
		documents[example] = append(documents[example], map[string]any{"name": filepath.Base(path), "ref": ref})
	}
	for example, documents := range documents {
		t.Run(example, func(t *testing.T) {
			for _, platform := range workspace.Platforms {
				params := map[string]any{"platform": platform.About().ID, "document": documents[0]["name"], "call": "bash", "count": 5}
				for operation := range operations() {
					request, err := json.Marshal(map[string]any{"operation": operation, "case": map[string]any{"documents": documents}, "params": params})
					if err != nil {
						t.Fatal(err)
					}
					response, _ := engine.Handle(request, nil, 0)
					expectDeclaredNulls(t, operation, response)
				}
			}
		})
	}
}
