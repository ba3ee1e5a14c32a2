package schema

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

func (f fault) errorf(code *codes.Finding, format string, args ...any) finding.Finding {
	return code.At(f.at.value.File().Place(f.span()), format, args...)
}

func (r reporter) explain(f fault) finding.Finding {
	code, clause := r.state(f)
	found := f.errorf(code, "%s.", strings.ToUpper(clause[:1])+clause[1:])
	if code == codes.SchemaRequired {
		found.MissingKeys = distinct(f.missing)
	}
	if own := f.ownMessage(); own != "" && r.trusted {
		found.Message = own
	} else if own != "" {
		found.Message += " The schema says: " + words.Code(own)
	}
	if f.keyword == "uniqueItems" && f.other != nil {
		found = found.WithNote(f.at.value.File().Place(mark(f.other.value)), "It is first here.")
	}
	return r.suggest(f, found)
}

// ownMessage returns what the schema wants said about the fault, if anything.
func (f fault) ownMessage() string {
	own := written(f.schema, "errorMessage")
	switch {
	case f.keyword == "pattern" && written(f.schema, "patternErrorMessage").Exists():
		return written(f.schema, "patternErrorMessage").Str()
	case f.keyword == "required" && f.other != nil:
		return ""
	case f.keyword == "required":
		if len(f.missing) == 1 && own.Get("required", f.missing[0]).Exists() {
			return own.Get("required", f.missing[0]).Str()
		}
		return own.Get("required").Str()
	case f.isUnknownKey():
		return own.Get(f.keyword).Str()
	case f.keyword == "enum":
		return cmp.Or(own.Get("enum").Str(), own.Get("const").Str(), own.Str())
	}
	return cmp.Or(own.Get(f.keyword).Str(), own.Str())
}

// state returns the code of a fault, and a clause that says what is wrong.
func (r reporter) state(f fault) (code *codes.Finding, clause string) {
	s, v := f.schema, f.at.value
	name, found, text := f.at.name(), describe(v), v.Str()
	if f.isKey {
		name, found, text = "this key", words.Code(v.Key()), v.Key()
	}
	must := func(what string) string { return name + " must " + what + ", but is " + found }
	mustHave := func(limit string, n int, noun string, has int) string {
		return fmt.Sprintf("%s must have %s %s, but has %s", name, limit, words.Count(n, noun), words.Number(has))
	}
	bound := func(relation string, limit *big.Rat) string {
		return fmt.Sprintf("%s must be %s %s, but is %s", name, relation, decimal(limit), words.Code(v.JSON()))
	}

	switch f.keyword {
	case "type":
		return codes.SchemaType, must("be " + f.expected())
	case "enum":
		if len(f.types)+len(f.values) == 0 {
			return codes.SchemaEnum, name + " is not allowed: the schema's `enum` is empty"
		}
		if v.Type() == doc.String && slices.ContainsFunc(f.values, isText) {
			found = words.Code(text)
		}
		return codes.SchemaEnum, must("be " + f.expected())
	case "required":
		return codes.SchemaRequired, f.stateMissing()
	case unknownKey, "unevaluatedProperties":
		return codes.SchemaUnknownKey, words.Code(v.Key()) + " is not a known key" + within(f.at.parent)
	case forbidden:
		return codes.SchemaForbidden, f.at.name() + " is not allowed here"
	case "not":
		return codes.SchemaForbidden, f.stateNot(name, found)
	case "minimum":
		return codes.SchemaRange, bound("at least", s.Minimum)
	case "maximum":
		return codes.SchemaRange, bound("at most", s.Maximum)
	case "exclusiveMinimum":
		return codes.SchemaRange, bound("more than", s.ExclusiveMinimum)
	case "exclusiveMaximum":
		return codes.SchemaRange, bound("less than", s.ExclusiveMaximum)
	case "multipleOf":
		return codes.SchemaRange, bound("a multiple of", s.MultipleOf)
	case "minLength":
		if s.MinLength == 1 {
			return codes.SchemaLength, name + " must not be empty"
		}
		return codes.SchemaLength, mustHave("at least", s.MinLength, "character", utf8.RuneCountInString(text))
	case "maxLength":
		return codes.SchemaLength, mustHave("at most", s.MaxLength, "character", utf8.RuneCountInString(text))
	case "minItems":
		return codes.SchemaLength, mustHave("at least", s.MinItems, "item", v.Len())
	case "maxItems":
		return codes.SchemaLength, mustHave("at most", s.MaxItems, "item", v.Len())
	case "additionalItems":
		prefix, _ := itemSchemas(s)
		return codes.SchemaLength, mustHave("at most", len(prefix), "item", v.Len())
	case "minProperties":
		return codes.SchemaLength, mustHave("at least", s.MinProperties, "key", v.Len())
	case "maxProperties":
		return codes.SchemaLength, mustHave("at most", s.MaxProperties, "key", v.Len())
	case "pattern":
		found = words.Code(text)
		return codes.SchemaPattern, must("match the pattern " + words.Code(patternOf(s)))
	case "format":
		found = words.Code(text)
		return codes.SchemaFormat, must("have the format " + words.Code(s.Format))
	case "uniqueItems":
		return codes.SchemaDuplicate, fmt.Sprintf("%s repeats item %s, and the items must all differ", name, words.Number(f.other.index()+1))
	case "minContains":
		return codes.SchemaContains, fmt.Sprintf("%s must have at least %s %s", name, words.Count(s.MinContains, "item"), sought(s.Contains))
	case "maxContains":
		return codes.SchemaContains, fmt.Sprintf("%s must have at most %s %s", name, words.Count(s.MaxContains, "item"), sought(s.Contains))
	}
	if len(f.forms) == 0 {
		return codes.SchemaAmbiguous, name + " fits more than one of the forms in the schema's `oneOf`, and must fit exactly one"
	}
	return codes.SchemaAlternatives, r.stateForms(f, name)
}

