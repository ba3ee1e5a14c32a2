package core

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/model"
	"github.com/permlens/permlens/core/internal/platforms/claudecode"
	"github.com/permlens/permlens/core/internal/platforms/managed"
)

var platforms = []model.Platform{managed.Platform, claudecode.Platform}

var plainKinds = []model.Kind{
	{ID: doc.KindJSON, Label: "JSON", FileName: "data.json", OneJSONValue: true},
	{ID: doc.KindJSONL, Label: "JSON Lines", FileName: "data.jsonl"},
	{ID: doc.KindYAML, Label: "YAML", FileName: "data.yaml"},
	{ID: doc.KindSchema, Label: "JSON Schema", FileName: "schema.json"},
}

var scopes = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}

var syntaxNames = map[doc.Syntax]string{
	doc.SyntaxJSON:     "JSON",
	doc.SyntaxJSONL:    "JSON Lines",
	doc.SyntaxSSE:      "an event stream",
	doc.SyntaxYAML:     "YAML",
	doc.SyntaxMarkdown: "Markdown",
}

// A kind is a platform's kind together with that platform's name, which a plain kind lacks.
type kind struct {
	model.Kind
	platform string
}

func allKinds() []kind {
	var all []kind
	for _, p := range append(slices.Clip(platforms), model.Platform{Kinds: plainKinds}) {
		for _, k := range p.Kinds {
			all = append(all, kind{k, p.Name})
		}
	}
	return all
}

// Kinds lists the kinds of document that this build knows.
func Kinds() []doc.Kind {
	var ids []doc.Kind
	for _, k := range allKinds() {
		ids = append(ids, k.ID)
	}
	return ids
}

// Scopes lists the scopes of Claude Code's settings, the strongest first.
func Scopes() []doc.Scope { return slices.Clone(scopes) }

func kindByID(id doc.Kind) kind { return allKinds()[slices.Index(Kinds(), id)] }

// detectKind asks the content first and the name second, so that a misnamed file is still understood.
func detectKind(f *doc.File) doc.Kind {
	if strings.Contains(f.Partial.Get("$schema").Str(), "//json-schema.org/") {
		return doc.KindSchema
	}
	for _, p := range platforms {
		if id := p.Detect(f); id != "" {
			return id
		}
	}
	if hasSchemaShape(f.Partial) && len(f.Values) < 2 || strings.HasSuffix(f.Name, "schema.json") {
		return doc.KindSchema
	}
	for _, p := range platforms {
		if id := p.DetectByName(f.Name); id != "" {
			return id
		}
	}
	switch f.Syntax {
	case doc.SyntaxJSON:
		return doc.KindJSON
	case doc.SyntaxJSONL, doc.SyntaxSSE:
		return doc.KindJSONL
	}
	return doc.KindYAML
}

func hasSchemaShape(v doc.Value) bool {
	has := func(key string, of doc.Type) bool { return v.Get(key).Type() == of }
	switch v.Get("type").Str() {
	case "object":
		return has("properties", doc.Object) || has("required", doc.Array) || v.Get("additionalProperties").Exists()
	case "array":
		return has("items", doc.Object) || has("prefixItems", doc.Array)
	}
	return has("$defs", doc.Object) || has("properties", doc.Object) && has("required", doc.Array) ||
		has("oneOf", doc.Array) || has("anyOf", doc.Array) || has("allOf", doc.Array)
}
