package agent

import (
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/schema"
)

// An inputSchema is a tool's schema, compiled as far as it can be.
//
// Some patterns, such as those with a lookahead, cannot be run here. A schema with those is
// compiled twice: lenient takes them to match every string, and strict to match none. What the
// lenient one refuses does not fit, and what the strict one accepts does.
type inputSchema struct {
	// lenient is nil if the schema cannot be used at all, and strict is nil unless it has such patterns.
	lenient, strict *schema.Schema
	// faults are what is wrong with the schema as it is written.
	faults []finding.Finding
}

const (
	matchesAll  = ""
	matchesNone = "[]"
)

func compileInputSchema(source doc.Value) *inputSchema {
	whole, faults := schema.Compile(source)
	compiled := &inputSchema{lenient: whole, faults: faults}
	isOtherFault := func(f finding.Finding) bool { return !codes.SchemaUnsupportedPattern.Is(f) }
	if whole != nil || slices.ContainsFunc(faults, isOtherFault) {
		return compiled
	}
	patterns := unrunnablePatterns{}
	for _, fault := range faults {
		patterns[fault.Start] = true
	}
	if patterns.mayBeNegated(source, false) {
		return compiled
	}
	compiled.lenient = patterns.compileAs(matchesAll, source)
	compiled.strict = patterns.compileAs(matchesNone, source)
	return compiled
}

// unrunnablePatterns holds the offset in the schema's text of each pattern that cannot be run.
type unrunnablePatterns map[int]bool

func (u unrunnablePatterns) has(v doc.Value) bool {
	return v.Type() == doc.String && u[v.Span().Start]
}

// negating are the keywords under which a pattern that matches more can make the schema accept less.
var negating = []string{"not", "oneOf", "if", "contains"}

// mayBeNegated reports whether one of the patterns, or a reference that may lead to one, stands under such a keyword.
func (u unrunnablePatterns) mayBeNegated(v doc.Value, isNegated bool) bool {
	if isNegated && u.has(v) {
		return true
	}
	for key, member := range v.Members() {
		isReference := key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef"
		if (isNegated && isReference) || u.mayBeNegated(member, isNegated || slices.Contains(negating, key)) {
			return true
		}
	}
	for item := range v.Items() {
		if u.mayBeNegated(item, isNegated) {
			return true
		}
	}
	return false
}

// compileAs compiles the schema with a stand-in for each of the patterns. It is nil if one is a key of `patternProperties`.
func (u unrunnablePatterns) compileAs(standIn string, source doc.Value) *schema.Schema {
	rewritten := doc.Read(doc.Document{Kind: doc.KindJSON, Text: u.rewrite(source, standIn)})
	compiled, _ := schema.Compile(rewritten.Root())
	return compiled
}

func (u unrunnablePatterns) rewrite(v doc.Value, standIn string) string {
	var parts []string
	switch {
	case u.has(v):
		return doc.Quote(standIn)
	case v.Type() == doc.Object:
		for key, member := range v.Members() {
			parts = append(parts, doc.Quote(key)+":"+u.rewrite(member, standIn))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case v.Type() == doc.Array:
		for item := range v.Items() {
			parts = append(parts, u.rewrite(item, standIn))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return v.JSON()
}

// freeText returns the one property of a schema whose whole input is a string of any content.
func freeText(source doc.Value) doc.Value {
	properties := source.Get("properties")
	for _, property := range properties.Members() {
		constrains := func(keyword string) bool { return property.Get(keyword).Exists() }
		if properties.Len() == 1 && property.Get("type").Str() == "string" &&
			!slices.ContainsFunc([]string{"enum", "const", "pattern", "format", "maxLength", "$ref", "oneOf", "anyOf", "allOf"}, constrains) {
			return property
		}
	}
	return doc.Value{}
}
