package codes

import "github.com/permlens/permlens/core/finding"

// Schema is the family of findings about a schema.
var Schema = family("A schema").about(
	"The checks of a platform may grade a built-in schema's findings lower. A finding is marked on the value, unless its help says otherwise. An object or array is marked on its key, or else on its opening bracket.\n\n" +
		"For `anyOf` and `oneOf`, the branch that was meant is found by the value's type, then by a key that the branches fix with `const` or `enum`, then by how many of the object's keys a branch knows. A fault that all branches share is reported alone.\n\n" +
		"Your own schema is checked against its meta-schema first, with the same codes. The last five are for schemas only. References and patterns in a definition that nothing uses are not checked.")

// The findings about a schema.
var (
	SchemaRequired = Schema.finding("schema/required", finding.Error, "Keys are missing. An object gets one finding for all of them, on the misspelt key if there is one.",
		against(`{"required": ["id"]}`, `{}`))
	SchemaUnknownKey = Schema.finding("schema/unknown-key", finding.Error, "`additionalProperties` or `unevaluatedProperties` is `false`. The key is marked.",
		against(`{"additionalProperties": false}`, `{"id": 1}`))
	SchemaType = Schema.finding("schema/type", finding.Error, "The value has another `type`.",
		against(`{"type": "integer"}`, `"5"`))
	SchemaEnum = Schema.finding("schema/enum", finding.Error, "The value is not the `const`, or not in the `enum`.",
		against(`{"enum": ["allow", "deny"]}`, `"alow"`))
	SchemaRange = Schema.finding("schema/range", finding.Error, "A number is past a bound, or breaks `multipleOf`.",
		against(`{"maximum": 10}`, `11`))
	SchemaLength = Schema.finding("schema/length", finding.Error, "There are too few or too many characters, items or keys.",
		against(`{"maxItems": 1}`, `[1, 2]`))
	SchemaPattern = Schema.finding("schema/pattern", finding.Error, "The text does not match the `pattern`. Under `propertyNames` the key is marked.",
		against(`{"pattern": "^sevt_"}`, `"toolu_1"`))
	SchemaFormat = Schema.finding("schema/format", finding.Error, "The text does not have the `format`. Under `propertyNames` the key is marked.",
		against(`{"$schema": "http://json-schema.org/draft-07/schema#", "format": "date"}`, `"today"`))
	SchemaDuplicate = Schema.finding("schema/duplicate", finding.Error, "The items break `uniqueItems`. The first repeat is marked.",
		against(`{"uniqueItems": true}`, `[1, 1]`))
	SchemaContains = Schema.finding("schema/contains", finding.Error, "The array breaks `contains`, `minContains` or `maxContains`.",
		against(`{"contains": {"const": "read"}}`, `["write"]`))
	SchemaForbidden = Schema.finding("schema/forbidden", finding.Error, "`not`, or a `false` schema, forbids the key or the value.",
		against(`{"not": {"const": "root"}}`, `"root"`))
	SchemaAlternatives = Schema.finding("schema/alternatives", finding.Error, "No branch of `anyOf` or `oneOf` fits, and none was plainly meant.",
		against(`{"anyOf": [{"required": ["id"]}, {"minProperties": 2}]}`, `{}`))
	SchemaAmbiguous = Schema.finding("schema/ambiguous", finding.Error, "Several branches of `oneOf` fit.",
		against(`{"oneOf": [{"minimum": 1}, {"maximum": 9}]}`, `5`))
	SchemaUnknownDraft = Schema.finding("schema/unknown-draft", finding.Error, "`$schema` names no known draft.",
		against(`{"$schema": "https://example.com/draft"}`, `1`))
	SchemaRef = Schema.finding("schema/ref", finding.Error, "A reference leads nowhere, or to another document.",
		against(`{"$ref": "#/$defs/gone"}`, `1`))
	SchemaRefLoop = Schema.finding("schema/ref-loop", finding.Error, "References lead in a circle without going into the value.",
		against(`{"$ref": "#"}`, `1`))
	SchemaUnsupportedPattern = Schema.finding("schema/unsupported-pattern", finding.Error, "A pattern cannot be checked here.",
		against(`{"pattern": "(?=a)"}`, `"a"`))
	SchemaInvalid = Schema.finding("schema/invalid", finding.Error, "A pattern is malformed, or two subschemas have one `$id`.",
		against(`{"pattern": "(a"}`, `"a"`))
)
