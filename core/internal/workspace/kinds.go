package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/accepted"
	"github.com/permlens/permlens/core/internal/model"
)

// Kind is a kind of document, and whose it is.
type Kind struct {
	model.Kind
	// Platform is nil for a plain kind, such as JSON.
	Platform model.Platform
}

var plainKinds = []model.Kind{
	{ID: doc.KindJSON, Label: "JSON", FileName: "data.json", OneJSONValue: true},
	{ID: doc.KindJSONL, Label: "JSON Lines", FileName: "data.jsonl"},
	{ID: doc.KindYAML, Label: "YAML", FileName: "data.yaml"},
	{ID: doc.KindSchema, Label: "JSON Schema", FileName: "schema.json"},
	{ID: doc.KindMarkdown, Label: "Markdown", FileName: "notes.md"},
	{ID: doc.KindScript, Label: "Script of a hook", FileName: "hook.sh"},
	{ID: doc.KindAccepted, Label: "Accepted changes", FileName: accepted.FileName, OneJSONValue: true, Validate: accepted.Validate},
	{ID: doc.KindOtherAgent, Label: "Another agent's file", FileName: "other-agent.json"},
}

// Scopes are those that a document can have, the strongest first.
var Scopes = []doc.Scope{doc.ScopeManaged, doc.ScopeFlag, doc.ScopeLocal, doc.ScopeProject, doc.ScopeUser}

// SyntaxNames fit after "is" in a sentence.
var SyntaxNames = map[doc.Syntax]string{
	doc.SyntaxJSON:     "JSON",
	doc.SyntaxJSONL:    "JSON Lines",
	doc.SyntaxSSE:      "an event stream",
	doc.SyntaxYAML:     "YAML",
	doc.SyntaxMarkdown: "Markdown",
	doc.SyntaxText:     "text",
	doc.SyntaxShell:    "a command line",
}

// Kinds lists those of each platform, and then the plain ones.
func Kinds() []Kind {
	var all []Kind
	for _, p := range Platforms {
		for _, kind := range p.About().Kinds {
			all = append(all, Kind{kind, p})
		}
	}
	for _, kind := range plainKinds {
		all = append(all, Kind{Kind: kind})
	}
	return all
}

// KindIDs lists the ids of the [Kinds].
func KindIDs() []doc.Kind {
	var ids []doc.Kind
	for _, kind := range Kinds() {
		ids = append(ids, kind.ID)
	}
	return ids
}

// KindByID takes one of the [KindIDs].
func KindByID(id doc.Kind) Kind {
	all := Kinds()
	return all[slices.IndexFunc(all, func(kind Kind) bool { return kind.ID == id })]
}

// DetectKind asks the content first and the name second, so that a misnamed file is still understood.
func DetectKind(f *doc.File) doc.Kind {
	if path.Base(f.Name) == accepted.FileName {
		return doc.KindAccepted
	}
	if OtherAgentOf(f) != "" {
		return doc.KindOtherAgent
	}
	for _, p := range Platforms {
		// The content of such a kind cannot be judged before it is read as that kind.
		if id := p.Claims(f.Name); id != "" && KindByID(id).HasOwnReading {
			return id
		}
	}
	if strings.Contains(f.Partial.Get("$schema").Str(), "//json-schema.org/") {
		return doc.KindSchema
	}
	for _, p := range Platforms {
		if id := p.Recognizes(f); id != "" {
			return id
		}
	}
	looksLikeSchema := hasSchemaShape(f.Partial) && len(f.Values) < 2
	if looksLikeSchema || strings.HasSuffix(f.Name, "schema.json") {
		return doc.KindSchema
	}
	for _, p := range Platforms {
		if id := p.Claims(f.Name); id != "" {
			return id
		}
	}
	switch f.Syntax {
	case doc.SyntaxJSON:
		return doc.KindJSON
	case doc.SyntaxJSONL, doc.SyntaxSSE:
		return doc.KindJSONL
	case doc.SyntaxMarkdown:
		return doc.KindMarkdown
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
	describesObject := has("properties", doc.Object) && has("required", doc.Array)
	combinesSchemas := has("oneOf", doc.Array) || has("anyOf", doc.Array) || has("allOf", doc.Array)
	return has("$defs", doc.Object) || describesObject || combinesSchemas
}
