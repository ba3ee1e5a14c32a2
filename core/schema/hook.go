package schema

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

const hookKeyword = "x-permlens"

// hook is the library extension on every subschema. It counts the work, and takes over
// the keywords through which that work could run away: references, `items` and `uniqueItems`.
type hook struct {
	engine    *engine
	node      *node
	weight    int // Steps for the subschema itself.
	passes    int // How often it goes over the value's members, items or characters.
	items     *jsonschema.Schema
	firstItem int
	unique    bool
	emptyEnum bool // The library takes an empty `enum` for none.

	lastRun int
	uses    int // In that run.
}

func hookOf(s *jsonschema.Schema) *hook {
	h, _ := s.Extensions[hookKeyword].(*hook)
	return h
}

// written returns a keyword of a subschema as it was written. The library's meta-schemas have none.
func written(s *jsonschema.Schema, keyword string) doc.Value {
	if h := hookOf(s); h != nil {
		return h.node.value.Get(keyword)
	}
	return doc.Value{}
}

func patternOf(s *jsonschema.Schema) string {
	return cmp.Or(written(s, "pattern").Str(), s.Pattern.String())
}

// Compile implements [jsonschema.ExtCompiler].
func (e *engine) Compile(_ jsonschema.CompilerContext, schema map[string]any) (jsonschema.ExtSchema, error) {
	mark, _ := schema[hookKeyword].(json.Number)
	id, err := mark.Int64()
	return &hook{engine: e, node: e.nodes[id]}, err
}

func (h *hook) adopt(s *jsonschema.Schema) {
	v := h.node.value
	h.unique = v.Get("uniqueItems").IsTrue() && h.node.resource.dialect.roleOf(v, "uniqueItems") == assertion
	h.emptyEnum = s.Enum != nil && len(s.Enum) == 0
	if all, ok := s.Items.(*jsonschema.Schema); ok {
		h.items, s.Items = all, nil
	} else {
		h.items, h.firstItem, s.Items2020 = s.Items2020, len(s.PrefixItems), nil
	}
	h.passes = 1 + len(s.PatternProperties)
	h.weight = 1 + len(h.node.inPlace) + (len(s.Properties)+len(s.Required)+len(s.DependentRequired)+len(s.Dependencies))/16
	cheap := 0
	for _, allowed := range allowedValues(s) {
		if _, isText := allowed.(string); isText {
			cheap++
		} else {
			h.weight += 1 + len(appendCanonical(nil, allowed))/bytesPerStep
		}
	}
	h.weight += cheap / 64
}

// Validate implements [jsonschema.ExtSchema].
func (h *hook) Validate(ctx jsonschema.ValidationContext, v any) error {
	r := &h.engine.run
	if h.lastRun != r.number {
		h.lastRun, h.uses = r.number, 0
	}
	if h.uses++; h.uses > r.uses {
		r.giveUp()
	}
	// The library builds each error's location in time quadratic in the nesting.
	r.spend((h.weight + h.passes*extent(v)) * (1 + r.nesting/16 + r.nesting*r.nesting/4000))

	var failures []error
	if h.emptyEnum {
		failures = append(failures, ctx.Error("enum", "empty"))
	}
	if items, ok := v.([]any); ok {
		failures = append(failures, h.checkItems(ctx, items)...)
	}
	for _, ref := range h.node.references {
		if err := h.enter(ctx, ref, v); err != nil {
			failures = append(failures, err)
		}
	}
	switch len(failures) {
	case 0:
		return nil
	case 1:
		return failures[0]
	}
	return jsonschema.ValidationError{}.Group(&jsonschema.ValidationError{}, failures...)
}

func extent(v any) int {
	switch v := v.(type) {
	case map[string]any:
		return len(v) / 4
	case []any:
		return len(v) / 4
	case string:
		return len(v) / bytesPerStep
	case json.Number:
		return len(v) / 16
	}
	return 0
}

func (h *hook) enter(ctx jsonschema.ValidationContext, ref reference, v any) error {
	r := &h.engine.run
	entered, nesting, scope := r.entered, r.nesting, len(r.scope)
	for inner := h.node.resource; inner != nil; inner = inner.parent {
		if len(inner.dynamic) > 0 {
			r.scope = slices.Insert(r.scope, scope, inner)
		}
		if inner == entered.resource {
			break
		}
	}
	target := ref.target
	if ref.anchor != "" {
		if i := slices.IndexFunc(r.scope, func(outer *resource) bool { return outer.dynamic[ref.anchor] != nil }); i >= 0 {
			target = r.scope[i].dynamic[ref.anchor]
		}
	}
	r.entered, r.nesting = target, nesting+max(h.node.depth-entered.depth, 0)+1
	if r.nesting > maxNesting {
		refuse(r.value, codes.LimitSchemaDepth, "This value was not validated: it takes more than %s subschemas, one inside the other.", words.Number(maxNesting))
	}
	unwind(nesting, r.nesting)
	err := ctx.Validate(h.engine.compiled(target), "$ref", v, "")
	r.entered, r.nesting, r.scope = entered, nesting, r.scope[:scope]
	return err
}

func (h *hook) checkItems(ctx jsonschema.ValidationContext, items []any) (failures []error) {
	r := &h.engine.run
	// Once there are more failures than can be listed, further ones only take memory.
	enough := r.failedItems + 2*doc.MaxFindings
	for i := h.firstItem; h.items != nil && i < len(items); i++ {
		ctx.EvaluatedItem(i)
		if len(failures) > 0 && r.failedItems > enough {
			continue
		}
		if err := ctx.Validate(h.items, "items", items[i], strconv.Itoa(i)); err != nil {
			failures = append(failures, err)
			r.failedItems++
		}
	}
	if !h.unique {
		return failures
	}
	// The library's hash gives many different items one value, which makes it quadratic.
	seen := make(map[string]int, len(items))
	var text []byte
	for i, item := range items {
		text = appendCanonical(text[:0], item)
		r.spend(1 + len(text)/bytesPerStep)
		if first, repeated := seen[string(text)]; repeated {
			return append(failures, ctx.Error("uniqueItems", repeatedItems, first, i))
		}
		seen[string(text)] = i
	}
	return failures
}

// repeatedItems is also how the library words this failure in its meta-schemas.
const repeatedItems = "items at index %d and %d are equal"

// appendCanonical writes v so that equal values, and only those, give equal bytes.
func appendCanonical(out []byte, v any) []byte {
	switch v := v.(type) {
	case map[string]any:
		out = append(out, '{')
		for _, key := range slices.Sorted(maps.Keys(v)) {
			out = appendCanonical(doc.AppendQuoted(out, key), v[key])
		}
		return append(out, '}')
	case []any:
		out = append(out, '[')
		for _, item := range v {
			out = appendCanonical(out, item)
		}
		return append(out, ']')
	case string:
		return doc.AppendQuoted(out, v)
	case json.Number:
		exact, _ := new(big.Rat).SetString(string(v))
		return append(append(out, exact.RatString()...), ',')
	case bool:
		return strconv.AppendBool(out, v)
	}
	return append(out, "null"...)
}
