package schema_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/schema"
)

func compile(t testing.TB, text string) *schema.Schema {
	t.Helper()
	compiled, faults := schema.Compile(read("schema.json", text))
	if compiled == nil {
		t.Fatalf("the schema does not compile: %v", faults)
	}
	return compiled
}

// show gives each finding as "code @marked text: message".
func show(text string, findings []finding.Finding) string {
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s @%s: %s", f.Code, text[f.Start:f.End], f.Message))
	}
	return strings.Join(lines, "\n")
}

const shapes = `{"oneOf":[
	{"properties":{"kind":{"const":"circle"},"r":{"type":"number"},"fill":{"enum":["red","blue"]}},"required":["kind","r"]},
	{"$ref":"#/$defs/square"}],
	"$defs":{"square":{"properties":{"kind":{"const":"square"},"side":{"type":"number"}},"required":["kind","side"]}}}`

func TestOneMistakeGivesOneFinding(t *testing.T) {
	for _, c := range []struct{ schema, value, want string }{
		{`{"required":["a","b"],"allOf":[{"required":["a","c"]}]}`, `{}`, "schema/required @{: The required keys `a`, `b` and `c` are missing."},
		{`{"properties":{"o":{"required":["a"]}}}`, `{"o":{}}`, "schema/required @\"o\": The required key `a` is missing from `o`."},
		{`{"dependentRequired":{"a/b":["c"]}}`, `{"a/b":1}`, "schema/required @{: The key `c` is missing, and is required with `a/b`."},
		{`{"required":["name"],"additionalProperties":false,"properties":{"name":{}}}`, `{"namr":1}`,
			"schema/required @\"namr\": The required key `name` is missing, and `namr` is not a known key. Did you mean `name`?"},
		{`{"required":["name"],"properties":{"names":{}}}`, `{"names":1}`, "schema/required @{: The required key `name` is missing."},
		{`{"additionalProperties":false,"properties":{"a":{}}}`, `{"b":1}`, "schema/unknown-key @\"b\": `b` is not a known key. The schema names `a`."},
		{`{"allOf":[{"properties":{"a":{"type":"null"}}}],"unevaluatedProperties":false}`, `{"a":1}`, "schema/type @1: `a` must be `null`, but is the number `1`."},
		{`{"allOf":[{"properties":{"size":{}}}],"unevaluatedProperties":false}`, `{"Size":1}`, "schema/unknown-key @\"Size\": `Size` is not a known key. Did you mean `size`?"},
		{`{"properties":{"anyOf":false}}`, `{"anyOf":1}`, "schema/forbidden @\"anyOf\": `anyOf` is not allowed here."},
		{`{"propertyNames":{"pattern":"^a"}}`, `{"b":1}`, "schema/pattern @\"b\": This key must match the pattern `^a`, but is `b`."},
		{`{"additionalProperties":{"type":"null"}}`, `{"":1}`, "schema/type @1: `\"\"` must be `null`, but is the number `1`."},
		{`{"additionalProperties":{"type":"null"}}`, `{"é/~ %":1}`, "schema/type @1: `é/~ %` must be `null`, but is the number `1`."},
		{`{"allOf":[{"type":"string"},{"enum":["a"]}]}`, `[]`, "schema/type @[: The value must be a string, but is an array."},
		{`{"enum":["allow","deny"]}`, `"alow"`, "schema/enum @\"alow\": The value must be `allow` or `deny`, but is `alow`. Did you mean `allow`?"},
		{`{"enum":[]}`, `1`, "schema/enum @1: The value is not allowed: the schema's `enum` is empty."},
		{`{"items":{"minimum":0.5}}`, `[1,0]`, "schema/range @0: Item 2 must be at least 0.5, but is `0`."},
		{`{"maxItems":1}`, `[1,0]`, "schema/length @[: The value must have at most 1 item, but has 2."},
		{`{"uniqueItems":true}`, `[1,2,1.0]`, "schema/duplicate @1.0: Item 3 repeats item 1, and the items must all differ."},
		{`{"contains":{"const":"x"}}`, `[1,2]`, "schema/contains @[: The value must have at least 1 item equal to `x`."},
		{`{"not":{"required":["a","b"]}}`, `{"a":1,"b":2}`, "schema/forbidden @{: The value must not have `a` and `b` together."},
		{`{"if":{"required":["a"]},"then":{"required":["b"]}}`, `{"a":1}`, "schema/required @{: The required key `b` is missing."},
		{shapes, `{"kind":"square","side":null}`, "schema/type @null: `side` must be a number, but is `null`."},
		{shapes, `{"fill":"x","kind":"circle","r":1}`, "schema/enum @\"x\": `fill` must be `red` or `blue`, but is `x`."},
		{shapes, `{"kind":"sqare","side":1}`, "schema/enum @\"sqare\": `kind` must be `circle` or `square`, but is `sqare`. Did you mean `square`?"},
		{shapes, `{"side":1}`, "schema/required @{: The required key `kind` is missing."},
		{`{"anyOf":[{"type":"string"},{"items":{"type":"string"},"type":"array"}]}`, `[null]`, "schema/type @null: Item 1 must be a string, but is `null`."},
		{`{"anyOf":[{"type":"string"},{"type":"array"}]}`, `{}`, "schema/type @{: The value must be a string or an array, but is an object."},
		{`{"anyOf":[{"const":"auto"},{"type":"integer"}]}`, `"x"`, "schema/enum @\"x\": The value must be `auto` or a whole number, but is `x`."},
		{`{"anyOf":[{"required":["a"]},{"required":["b"]}]}`, `{}`, "schema/alternatives @{: The value needs the key `a` or `b`."},
		{`{"anyOf":[{"maximum":1},{"minimum":9}]}`, `5`, "schema/alternatives @5: The value fits none of the allowed forms. " +
			"Mend one of these: the value must be at most 1, but is `5`; or the value must be at least 9, but is `5`."},
		{`{"oneOf":[{},{}]}`, `5`, "schema/ambiguous @5: The value fits more than one of the forms in the schema's `oneOf`, and must fit exactly one."},
		{`{"type":"null","errorMessage":"<b>\u202e"}`, `5`, "schema/type @5: The value must be `null`, but is the number `5`. The schema says: `<b>\\u202e`"},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","format":"date"}`, `"x"`, "schema/format @\"x\": The value must have the format `date`, but is `x`."},
		{`{"format":"date"}`, `"x"`, ""},
	} {
		if got := show(c.value, compile(t, c.schema).Validate(read("v.json", c.value))); got != c.want {
			t.Errorf("%s against %s\n got %s\nwant %s", c.value, c.schema, got, c.want)
		}
	}
}