func (f fault) stateMissing() string {
	keys := words.Codes(distinct(f.missing))
	noun, verb, required := "key ", " is ", "required "
	if len(keys) > 1 {
		noun, verb = "keys ", " are "
	}
	if f.cause != "" {
		required = ""
	}
	clause := "the " + required + noun + words.And(abridge(keys)) + verb + "missing"
	if f.at.name() != "the value" {
		clause += " from " + f.at.name()
	}
	if f.cause != "" {
		clause += ", and" + verb + "required with " + words.Code(f.cause)
	}
	if f.other != nil {
		clause += ", and " + words.Code(f.other.step) + " is not a known key"
	}
	return clause
}

func (f fault) stateNot(name, found string) string {
	not := written(f.schema, "not")
	switch required := words.Codes(f.schema.Not.Required); {
	case not.IsTrue() || not.Type() == doc.Object && not.Len() == 0:
		return name + " is not allowed here"
	case not.Len() == 1 && len(required) == 1 && f.at.value.Type() == doc.Object:
		return name + " must not have the key " + required[0]
	case not.Len() == 1 && len(required) > 1 && f.at.value.Type() == doc.Object:
		return name + " must not have " + words.And(abridge(required)) + " together"
	case !isContainer(f.at.value) || f.isKey:
		return name + " must not be " + found
	}
	return name + " has a form that the schema rules out with `not`"
}

func (r reporter) stateForms(f fault, name string) string {
	var reasons, keys []string
	for _, faults := range f.forms {
		first := faults[0]
		if len(faults) == 1 && first.at == f.at && len(first.missing) == 1 {
			keys = append(keys, words.Code(first.missing[0]))
		}
		reason := first.at.name() + " fits none of its own forms"
		if len(first.forms) == 0 {
			_, reason = r.state(first)
		}
		reasons = append(reasons, reason)
	}
	if len(keys) == len(f.forms) {
		return name + " needs the key " + words.Or(abridge(distinct(keys)))
	}
	return name + " fits none of the allowed forms. Mend one of these: " + strings.Join(abridge(distinct(reasons)), "; or ")
}

func sought(s *jsonschema.Schema) string {
	f := fault{values: allowedValues(s)}
	if len(f.values) > 0 {
		return "equal to " + f.expected()
	}
	return "of the kind that the schema's `contains` describes"
}

func within(object *spot) string {
	if object == nil || object.name() == "the value" {
		return ""
	}
	return " in " + object.name()
}

// knownKeys returns the keys that the fault's schema has room for, in order.
func (r reporter) knownKeys(f fault) []string {
	schemas := []*jsonschema.Schema{f.schema}
	if f.keyword != unknownKey {
		schemas = r.closure(schemas, branches)
	}
	var keys []string
	for _, s := range schemas {
		keys = slices.AppendSeq(keys, maps.Keys(s.Properties))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
