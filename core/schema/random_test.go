package schema_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/schema"
)

// grammar expands S to a schema and V to a value. The first choices of each end the recursion.
var grammar = map[rune][]string{
	'V': {`null`, `true`, `0`, `1`, `1.0`, `2.5`, `7`, `""`, `"a"`, `"ab"`, `"béé"`, `{}`,
		`[V]`, `[V,V]`, `[V,V,V]`, `{"a":V}`, `{"b":V,"":V}`, `{"a":V,"b":V}`, `{"ab":V,"c":V}`},
	'S': {`true`, `false`, `{"type":"integer"}`, `{"type":["string","object"]}`, `{"minimum":1}`, `{"exclusiveMaximum":2.5}`,
		`{"maxLength":2}`, `{"pattern":"b"}`, `{"required":["a"]}`, `{"uniqueItems":true}`, `{"minProperties":2}`, `{"maxItems":1}`,
		`{"const":V}`, `{"enum":[V,V]}`, `{"multipleOf":2}`, `{"dependentRequired":{"a":["b"]}}`, `{"dependencies":{"b":["a"],"a":S}}`,
		`{"allOf":[S,S]}`, `{"anyOf":[S,S]}`, `{"oneOf":[S,S,S]}`, `{"not":S}`, `{"if":S,"then":S,"else":S}`,
		`{"properties":{"a":S,"":S}}`, `{"properties":{"b":S},"additionalProperties":S}`, `{"patternProperties":{"^a":S},"additionalProperties":S}`,
		`{"propertyNames":S}`, `{"dependentSchemas":{"b":S}}`, `{"anyOf":[S,S],"unevaluatedProperties":S}`, `{"items":{"$ref":"#"},"allOf":[S]}`,
		`{"items":S}`, `{"prefixItems":[S],"items":S}`, `{"contains":S,"maxContains":1}`, `{"allOf":[S],"unevaluatedItems":S}`},
}

func generate(random *rand.Rand, symbol rune, depth int) string {
	choices := grammar[symbol]
	if depth == 0 {
		choices = choices[:12]
	}
	var out strings.Builder
	previous := ' '
	for _, r := range choices[random.IntN(len(choices))] {
		if grammar[r] != nil && strings.ContainsRune(":[,", previous) {
			out.WriteString(generate(random, r, depth-1))
		} else {
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}

// Leaving parts of a value out and remembering sketches must never change a verdict,
// and the findings must not depend on the order in which the library walks its maps.
func TestAgreesWithTheBareLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		source := generate(random, 'S', 3)
		ours, faults := schema.Compile(read("schema.json", source))
		bare := compileBare(jsonschema.Draft2020, source, nil)
		if ours == nil || bare == nil {
			t.Fatalf("%s: %v", source, faults)
		}
		for range 40 {
			text := generate(random, 'V', 2)
			found := ours.Validate(read("v.json", text))
			if err := bare.Validate(decode(t, text)); (err == nil) != (len(found) == 0) {
				t.Fatalf("%s against %s: got %v, the library says %v", text, source, found, err)
			}
			if again := ours.Validate(read("v.json", text)); !reflect.DeepEqual(found, again) {
				t.Fatalf("%s against %s:\n%s\nand then\n%s", text, source, show(text, found), show(text, again))
			}
		}
	}
}
