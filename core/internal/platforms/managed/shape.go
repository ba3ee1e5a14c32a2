package managed

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/schema"
	"github.com/permlens/permlens/schemas"
)

var schemaSet = schema.NewSet(schemas.Files)

// outline is what a schema knows and does not enforce: the keys of an object, and the values of an
// open enum. The API grows, so a stranger among them is no violation, yet it may be a slip.
type outline struct {
	keys    []string
	members map[string]*outline
	items   *outline
	values  []string
}

// shape is a definition in one of the schemas.
type shape struct {
	*outline
	schema *schema.Schema
}

var shapes sync.Map

// shapeOf returns the shape at a reference such as "events.schema.json#/$defs/idle".
func shapeOf(ref string) shape {
	if known, ok := shapes.Load(ref); ok {
		return known.(shape)
	}
	s := shape{&outline{}, schemaSet.Schema(ref)}
	s.add(follow(nil, ref))
	shapes.Store(ref, s)
	return s
}

// follow resolves a `$ref` that stands in a schema file.
func follow(from *doc.File, ref string) doc.Value {
	name, definition, _ := strings.Cut(ref, "#/$defs/")
	if name != "" {
		text, _ := fs.ReadFile(schemas.Files, name) // The names are our own, and the tests read them all.
		from = doc.Read(doc.Document{Name: name, Text: string(text)})
	}
	if definition == "" {
		return from.Root()
	}
	return from.Root().Get("$defs", definition)
}

func (o *outline) add(node doc.Value) *outline {
	if ref := node.Get("$ref"); ref.Exists() {
		o.add(follow(node.File(), ref.Str()))
	}
	if otherwise := node.Get("else"); otherwise.Exists() {
		o.add(otherwise)
	}
	for key, member := range node.Get("properties").Members() {
		if o.members == nil {
			o.members = map[string]*outline{}
		}
		o.keys, o.members[key] = append(o.keys, key), new(outline).add(member)
	}
	if items := node.Get("items"); items.Exists() {
		o.items = new(outline).add(items)
	}
	for value := range node.Get("anyOf").Index(0).Get("enum").Items() {
		o.values = append(o.values, value.Str())
	}
	return o
}

// mixUps are the keys that people write in place of another, too far from it to be misspellings.
var mixUps = map[string][]string{
	"message":            {"deny_message"},
	"reason":             {"deny_message", "reason_code"},
	"arguments":          {"input"},
	"tool_input":         {"input"},
	"decision":           {"result"},
	"tool_use_id":        {"custom_tool_use_id", "mcp_tool_use_id"},
	"mcp_tool_use_id":    {"tool_use_id"},
	"custom_tool_use_id": {"tool_use_id"},
	"policy":             {"permission_policy"},
	"permission":         {"permission_policy"},
	"server_name":        {"mcp_server_name"},
	"system_prompt":      {"system"},
}

func (o *outline) intendedKey(key string) string {
	for _, candidate := range mixUps[key] {
		if o.members[candidate] != nil {
			return candidate
		}
	}
	return words.Closest(key, o.keys)
}

type keyIn struct {
	*outline
	key string
}

// intendedKey remembers its answers, as an unknown key recurs in every event of its type.
func (c *checker) intendedKey(o *outline, key string) string {
	intended, isKnown := c.intendedKeys[keyIn{o, key}]
	if !isKnown {
		if intended = o.intendedKey(key); len(c.intendedKeys) < doc.MaxFindings {
			c.intendedKeys[keyIn{o, key}] = intended
		}
	}
	return intended
}

// stranger is a member whose key its object's schema does not list.
type stranger struct {
	member, parent doc.Value
	// intended is the key that it seems to stand for, or "".
	intended string
}

// conform checks v against a shape. It hands each violation to grade, reports slips itself,
// and returns the unknown keys that are none, which last until the next call.
func (c *checker) conform(v doc.Value, ref string, grade func(finding.Finding)) []stranger {
	s, isKnown := c.shapes[ref]
	if !isKnown {
		s = shapeOf(ref)
		c.shapes[ref] = s
	}
	violations := slices.DeleteFunc(s.schema.Validate(v), func(f finding.Finding) bool { return c.isExplained(f.Start) })
	c.strangers = c.survey(v, s.outline, c.strangers[:0])
	unknown := c.strangers[:0]
	for _, odd := range c.strangers {
		if odd.intended == "" {
			unknown = append(unknown, odd)
			continue
		}
		count := len(violations)
		violations = slices.DeleteFunc(violations, odd.accountsFor)
		c.reportSlip(odd, len(violations) < count)
	}
	for _, violation := range violations {
		grade(violation)
	}
	return unknown
}

// accountsFor reports whether f only says that the key which the stranger stands for is missing.
func (odd stranger) accountsFor(f finding.Finding) bool {
	return codes.SchemaRequired.Is(f) && strings.Contains(f.Message, "key "+words.Code(odd.intended)) &&
		(f.Start == odd.parent.KeySpan().Start || f.Start == odd.member.KeySpan().Start)
}

// hasSlipFor reports whether an object has a key that was meant to be the given one.
func hasSlipFor(object doc.Value, key string) bool {
	only := outline{keys: []string{key}, members: map[string]*outline{key: {}}}
	for written, member := range object.Members() {
		if !isBlank(member) && only.intendedKey(written) == key {
			return true
		}
	}
	return false
}

func (c *checker) reportSlip(odd stranger, isRequired bool) {
	at, key, intended := odd.member.KeySpan(), words.Code(odd.member.Key()), words.Code(odd.intended)
	f := codes.ManagedMisspeltKey.At(c.file.Place(at), "There is no field %s here, so its value has no effect, if the API accepts it at all. Did you mean %s?", key, intended)
	if isRequired {
		f = codes.ManagedMisspeltKey.As(finding.Error).At(c.file.Place(at), "There is no field %s here, and the required %s is missing. Did you mean that?", key, intended)
	}
	if odd.parent.Get(odd.intended).Exists() {
		c.report(f)
		return
	}
	c.report(c.respell(f, at, odd.intended))
}

// survey reports the unknown values in v and collects its unknown keys.
func (c *checker) survey(v doc.Value, o *outline, found []stranger) []stranger {
	if o.values != nil && v.Str() != "" && !slices.Contains(o.values, v.Str()) && !c.isExplained(v.Span().Start) {
		c.reportUnknownValue(v, o.values)
	}
	if o.items != nil {
		for item := range v.Items() {
			found = c.survey(item, o.items, found)
		}
	}
	if o.keys == nil || v.Key() == "input_schema" {
		return found
	}
	for key, member := range v.Members() {
		if inner := o.members[key]; inner != nil {
			found = c.survey(member, inner, found)
		} else if !isBlank(member) && !c.isExplained(member.Span().Start) && len(found) < doc.MaxFindings {
			found = append(found, stranger{member, v, c.intendedKey(o, key)})
		}
	}
	return found
}

func (c *checker) reportUnknownValue(v doc.Value, known []string) {
	value, key := words.Code(v.Str()), words.Code(v.Key())
	if intended := intendedValue(v.Str(), known); intended != "" {
		f := codes.ManagedMisspeltValue.At(c.file.Place(v.Span()), "%s is not a known %s, so code that looks for %s will miss it. Did you mean that?", value, key, words.Code(intended))
		c.report(c.respell(f, v.Span(), intended))
		return
	}
	c.report(codes.ManagedUnknownValue.At(c.file.Place(v.Span()), "%s is not a known %s: those are %s. The API may have added it.", value, key, words.And(words.Codes(known))))
}
