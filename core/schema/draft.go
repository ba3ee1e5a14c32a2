package schema

import (
	"iter"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
)

// dialect is a draft, less the vocabularies that a custom meta-schema leaves out.
type dialect struct {
	version       int
	draft         *jsonschema.Draft
	assertsFormat bool
	noAssertions  bool
	noApplicators bool
}

var latest = dialect{version: 2020, draft: jsonschema.Draft2020}

var drafts = map[string]dialect{
	"json-schema.org/draft-04/schema":      {version: 4, draft: jsonschema.Draft4, assertsFormat: true},
	"json-schema.org/draft-06/schema":      {version: 6, draft: jsonschema.Draft6, assertsFormat: true},
	"json-schema.org/draft-07/schema":      {version: 7, draft: jsonschema.Draft7, assertsFormat: true},
	"json-schema.org/draft/2019-09/schema": {version: 2019, draft: jsonschema.Draft2019},
	"json-schema.org/draft/2020-12/schema": latest,
	"json-schema.org/schema":               latest,
}

func draftAt(url string) (dialect, bool) {
	_, address, _ := strings.Cut(strings.TrimSuffix(url, "#"), "://")
	d, known := drafts[address]
	return d, known
}

// withVocabularies applies a meta-schema's `$vocabulary`. It also returns a required
// vocabulary that is unknown, if there is one.
func (d dialect) withVocabularies(listed doc.Value) (_ dialect, unknown string) {
	if d.version < 2019 || !listed.Exists() {
		return d, ""
	}
	d.noAssertions, d.noApplicators = true, true
	for url, required := range listed.Members() {
		_, name, _ := strings.Cut(url, "/vocab/")
		switch {
		case !strings.HasPrefix(url, "https://json-schema.org/draft/") && required.IsTrue():
			unknown = url
		case name == "validation":
			d.noAssertions = false
		case name == "applicator":
			d.noApplicators = false
		case name == "format-assertion", name == "format" && required.IsTrue():
			d.assertsFormat = true
		}
	}
	return d, unknown
}

// role says what a keyword does with its value.
type role uint8

const (
	ignored    role = iota
	assertion       // It tests the value.
	inPlace         // Its subschemas apply to the value.
	inside          // Its subschemas apply to the value's members, items or keys.
	definition      // Its subschemas apply only through a reference.
)

type keyword struct {
	role  role
	since int
	named bool // Its subschemas are the members of an object.
}

var keywords = map[string]keyword{
	"type": {role: assertion}, "enum": {role: assertion}, "const": {role: assertion, since: 6},
	"minimum": {role: assertion}, "maximum": {role: assertion}, "multipleOf": {role: assertion},
	"exclusiveMinimum": {role: assertion}, "exclusiveMaximum": {role: assertion},
	"minLength": {role: assertion}, "maxLength": {role: assertion},
	"pattern": {role: assertion}, "format": {role: assertion},
	"minItems": {role: assertion}, "maxItems": {role: assertion}, "uniqueItems": {role: assertion},
	"minContains": {role: assertion, since: 2019}, "maxContains": {role: assertion, since: 2019},
	"minProperties": {role: assertion}, "maxProperties": {role: assertion},
	"required": {role: assertion}, "dependentRequired": {role: assertion, since: 2019},

	"allOf": {role: inPlace}, "anyOf": {role: inPlace}, "oneOf": {role: inPlace}, "not": {role: inPlace},
	"if": {role: inPlace, since: 7}, "then": {role: inPlace, since: 7}, "else": {role: inPlace, since: 7},
	"dependencies": {role: inPlace, named: true}, "dependentSchemas": {role: inPlace, since: 2019, named: true},

	"properties": {role: inside, named: true}, "patternProperties": {role: inside, named: true},
	"additionalProperties": {role: inside}, "propertyNames": {role: inside, since: 6},
	"items": {role: inside}, "additionalItems": {role: inside},
	"prefixItems": {role: inside, since: 2020}, "contains": {role: inside, since: 6},
	"unevaluatedProperties": {role: inside, since: 2019}, "unevaluatedItems": {role: inside, since: 2019},

	"definitions": {role: definition, named: true}, "$defs": {role: definition, named: true},
}

// roleOf returns what a keyword of a schema does in this dialect.
func (d dialect) roleOf(schema doc.Value, name string) role {
	k := keywords[name]
	switch {
	case k.role == definition || k.role == ignored:
		return k.role
	case d.version < k.since, d.hidesSiblings(schema),
		name == "format" && !d.assertsFormat,
		name == "additionalItems" && d.version >= 2020,
		k.role == assertion && d.noAssertions,
		k.role != assertion && d.noApplicators:
		return ignored
	}
	return k.role
}

// Up to draft 7, whatever stands beside a `$ref` has no effect.
func (d dialect) hidesSiblings(schema doc.Value) bool {
	return d.version <= 7 && schema.Get("$ref").Exists()
}

func (d dialect) idOf(schema doc.Value) doc.Value {
	switch {
	case d.hidesSiblings(schema):
		return doc.Value{}
	case d.version == 4:
		return schema.Get("id")
	}
	return schema.Get("$id")
}

// children yields the members of an object or the items of an array, each with its pointer step.
func children(v doc.Value) iter.Seq2[string, doc.Value] {
	if v.Type() != doc.Array {
		return v.Members()
	}
	return func(yield func(string, doc.Value) bool) {
		i := 0
		for item := range v.Items() {
			if !yield(strconv.Itoa(i), item) {
				return
			}
			i++
		}
	}
}

func isSchema(v doc.Value) bool { return v.Type() == doc.Object || v.Type() == doc.Bool }

func isContainer(v doc.Value) bool { return v.Type() == doc.Object || v.Type() == doc.Array }
