package core

import (
	"encoding/json"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/review"
	"github.com/permlens/permlens/schemas"
)

// A schemaKey is a place that a schema describes, with the values to try there. In its path, "0" is a list's first item.
type schemaKey struct {
	path   []string
	values []any
}

// newKey stands for a key that no schema knows.
const newKey = "zzNewKey"

// keysOfSchema lists every place at or below a part of a schema file, and an unknown key in each object.
func keysOfSchema(t *testing.T, name, pointer string) []schemaKey {
	t.Helper()
	text, err := fs.ReadFile(schemas.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	root := doc.Read(doc.Document{Name: name, Text: string(text)}).Root()
	follow := func(pointer string) doc.Value { return root.Get(strings.Split(pointer, "/")[1:]...) }
	var keys []schemaKey
	var visit func(node doc.Value, path []string)
	visit = func(node doc.Value, path []string) {
		const maxDepth = 8
		if node.Type() != doc.Object || len(path) > maxDepth {
			return
		}
		below := func(step string) []string { return append(slices.Clip(path), step) }
		if reference := node.Get("$ref").Str(); strings.HasPrefix(reference, "#") {
			visit(follow(reference), path)
		}
		if values := sampleValues(node); len(values) > 0 && len(path) > 0 {
			keys = append(keys, schemaKey{path, values})
		}
		for key, member := range node.Get("properties").Members() {
			visit(member, below(key))
		}
		if node.Get("properties").Exists() || node.Get("type").Str() == "object" {
			keys = append(keys, schemaKey{below(newKey), []any{true, "a", []any{"a"}, map[string]any{"command": "a"}}})
		}
		visit(node.Get("items"), below("0"))
		for _, keyword := range []string{"then", "else"} {
			visit(node.Get(keyword), path)
		}
		for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
			for branch := range node.Get(keyword).Items() {
				visit(branch, path)
			}
		}
	}
	visit(follow(pointer), nil)
	return keys
}

// sampleValues returns values of a schema's type, none of them empty.
func sampleValues(node doc.Value) (values []any) {
	for choice := range node.Get("enum").Items() {
		if choice.IsSet() {
			values = append(values, choice.Any())
		}
	}
	if values != nil {
		return values
	}
	for name, samples := range map[string][]any{
		"boolean": {true, false}, "string": {"../a", "../b"}, "number": {1, 2}, "integer": {1, 2},
		"array": {[]any{"../a"}, []any{"../b"}, []any{"../a", "../b"}},
	} {
		if strings.Contains(node.Get("type").JSON(), name) {
			values = append(values, samples...)
		}
	}
	slices.SortFunc(values, func(a, b any) int { return strings.Compare(jsonText(a), jsonText(b)) })
	return values
}

