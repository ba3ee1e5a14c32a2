package schema

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

func newCompiler() *jsonschema.Compiler {
	c := jsonschema.NewCompiler()
	c.AssertFormat = true
	c.Formats["regex"] = isPattern
	c.LoadURL = func(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }
	return c
}

// libraryMetaSchema returns a draft's meta-schema or a part of it, and nil for any other address.
func libraryMetaSchema(address, fragment string) *jsonschema.Schema {
	if !strings.Contains(address, "://json-schema.org/") {
		return nil
	}
	whole, err := newCompiler().Compile(address)
	if err != nil || fragment == "" {
		return whole
	}
	parts := map[string]*jsonschema.Schema{}
	register(parts, whole)
	base, _, _ := strings.Cut(whole.Location, "#")
	return parts[base+"#"+fragment]
}

var metaSchemas sync.Map

func metaSchema(d dialect) *Schema {
	s, _ := metaSchemas.LoadOrStore(d.version, &Schema{engine: newEngine(nil), root: libraryMetaSchema(d.draft.URL(), "")})
	return s.(*Schema)
}

// compiled has the library compile a reference's target, once. Each target is a document of its
// own without references, so that compiling is lazy and never recurses along a chain of them.
func (e *engine) compiled(n *node) *jsonschema.Schema {
	if n.compiled != nil {
		return n.compiled
	}
	unwind(0, maxNesting) // The value may have led here from deep down.
	c, url := newCompiler(), ownURL+strconv.Itoa(n.id)
	c.Draft = n.resource.dialect.draft
	c.RegisterExtension(hookKeyword, nil, e)
	err := c.AddResource(url, bytes.NewReader(e.appendSchema(nil, n.value)))
	if err == nil {
		n.compiled, err = c.Compile(url)
	}
	if err != nil {
		if e.trusted {
			panic(n.value.File().Name + ": " + err.Error())
		}
		refuse(n.value, codes.SchemaInvalid, "This schema cannot be compiled: %s.", words.Code(err.Error()))
	}
	register(e.schemas, n.compiled)
	e.run.spend(n.size)
	return n.compiled
}

// appendSchema writes a subschema for the library: the keywords that have an effect,
// with patterns in Go's spelling, and the mark that attaches a [hook].
func (e *engine) appendSchema(out []byte, v doc.Value) []byte {
	n := e.nodeAt[v]
	if n == nil || v.Type() != doc.Object {
		return v.AppendCompact(out)
	}
	out = strconv.AppendInt(append(out, `{"`+hookKeyword+`":`...), int64(n.id), 10)
	for name, member := range v.Members() {
		role := n.resource.dialect.roleOf(v, name)
		// The library's own meta-schemas look for these two.
		extendsMeta := name == "$recursiveAnchor" && n.resource.root == n || name == "$dynamicAnchor" && member.Str() == "meta"
		if (role == ignored || role == definition || name == "uniqueItems") && !extendsMeta {
			continue
		}
		out = append(doc.AppendQuoted(append(out, ','), name), ':')
		switch {
		case name == "pattern":
			out = doc.AppendQuoted(out, goPattern(member.Str()))
		case role <= assertion:
			out = member.AppendCompact(out)
		case keywords[name].named || member.Type() == doc.Array:
			out = e.appendSchemas(out, member, name == "patternProperties")
		default:
			out = e.appendSchema(out, member)
		}
	}
	return append(out, '}')
}

func (e *engine) appendSchemas(out []byte, group doc.Value, byPattern bool) []byte {
	brackets := "[]"
	if group.Type() == doc.Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for key, sub := range children(group) {
		if byPattern {
			key = goPattern(key)
		}
		if group.Type() == doc.Object {
			out = append(doc.AppendQuoted(out, key), ':')
		}
		out = append(e.appendSchema(out, sub), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), brackets[1])
}

// register files s and the subschemas in it under the locations that the library's errors name.
func register(schemas map[string]*jsonschema.Schema, s *jsonschema.Schema) {
	if s == nil || schemas[s.Location] != nil {
		return
	}
	schemas[s.Location] = s
	if h := hookOf(s); h != nil {
		h.adopt(s)
	}
	prefix, rest := itemSchemas(s)
	additional, _ := s.AdditionalProperties.(*jsonschema.Schema)
	subs := append(branches(s), s.Ref, s.PropertyNames, additional, s.UnevaluatedProperties, rest, s.Contains, s.UnevaluatedItems)
	for _, sub := range s.Properties {
		subs = append(subs, sub)
	}
	for _, sub := range s.PatternProperties {
		subs = append(subs, sub)
	}
	for _, sub := range append(subs, prefix...) {
		register(schemas, sub)
	}
}

// branches returns the subschemas of s that may apply to the same value. Some are nil.
func branches(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := append(append(append([]*jsonschema.Schema{s.Not, s.If, s.Then, s.Else}, s.AllOf...), s.AnyOf...), s.OneOf...)
	for _, sub := range s.DependentSchemas {
		subs = append(subs, sub)
	}
	for _, dependency := range s.Dependencies {
		if sub, ok := dependency.(*jsonschema.Schema); ok {
			subs = append(subs, sub)
		}
	}
	return subs
}

// itemSchemas returns the schemas of an array's first items and of the rest, in any draft.
func itemSchemas(s *jsonschema.Schema) (prefix []*jsonschema.Schema, rest *jsonschema.Schema) {
	if h := hookOf(s); h != nil && h.items != nil {
		return s.PrefixItems, h.items
	}
	switch items := s.Items.(type) {
	case *jsonschema.Schema:
		return nil, items
	case []*jsonschema.Schema:
		rest, _ = s.AdditionalItems.(*jsonschema.Schema)
		return items, rest
	}
	return s.PrefixItems, s.Items2020
}