func TestFixes(t *testing.T) {
	s := compile(t, `{"additionalProperties":false,"properties":{"free":{},"count":{"type":"integer"},"flag":{"type":"boolean"},
		"name":{"type":"string"},"mode":{"enum":["allow","null","a, b: c"]}}}`)
	for _, c := range []struct{ name, text, want string }{
		{"a.json", `{"count":"5"}`, `{"count":5}`},
		{"a.json", `{"count":"5.5"}`, ""},
		{"a.json", `{"flag":"true"}`, `{"flag":true}`},
		{"a.json", `{"name":5}`, `{"name":"5"}`},
		{"a.json", `{"Mode":"allow"}`, `{"mode":"allow"}`},
		{"a.json", `{"Mode":1,"mode":"allow"}`, ""},
		{"a.yaml", "mode: alow # c\n", "mode: allow # c\n"},
		{"a.yaml", "mode: 'Allow'\n", "mode: 'allow'\n"},
		{"a.yaml", "mode: nul\n", "mode: \"null\"\n"},
		{"a.yaml", "mode: a, b:c\n", "mode: \"a, b: c\"\n"},
		{"a.yaml", "cuont: 1\r\n", "count: 1\r\n"},
		{"a.yaml", "count: '5'\n", "count: 5\n"},
		{"a.yaml", "name: 1.5\n", "name: \"1.5\"\n"},
		{"a.yaml", "count: !!str \"5\"\n", ""},
		{"a.yaml", "free: &x alow\nmode: *x\n", ""},
		{"a.yaml", "mode: >-\n  alow\n", ""},
	} {
		found, got := s.Validate(read(c.name, c.text)), ""
		if len(found) != 1 {
			t.Fatalf("%q: %v", c.text, found)
		}
		if found[0].Fix != nil {
			got = found[0].Fix.Apply(c.text)
			if left := s.Validate(read(c.name, got)); left != nil {
				t.Errorf("%q is still wrong: %v", got, left)
			}
		}
		if got != c.want {
			t.Errorf("%q is fixed to %q, want %q", c.text, got, c.want)
		}
	}
}

