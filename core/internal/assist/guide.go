package assist

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/builtin"
)

// maxSteps bounds the subschemas that one request visits, as a user's schema can refer to itself without end.
const maxSteps = 50_000

// A guide finds the subschemas that bear on a place. Unlike a validator it expects values to be unfinished.
type guide struct {
	steps     int
	isBuiltin bool
	root      doc.Value
}

// Schema is a JSON Schema to take help from.
type Schema struct {
	// Builtin names a file of package schemas. Without it, Own is the schema.
	Builtin string
	Own     doc.Value
}

func newGuide(s Schema) *guide {
	if s.Builtin == "" {
		return &guide{root: s.Own}
	}
	return &guide{root: builtin.Schema(s.Builtin).Root(), isBuiltin: true}
}

// file returns another schema that a reference names. A user's schema can name none.
func (g *guide) file(name string) doc.Value {
	if !g.isBuiltin {
		return doc.Value{}
	}
	return builtin.Schema(name).Root()
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// target follows a `$ref` that is a JSON Pointer.
func (g *guide) target(schema doc.Value) doc.Value {
	ref := schema.Get("$ref").Str()
	name, pointer, _ := strings.Cut(ref, "#")
	pointer, err := url.PathUnescape(pointer)
	if ref == "" || err != nil || (pointer != "" && pointer[0] != '/') {
		return doc.Value{}
	}
	target := schema.File().Root()
	if name != "" && name != target.Get("$id").Str() {
		target = g.file(name)
	}
	for _, step := range strings.Split(pointer, "/")[1:] {
		target = target.Child(pointerEscapes.Replace(step))
	}
	return target
}

// at returns the subschemas for a value that is, or would be, at a path below root. The outermost come first.
func (g *guide) at(root doc.Value, path []string, v doc.Value) []doc.Value {
	if len(path) == 0 {
		return g.expand(nil, g.root, v, 0)
	}
	parent, last := root, len(path)-1
	for _, step := range path[:last] {
		parent = parent.Child(step)
	}
	return g.below(g.at(root, path[:last], parent), path[last], parent.Type() == doc.Array, v)
}

// below takes one step down from some subschemas, to a child.
func (g *guide) below(parents []doc.Value, step string, isItem bool, child doc.Value) (found []doc.Value) {
	for _, parent := range parents {
		if isItem {
			found = g.expand(found, itemSchema(parent, step), child, 0)
		} else {
			found = g.expand(found, g.memberSchema(parent, step), child, 0)
		}
	}
	return found
}

func itemSchema(parent doc.Value, step string) doc.Value {
	index, _ := strconv.Atoi(step)
	for _, keyword := range []string{"prefixItems", "items"} {
		if schema := parent.Get(keyword).Index(index); schema.Exists() {
			return schema
		}
	}
	return parent.Get("items")
}

func (g *guide) memberSchema(parent doc.Value, key string) doc.Value {
	if schema := parent.Get("properties", key); schema.Exists() {
		return schema
	}
	for pattern, schema := range parent.Get("patternProperties").Members() {
		g.steps += 100 + len(pattern)
		if g.steps > maxSteps {
			return doc.Value{}
		}
		if matches, _ := regexp.MatchString(pattern, key); matches {
			return schema
		}
	}
	return parent.Get("additionalProperties")
}

// expand adds a schema to found, and those of its parts that v has not ruled out.
func (g *guide) expand(found []doc.Value, schema, v doc.Value, depth int) []doc.Value {
	g.steps += 1 + len(found)/100
	if schema.Type() != doc.Object || g.steps > maxSteps || depth > doc.MaxDepth || slices.Contains(found, schema) {
		return found
	}
	parts := slices.AppendSeq([]doc.Value{g.target(schema)}, schema.Get("allOf").Items())
	for _, keyword := range []string{"oneOf", "anyOf"} {
		for branch := range schema.Get(keyword).Items() {
			if g.fits(branch, v, false, depth) != no {
				parts = append(parts, branch)
			}
		}
	}
	if condition := schema.Get("if"); condition.Exists() {
		holds := g.fits(condition, v, true, depth)
		if holds != no {
			parts = append(parts, schema.Get("then"))
		}
		if holds != yes {
			parts = append(parts, schema.Get("else"))
		}
	}
	found = append(found, schema)
	for _, part := range parts {
		found = g.expand(found, part, v, depth+1)
	}
	return found
}

type answer int

const (
	no answer = iota
	maybe
	yes
)

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// fits judges v by the keywords that choose between shapes. Null stands for a value that is yet to
// be typed. A missing key counts against v only in a condition.
func (g *guide) fits(schema, v doc.Value, isCondition bool, depth int) answer {
	if g.steps++; !v.IsSet() || !schema.Exists() || g.steps > maxSteps || depth > doc.MaxDepth {
		return maybe
	}
	result := answerOf(!schema.IsFalse())
	for keyword, argument := range schema.Members() {
		switch keyword {
		case "type":
			result = min(result, answerOf(slices.Contains(typesOf(schema), v.Type().String())))
		case "const":
			result = min(result, answerOf(argument.JSON() == v.JSON()))
		case "enum":
			result = min(result, answerOf(slices.ContainsFunc(slices.Collect(argument.Items()), func(item doc.Value) bool { return item.JSON() == v.JSON() })))
		case "required":
			for key := range argument.Items() {
				result = min(result, answerOf(!isCondition || v.Type() != doc.Object || v.Get(key.Str()).Exists()))
			}
		case "properties":
			for key, property := range argument.Members() {
				if member := v.Get(key); member.Exists() {
					result = min(result, g.fits(property, member, isCondition, depth+1))
				}
			}
		case "$ref":
			result = min(result, g.fits(g.target(schema), v, isCondition, depth+1))
		case "allOf":
			for part := range argument.Items() {
				result = min(result, g.fits(part, v, isCondition, depth+1))
			}
		case "not":
			result = min(result, yes-g.fits(argument, v, true, depth+1))
		case "title", "description", "$comment":
		default:
			result = min(result, maybe)
		}
	}
	return result
}

// typesOf returns the types that a schema names, with integers as numbers.
func typesOf(schema doc.Value) (types []string) {
	for _, name := range slices.AppendSeq([]doc.Value{schema.Get("type")}, schema.Get("type").Items()) {
		if name.Type() == doc.String {
			types = append(types, strings.Replace(name.Str(), "integer", "number", 1))
		}
	}
	return types
}