func jsonText(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// withValue returns a copy of a tree with a value at a path. nil removes what is there.
func withValue(tree any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if path[0] == "0" {
		list, _ := tree.([]any)
		if len(list) == 0 {
			list = []any{nil}
		}
		list = append([]any{withValue(list[0], path[1:], value)}, list[1:]...)
		return slices.DeleteFunc(list, func(item any) bool { return item == nil })
	}
	object := map[string]any{}
	if old, isObject := tree.(map[string]any); isObject {
		maps.Copy(object, old)
	}
	object[path[0]] = withValue(object[path[0]], path[1:], value)
	if object[path[0]] == nil {
		delete(object, path[0])
	}
	return object
}

// A mutatedKind is a kind of document whose keys are changed one at a time.
type mutatedKind struct {
	name, schema, pointer string
	kind                  doc.Kind
	// base is a sound document. The keys are changed below prefix, and wrap, if set, puts the result into a larger file.
	base   string
	prefix []string
	wrap   func(text string) string
	// mayBeSame matches the paths at which a change may be harmless, or void in a verdict.
	mayBeSame string
}

func mutatedKinds(t *testing.T) []mutatedKind {
	t.Helper()
	cosmetic, err := os.ReadFile("testdata/cosmetic-settings.txt")
	if err != nil {
		t.Fatal(err)
	}
	const (
		agent = `{"name":"a","model":"claude-x","tools":[{"type":"agent_toolset_20260401","configs":[{"name":"web_fetch"}]}]}`
		tool  = `{"name":"a","model":"claude-x","tools":[{"type":"custom","name":"t","description":"d","input_schema":{"type":"object"}}]}`
		// What a tool's entry may change without a call getting another verdict.
		ofTool  = `tools\.0\.(description|(default_config|configs\.0)\.(enabled|permission_policy\.type)|permission_policy\.type|configs\.0\.(name|max_content_tokens|user_location.*|url_sources\..*))`
		ofAgent = `name|description|system|metadata.*|model|model\.(id|effort|speed).*|type|id|version|created_at|updated_at|execution_identity\.type|` + ofTool
	)
	ofSettings := `(` + strings.Join(strings.Fields(regexp.QuoteMeta(string(cosmetic))), "|") + `)(\..*)?|allowManagedPermissionRulesOnly|useAutoModeDuringPlan|` +
		`permissions\.((allow|ask|deny)(\.0)?|defaultMode|denyInsteadOfPrompting|block(Reads|Writes)OutsideWorkingDirectories)|hooks\..*\.statusMessage|\w*[sS]tatusLine\.(padding|refreshInterval)`
	return []mutatedKind{
		{name: "settings", schema: "settings.schema.json", pointer: "#", kind: doc.KindSettings, base: `{"permissions":{"deny":["Read(.env)"]}}`, mayBeSame: ofSettings},
		{name: "server", schema: "mcp.schema.json", pointer: "#/$defs/server", kind: doc.KindMCP, base: `{"mcpServers":{"a":{"command":"a"}}}`,
			prefix: []string{"mcpServers", "a"}, mayBeSame: `mcpServers\.a\.(timeout|alwaysLoad)`},
		{name: "agent", schema: "agent.schema.json", pointer: "#/$defs/agent", kind: doc.KindAgent, base: agent, mayBeSame: ofAgent},
		{name: "custom tool", schema: "agent.schema.json", pointer: "#/$defs/customTool", kind: doc.KindAgent, base: tool, prefix: []string{"tools", "0"}, mayBeSame: ofTool},
		{name: "second agent", schema: "agent.schema.json", pointer: "#/$defs/agent", kind: doc.KindAgent, base: agent, mayBeSame: ofAgent,
			wrap: func(text string) string { return "name: first\nmodel: claude-x\n---\n" + text + "\n" }},
		{name: "settings as an agent", schema: "settings.schema.json", pointer: "#/$defs/sandbox", kind: doc.KindAgent, base: `{}`, prefix: []string{"sandbox"}},
		{name: "settings as servers", schema: "settings.schema.json", pointer: "#/$defs/permissions", kind: doc.KindMCP, base: `{}`, prefix: []string{"permissions"}},
		{name: "server as settings", schema: "mcp.schema.json", pointer: "#/$defs/server", kind: doc.KindSettings, base: `{}`, prefix: []string{"mcpServers", "a"}},
	}
}

func (k mutatedKind) summary(t *testing.T, before, after string, scope doc.Scope, context doc.Context) review.Summary {
	t.Helper()
	extension := ".json"
	if k.wrap != nil {
		extension = ".yaml"
		before = k.wrap(before)
		after = k.wrap(after)
	}
	return accessIn(t, context,
		doc.Document{Name: "old" + extension, Kind: k.kind, Scope: scope, Text: before},
		doc.Document{Name: "new" + extension, Kind: k.kind, Scope: scope, Text: after}).Summary
}

// Each key of each schema gets two values, of which one may be none. A key that a schema gains is tried too.
func TestNoChangedKeyIsPassedOver(t *testing.T) {
	for _, k := range mutatedKinds(t) {
		t.Run(k.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*accessSeed, 10))
			mayBeSame := regexp.MustCompile(`^(` + k.mayBeSame + `)$`)
			base := doc.Read(doc.Document{Text: k.base}).Root().Any()
			keys := keysOfSchema(t, k.schema, k.pointer)
			if len(keys) < 5 {
				t.Fatalf("only %d keys were found", len(keys))
			}
			seen := map[string]bool{}
			for _, key := range keys {
				path := slices.Concat(k.prefix, key.path)
				// All events have the same hooks, so two stand for the rest.
				isRepeat := len(path) > 2 && path[0] == "hooks" && path[1] != "PreToolUse" && path[1] != "Stop"
				name := strings.Join(path, ".")
				if isRepeat || seen[name] {
					continue
				}
				seen[name] = true
				values := append(slices.Clone(key.values), nil)
				random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
				before, after := jsonText(withValue(base, path, values[0])), jsonText(withValue(base, path, values[1]))
				k.checkLaws(t, random, before, after, mayBeSame.MatchString(name))
			}
		})
	}
}

func (k mutatedKind) checkLaws(t *testing.T, random *rand.Rand, before, after string, mayBeSame bool) {
	t.Helper()
	forth, back := k.summary(t, before, after, "", doc.Context{}), k.summary(t, after, before, "", doc.Context{})
	if (forth == review.Same || back == review.Same) && !mayBeSame {
		t.Errorf("%s and back %s, though the key may matter:\n%s\n%s", forth, back, before, after)
	}
	if !forth.MayWiden() && !back.MayWiden() && (forth != review.Same || back != review.Same) {
		t.Errorf("%s, and %s when it is undone:\n%s\n%s", forth, back, before, after)
	}
	if forth.MayWiden() || k.kind != doc.KindSettings {
		return
	}
	scope := Scopes()[random.IntN(len(Scopes()))]
	context := []doc.Context{{Cwd: "/srv/repo/a"}, {Cwd: "/home/ann", Home: "/home/ann"}, {Cwd: `C:\code\b`}}[random.IntN(3)]
	told := k.summary(t, before, after, scope, context)
	if told.MayWiden() || (forth == review.Same && told != review.Same) {
		t.Errorf("%s, but %s as %s settings in %s:\n%s\n%s", forth, told, scope, context.Cwd, before, after)
	}
}
