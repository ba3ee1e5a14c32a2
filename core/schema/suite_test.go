package schema_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/sharedtest"
	"github.com/permlens/permlens/core/schema"
)

func suiteRemotes(t *testing.T) (remotes []schema.Resource) {
	for _, pattern := range []string{"*.json", "*/*.json", "*/*/*.json"} {
		for _, path := range sharedtest.Glob(t, "json/schema-suite/remotes/"+pattern) {
			_, name, _ := strings.Cut(filepath.ToSlash(path), "/remotes/")
			remotes = append(remotes, schema.Resource{URL: "http://localhost:1234/" + name, Text: sharedtest.Text(t, path)})
		}
	}
	return remotes
}

// compileBare compiles with the library alone. It returns nil where that fails or panics.
func compileBare(draft *jsonschema.Draft, text string, remotes []schema.Resource) *jsonschema.Schema {
	defer func() { _ = recover() }()
	c := jsonschema.NewCompiler()
	c.Draft = draft
	c.LoadURL = func(url string) (io.ReadCloser, error) {
		for _, remote := range remotes {
			if remote.URL == url {
				return io.NopCloser(strings.NewReader(remote.Text)), nil
			}
		}
		return nil, errors.ErrUnsupported
	}
	if c.AddResource("test:///schema.json", strings.NewReader(text)) != nil {
		return nil
	}
	compiled, _ := c.Compile("test:///schema.json")
	return compiled
}

// declaring adds a `$schema`, which the suite's older drafts leave to the folder's name.
func declaring(draft *jsonschema.Draft, source doc.Value) string {
	if source.Len() == 0 || source.Get("$schema").Exists() {
		return source.JSON()
	}
	return `{"$schema":` + doc.Quote(draft.URL()) + "," + source.JSON()[1:]
}

func TestOfficialSuite(t *testing.T) {
	remotes := suiteRemotes(t)
	for folder, draft := range map[string]*jsonschema.Draft{
		"draft4": jsonschema.Draft4, "draft6": jsonschema.Draft6, "draft7": jsonschema.Draft7,
		"draft2019-09": jsonschema.Draft2019, "draft2020-12": jsonschema.Draft2020,
	} {
		t.Run(folder, func(t *testing.T) {
			total, ours, theirs := 0, 0, 0
			for _, path := range sharedtest.Glob(t, "json/schema-suite/"+folder+"/*.json") {
				for group := range read(path, sharedtest.Text(t, path)).Items() {
					compiled, faults := schema.Compile(read("schema.json", declaring(draft, group.Get("schema"))), remotes...)
					bare := compileBare(draft, group.Get("schema").JSON(), remotes)
					for test := range group.Get("tests").Items() {
						total++
						data, valid := test.Get("data"), test.Get("valid").IsTrue()
						if bare != nil && (bare.Validate(decode(t, data.JSON())) == nil) == valid {
							theirs++
						}
						if compiled != nil {
							faults = compiled.Validate(data)
						}
						if compiled != nil && (len(faults) == 0) == valid && (valid || strings.HasPrefix(faults[0].Code, "schema/")) {
							ours++
						} else {
							t.Errorf("%s: %s: %s: %v", filepath.Base(path), group.Get("description").Str(), test.Get("description").Str(), faults)
						}
					}
				}
			}
			t.Logf("of %d tests, %d pass here and %d with the bare library", total, ours, theirs)
			if ours < theirs {
				t.Error("the bare library passes more")
			}
		})
	}
}

func decode(t testing.TB, text string) (v any) {
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.UseNumber()
	if err := decoder.Decode(&v); err != nil {
		t.Fatal(err)
	}
	return v
}

func read(name, text string) doc.Value {
	return doc.Read(doc.Document{Name: name, Text: text}).Root()
}
