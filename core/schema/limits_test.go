package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/schema"
)

func nested(open, inner, closing string, depth int) string {
	return strings.Repeat(open, depth) + inner + strings.Repeat(closing, depth)
}

// series joins n copies of a pattern, with # as the copy's number and + as the next one.
func series(pattern string, n int) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("#/", "#/", "#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(pattern)
	}
	return strings.Join(parts, ",")
}

func chain(link string, n int) string {
	return fmt.Sprintf(`{"$ref":"#/$defs/0","$defs":{%s,"%d":{"type":"string"}}}`, series(`"#":`+link, n), n)
}

// The deep cases matter most under WebAssembly: see docs/development.md for the command.
func TestLimits(t *testing.T) {
	const (
		next = `{"$ref":"#/$defs/+"}`
		tree = `{"anyOf":[{"type":"null"},{"type":"array","items":{"$ref":"#"}}]}`
		meta = `{"$ref":"https://json-schema.org/draft/2020-12/schema"}`
	)
	deep := func(inner string) string { return nested("[", inner, "]", doc.MaxDepth-1) }
	for _, c := range []struct{ name, schema, value, want string }{
		{"free exponent", `{"items":{"type":"number"},"default":1e9999999}`, `[1e9999999]`, ""},
		{"exponent against strings", `{"enum":["a"]}`, `1e9999999`, "schema/enum"},
		{"compared exponent", `{"items":{"type":"integer"}}`, `[1e9999999]`, "limit/number"},
		{"unique exponent", `{"uniqueItems":true}`, `[[1e-9999999]]`, "limit/number"},
		{"explosion", chain(`{"anyOf":[`+next+`,`+next+`]}`, 30), `1`, "limit/schema-work"},
		{"valid explosion", chain(`{"allOf":[`+next+`,`+next+`]}`, 30), `""`, "limit/schema-work"},
		{"explosion beside padding", chain(`{"anyOf":[`+next+`,`+next+`]}`, 30), `[` + series("#", 50_000) + `]`, "limit/schema-work"},
		{"many branches on many items", `{"items":{"oneOf":[` + series(`{"properties":{"k":{"const":"#"}}}`, 60) + `]}}`, `[` + series(`{"k":"7"}`, 3000) + `]`, ""},
		{"bounded pattern on much text", `{"items":{"pattern":"^.{1,1000}$"}}`, `[` + series(`"an ordinary line, number #"`, 20_000) + `]`, ""},
		{"explosion through the value", `{"anyOf":[{"items":{"$ref":"#"}},{"items":{"$ref":"#"}}]}`, deep("1"), "limit/schema-work"},
		{"long chain", chain(next, 1400), `1`, "schema/type"},
		{"endless chain", chain(next, 3000), `1`, "limit/schema-depth"},
		{"deep valid value", tree, deep("null"), ""},
		{"deep invalid value", tree, deep("1"), "schema/type"},
		{"deep comparison", `{"uniqueItems":true}`, deep("1,2"), ""},
		{"deepest schema", nested(`{"items":`, `{"type":"null"}`, "}", 32), nested("[", "1", "]", 32), "schema/type"},
		{"deepest faulty schema", nested(`{"items":`, `{"type":"nul"}`, "}", 32), `1`, "schema/enum"},
		{"deepest 2019 schema", `{"$schema":"https://json-schema.org/draft/2019-09/schema","items":` + nested(`{"items":`, `{"type":"nul"}`, "}", 31) + "}", `1`, "schema/enum"},
		{"deepest branches", nested(`{"allOf":[{"properties":{"a":`, `{"type":"nul"}`, "}}]}", 16), `1`, "schema/enum"},
		{"deep constant", `{"const":` + nested("[", "1", "]", 250) + `}`, nested("[", "2", "]", 250), "schema/enum"},
		{"deep steps between references", nested(`{"items":`, `{"$ref":"#"}`, "}", 32), deep("1"), ""},
		{"too deep a schema", nested(`{"not":`, `{}`, "}", 200), `1`, "limit/schema-depth"},
		{"deep value of the meta-schema", meta, nested(`{"not":`, `1`, "}", 32), "schema/type"},
		{"too deep for the meta-schema", meta, nested(`{"not":`, `{}`, "}", 250), "limit/schema-depth"},
		{"deep pattern", `{"pattern":"` + nested("(a", "", ")?", 66) + `"}`, `"a"`, ""},
		{"too deep a pattern", `{"pattern":"` + nested("(", "a", ")", 990) + `"}`, `"a"`, "limit/pattern"},
		{"long repeat in a key", `{"patternProperties":{"^.{1,1000}$":{"type":"nul"}}}`, `1`, "schema/enum"},
		{"many options", `{"pattern":"` + strings.Repeat("a??", 1660) + `b"}`, `"ab"`, ""},
		{"many anchored options", `{"pattern":"^` + strings.Repeat("a?", 490) + `b$"}`, `"ab"`, ""},
		{"many alternatives", `{"pattern":"` + strings.Repeat("^|$|", 830) + `b"}`, `"ab"`, ""},
		{"dynamic loop", `{"$dynamicAnchor":"a","$dynamicRef":"#a"}`, `1`, "schema/ref-loop"},
		{"wide schema", `{"properties":{` + series(`"#":{}`, 6000) + `}}`, `1`, "limit/schema-size"},
		{"big patterns", `{"allOf":[` + series(`{"pattern":"a{1000}"}`, 1100) + `]}`, `1`, "limit/pattern"},
		{"slow match", `{"pattern":"[ab]{1000}c"}`, `"` + strings.Repeat("a", 1e6) + `"`, "limit/pattern"},
		{"many slow matches", `{"items":{"pattern":"[ab]{1000}c"}}`, `[` + series(`"`+strings.Repeat("a", 5e4)+`"`, 100) + `]`, "limit/pattern"},
		{"slow match of a key", `{"patternProperties":{"[ab]{1000}c":{}}}`, `{"` + strings.Repeat("a", 1e6) + `":1}`, "limit/pattern"},
		{"many unique items", `{"uniqueItems":true}`, `[` + series("[#]", 100_000) + `,[7]]`, "schema/duplicate"},
		{"big value", `{}`, `[` + series(`"`+strings.Repeat("a", doc.MaxValueSize/2)+`"`, 2) + `]`, "limit/size"},
	} {
		t.Run(c.name, func(t *testing.T) {
			compiled, found := schema.Compile(read("schema.json", c.schema))
			if compiled != nil {
				value := read("v.json", c.value)
				if !value.Exists() {
					t.Fatal("the value was not read")
				}
				found = compiled.Validate(value)
			}
			var codes []string
			for _, f := range found {
				codes = append(codes, f.Code)
			}
			if got := strings.Join(codes, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestFindingsAreCappedAndTheSchemaStillWorks(t *testing.T) {
	s := compile(t, `{"items":{"type":"string"},"additionalProperties":false}`)
	for _, text := range []string{"[" + series("#", 100_000) + "]", "{" + series(`"#":0`, 20_000) + "}"} {
		found := s.Validate(read("v.json", text))
		if len(found) != doc.MaxFindings || found[0].Start != 1 || found[len(found)-1].Code != "limit/findings" {
			t.Errorf("got %d findings", len(found))
		}
	}
	if found := s.Validate(read("v.json", `["a"]`)); found != nil {
		t.Errorf("got %v", found)
	}
}
