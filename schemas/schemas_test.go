package schemas_test

import (
	"io/fs"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/schema"
	"github.com/permlens/permlens/schemas"
)

func read(text string) doc.Value { return doc.Read(doc.Document{Text: text}).Root() }

// An editor uses each file from its root, which the validators do not.
func TestEachFileWorksFromItsRoot(t *testing.T) {
	set := schema.NewSet(schemas.Files)
	for name, texts := range map[string]struct{ valid, invalid string }{
		"agent.schema.json": {
			`{"agent":{"tools":[{"type":"agent_toolset_20260401","configs":[{"name":"bash"}]}]}}`,
			`{"tools":[{"type":"agent_toolset_20260401","configs":[{"name":"shell"}]}]}`,
		},
		"evaluation.schema.json": {
			`{"type":"auto","evaluated_permission":{"type":"deny","reason_code":"new"}}`,
			`{"type":"auto","evaluated_permission":{"type":"deny"}}`,
		},
		"events.schema.json": {
			`[{"type":"agent.new"},{"type":"agent.tool_use","name":"bash","input":{},"evaluation":null}]`,
			`{"events":[{"type":"user.tool_confirmation","tool_use_id":"a","result":"allow","deny_message":"No."}]}`,
		},
		"mcp.schema.json":      {`{"$schema":"a","b":{"command":"b"}}`, `{"mcpServers":{"a":{"url":"https://a.example"}}}`},
		"settings.schema.json": {`{"permissions":{"deny":["Bash"]},"new":1}`, `{"hooks":{"Stop":[{}]}}`},
		"workflow.schema.json": {`{"name":"a","cwd":"b","permission_mode":"plan","settings":"c","mcp_config":"d"}`, `{"name":"a"}`},
	} {
		if found := set.Schema(name).Validate(read(texts.valid)); len(found) != 0 {
			t.Errorf("%s refuses %s: %v", name, texts.valid, found)
		}
		if found := set.Schema(name).Validate(read(texts.invalid)); len(found) != 1 {
			t.Errorf("%s finds %v in %s", name, found, texts.invalid)
		}
	}
}

func TestKeysAndValuesAreDescribed(t *testing.T) {
	names, _ := fs.Glob(schemas.Files, "*")
	for _, name := range names {
		text, _ := fs.ReadFile(schemas.Files, name)
		checkDescribed(t, name, read(string(text)))
	}
}

// checkDescribed leaves out conditions, which only add rules to keys that are described elsewhere.
func checkDescribed(t *testing.T, path string, node doc.Value) {
	if node.Get("enum").Len() != node.Get("enumDescriptions").Len() {
		t.Errorf("%s has a value without a description", path)
	}
	for key, property := range node.Get("properties").Members() {
		if property.Type() == doc.Object && !property.Get("description").Exists() && !property.Get("$ref").Exists() {
			t.Errorf("%s/%s has no description", path, key)
		}
	}
	for key, member := range node.Members() {
		if key != "if" {
			checkDescribed(t, path+"/"+key, member)
		}
	}
}