func TestFaultsOfTheSchema(t *testing.T) {
	for _, c := range []struct{ schema, want string }{
		{`{"type":"strng"}`, "schema/enum @\"strng\": `type` must be `array`, `boolean`, `integer`, `\"null\"`, `number`, `object`, `string` or an array, but is `strng`. Did you mean `string`?"},
		{`{"properties":{"a":{"required":true}}}`, "schema/type @true: `required` must be an array"},
		{`{"properties":{"a":5}}`, "schema/type @5: `a` must be an object or a boolean"},
		{`{"$ref":"#/x/y","x":{"y":{"minimum":"1"}}}`, "schema/type @\"1\""},
		{`[]`, "schema/type @["},
		{`{"$schema":"http://json-schema.org/draft-03/schema#"}`, "schema/unknown-draft @\"http"},
		{`{"$ref":"#/$defs/usr","$defs":{"user":{}}}`, "schema/ref @\"#/$defs/usr\": `#/$defs/usr` cannot be followed: the schema has no `usr` there. Did you mean `user`?"},
		{`{"$ref":"#nowhere"}`, "schema/ref @\"#nowhere\""},
		{`{"$ref":"https://example.invalid/a.json"}`, "schema/ref @\"https://example.invalid/a.json\": `https://example.invalid/a.json` cannot be followed: it names another document"},
		{`{"$ref":"file://` + t.TempDir() + `/a.json"}`, "schema/ref @\"file:"},
		{`{"$ref":"#"}`, "schema/ref-loop @\"#\""},
		{`{"items":{"$ref":"#/$defs/a"},"$defs":{"a":{"anyOf":[{"$ref":"#/$defs/a"}]}}}`, "schema/ref-loop @\"#/$defs/a\""},
		{`{"pattern":"^(?!a)"}`, "schema/unsupported-pattern @\"^(?!a)\": This pattern uses a lookahead, which can't be checked here"},
		{`{"$schema":"http://json-schema.org/draft-04/schema#","items":{"patternProperties":{"(?<=a)":{}}}}`, "schema/unsupported-pattern @\"(?<=a)\": This pattern uses a lookbehind"},
		{`{"pattern":"(a)\\1"}`, "schema/unsupported-pattern"},
		{`{"pattern":"("}`, "schema/invalid @\"(\": `(` is not a regular expression"},
		{`{"maxLength":1e9999999}`, "limit/number @1e9999999"},
	} {
		compiled, faults := schema.Compile(read("schema.json", c.schema))
		if got := show(c.schema, faults); compiled != nil || len(faults) != 1 || !strings.HasPrefix(got, c.want) {
			t.Errorf("%s\n got %s\nwant %s", c.schema, got, c.want)
		}
	}
}

func TestSchemaInsideADocument(t *testing.T) {
	text := "tool:\n  input_schema:\n    $ref: '#/$defs/a'\n    $defs:\n      a: {type: strng}\n"
	_, faults := schema.Compile(read("agent.yaml", text).Get("tool", "input_schema"))
	if len(faults) != 1 || faults[0].File != "agent.yaml" || faults[0].Line != 5 {
		t.Errorf("got %v", faults)
	}
}

func TestPatternsReadAsInECMAScript(t *testing.T) {
	for _, c := range []struct{ pattern, match, mismatch string }{
		{`^\u00e9[\u0041-\u005a]$`, "éB", "éb"},
		{`^\ud83d\ude00\u{1F600}$`, "😀😀", "😀"},
		{`^\\u0041$`, `\u0041`, "A"},
		{`^\s[\S]$`, "\u00a0a", " \u00a0"},
		{`^.[.]$`, "a.", "\r."},
		{`^[^]\cJ$`, "\n\n", "\n"},
		{`^[\s\S]\p{Script=Greek}$`, "\nα", "\na"},
	} {
		s := compile(t, `{"pattern":`+doc.Quote(c.pattern)+`}`)
		if s.Validate(read("v.json", doc.Quote(c.match))) != nil || s.Validate(read("v.json", doc.Quote(c.mismatch))) == nil {
			t.Errorf("%s must match %q and not %q", c.pattern, c.match, c.mismatch)
		}
	}
}

func TestLongRepeatsCountExactly(t *testing.T) {
	for _, c := range [][2]int{{0, 33}, {1, 65}, {3, 128}, {1, 1000}} {
		s := compile(t, fmt.Sprintf(`{"pattern":"^[a-c]{%d,%d}$"}`, c[0], c[1]))
		for n := range c[1] + 40 {
			if valid := s.Validate(read("v.json", doc.Quote(strings.Repeat("c", n)))) == nil; valid != (c[0] <= n && n <= c[1]) {
				t.Errorf("%d repeats against %v: valid is %t", n, c, valid)
			}
		}
	}
}

func TestSet(t *testing.T) {
	set := schema.NewSet(fstest.MapFS{
		"a.json": {Data: []byte(`{"$id":"https://example.invalid/a.json","items":{"$ref":"b.json#/$defs/id"}}`)},
		"b.json": {Data: []byte(`{"$id":"https://example.invalid/b.json","$defs":{"id":{"pattern":"^id_","patternErrorMessage":"An id starts with id_."},
			"user":{"required":["name"],"errorMessage":{"required":{"name":"Name the user."}}}}}`)},
	})
	var group sync.WaitGroup
	for _, c := range slices.Repeat([]struct{ ref, value, want string }{
		{"a.json", `["id_1","x"]`, `schema/pattern @"x": An id starts with id_.`},
		{"b.json#/$defs/id", `"id_1"`, ""},
		{"b.json#/$defs/user", `{}`, "schema/required @{: Name the user."},
	}, 4) {
		group.Go(func() {
			if got := show(c.value, set.Schema(c.ref).Validate(read("v.json", c.value))); got != c.want {
				t.Errorf("%s: got %s", c.ref, got)
			}
		})
	}
	group.Wait()
	defer func() {
		if recover() == nil {
			t.Error("a bad reference must panic")
		}
	}()
	set.Schema("b.json#/$defs/nothing")
}
