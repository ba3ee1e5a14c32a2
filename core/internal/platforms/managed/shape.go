package managed

import (
	"slices"
	"sync"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/misspelt"
	"github.com/permlens/permlens/core/internal/words"
	"github.com/permlens/permlens/core/schema"
	"github.com/permlens/permlens/schemas"
)

var schemaSet = schema.NewSet(schemas.Files)

// outline is what a schema knows and does not enforce: the keys of an object, and the values of an
// open enum. The API grows, so an unknown one is no violation, yet it may be a typo.
type outline struct {
	keys    misspelt.Keys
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
	s.add(misspelt.Definition(nil, ref))
	shapes.Store(ref, s)
	return s
}

func (o *outline) add(node doc.Value) *outline {
	if ref := node.Get("$ref"); ref.Exists() {
		o.add(misspelt.Definition(node.File(), ref.Str()))
	}
	if otherwise := node.Get("else"); otherwise.Exists() {
		o.add(otherwise)
	}
	for key, member := range node.Get("properties").Members() {
		if o.members == nil {
			o.members = map[string]*outline{}
		}
		o.keys = misspelt.Keys{Known: append(o.keys.Known, key), MixUps: mixUps}
		o.members[key] = new(outline).add(member)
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

// conform checks v against a shape. It hands each violation to grade, reports slips itself,
// and returns the unknown keys that are none, which last until the next call.
func (c *checker) conform(v doc.Value, ref string, grade func(finding.Finding)) []misspelt.Unknown {
	s, isKnown := c.shapes[ref]
	if !isKnown {
		s = shapeOf(ref)
		c.shapes[ref] = s
	}
	violations := slices.DeleteFunc(s.schema.Validate(v), func(f finding.Finding) bool { return c.isExplained(f.Start) })
	c.unknownKeys = c.survey(v, s.outline, c.unknownKeys[:0])
	unknown := c.unknownKeys[:0]
	for _, entry := range c.unknownKeys {
		if entry.Intended == "" {
			unknown = append(unknown, entry)
			continue
		}
		count := len(violations)
		violations = slices.DeleteFunc(violations, func(f finding.Finding) bool { return isOnlyLackOf(entry, f) })
		c.reportSlip(entry, len(violations) < count)
	}
	for _, violation := range violations {
		grade(violation)
	}
	return unknown
}

// isOnlyLackOf reports whether f says no more than that the key which was meant is missing.
func isOnlyLackOf(typo misspelt.Unknown, f finding.Finding) bool {
	isAboutObject := f.Start == typo.Parent.KeySpan().Start || f.Start == typo.Member.KeySpan().Start
	return isAboutObject && slices.Equal(f.MissingKeys, []string{typo.Intended})
}

// hasSlipFor reports whether an object has a key that was meant to be the given one.
func hasSlipFor(object doc.Value, key string) bool {
	var walker misspelt.Walker
	for unknown := range walker.Unknown(object, &misspelt.Keys{Known: []string{key}, MixUps: mixUps}) {
		if unknown.Intended == key && !isBlank(unknown.Member) {
			return true
		}
	}
	return false
}

func (c *checker) reportSlip(typo misspelt.Unknown, isRequired bool) {
	key := words.Code(typo.Member.Key())
	intended := words.Code(typo.Intended)
	f := codes.ManagedMisspeltKey.At(typo.Place(), "There is no field %s here, so its value has no effect, if the API accepts it at all. Did you mean %s?", key, intended)
	if isRequired {
		f = codes.ManagedMisspeltKey.As(finding.Error).At(typo.Place(), "There is no field %s here, and the required %s is missing. Did you mean that?", key, intended)
	}
	c.report(typo.WithRename(f))
}

// survey reports the unknown values in v and collects its unknown keys.
func (c *checker) survey(v doc.Value, o *outline, found []misspelt.Unknown) []misspelt.Unknown {
	if o.values != nil && v.Str() != "" && !slices.Contains(o.values, v.Str()) && !c.isExplained(v.Span().Start) {
		c.reportUnknownValue(v, o.values)
	}
	if o.items != nil {
		for item := range v.Items() {
			found = c.survey(item, o.items, found)
		}
	}
	if o.members == nil || v.Key() == "input_schema" {
		return found
	}
	for key, member := range v.Members() {
		if inner := o.members[key]; inner != nil {
			found = c.survey(member, inner, found)
		} else if !isBlank(member) && !c.isExplained(member.Span().Start) && len(found) < doc.MaxFindings {
			found = append(found, c.walker.Judge(v, member, &o.keys))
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
