package schema

import (
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// view is what the schemas that may apply at one place can observe of the value there.
// It covers every branch, so it may see more than matters, and never less.
// The nil view sees nothing.
type view struct {
	engine  *engine
	schemas []*jsonschema.Schema
	exact   bool // The value is compared as a whole.
	meta    bool // A whole meta-schema of the library's applies, and those have no hooks.

	named           map[string]*childView // The keys that a schema mentions.
	otherKeys       childView
	everyKey        bool
	keyPatterns     bool
	keyPatternSize  int
	keysArePatterns bool // To a meta-schema.

	everyItem bool
	unique    bool
	items     []childView // The last stands for all further items.

	texts       map[string]int // The strings of `enum` and `const`, numbered from 1.
	exactText   bool
	isPattern   bool // To a meta-schema.
	lengths     []int
	patterns    []*regexp.Regexp
	patternSize int
	formats     []func(any) bool

	numeric     bool // More than the type of a number matters.
	exactNumber bool
	bounds      []int64
}

// childView is worked out when a value first needs it, since a schema may be recursive.
type childView struct {
	view  *view
	known bool
}

func (e *engine) viewOf(schemas []*jsonschema.Schema, exact bool) *view {
	schemas = slices.DeleteFunc(schemas, func(s *jsonschema.Schema) bool { return s == nil })
	if len(schemas) == 0 && !exact {
		return nil
	}
	names := []string{strconv.FormatBool(exact)}
	for _, s := range schemas {
		names = append(names, s.Location)
	}
	slices.Sort(names)
	name := strings.Join(names, " ")
	if e.views[name] == nil {
		w := &view{engine: e, exact: exact, named: map[string]*childView{}, texts: map[string]int{}, items: make([]childView, 1)}
		w.schemas = e.closure(schemas, branches)
		for _, s := range w.schemas {
			register(e.schemas, s)
			w.meta = w.meta || hookOf(s) == nil && s.Always == nil && strings.HasSuffix(s.Location, "#")
			w.observeObjects(s)
			w.observeArrays(s)
			w.observeScalars(s)
		}
		e.views[name] = w
	}
	return e.views[name]
}

// closure returns the schemas with all that their references and the given subschemas lead to.
func (e *engine) closure(schemas []*jsonschema.Schema, subs func(*jsonschema.Schema) []*jsonschema.Schema) (all []*jsonschema.Schema) {
	seen := map[*jsonschema.Schema]bool{nil: true}
	for queue := slices.Clone(schemas); len(queue) > 0; queue = queue[1:] {
		if s := queue[0]; !seen[s] {
			seen[s], all = true, append(all, s)
			queue = append(append(queue, subs(s)...), e.targets(s)...)
		}
	}
	e.run.spend(len(all))
	return all
}

func (w *view) observeObjects(s *jsonschema.Schema) {
	names := slices.Concat(s.Required, slices.Collect(maps.Keys(s.Properties)), slices.Collect(maps.Keys(s.DependentSchemas)))
	for key, needed := range s.DependentRequired {
		names = append(append(names, key), needed...)
	}
	for key, dependency := range s.Dependencies {
		needed, _ := dependency.([]string)
		names = append(append(names, key), needed...)
	}
	for _, name := range names {
		w.named[name] = &childView{}
	}
	for pattern := range written(s, "patternProperties").Members() {
		w.keyPatternSize += matchCost(pattern)
	}
	w.keysArePatterns = w.keysArePatterns || hookOf(s) == nil && (s.RegexProperties || s.PropertyNames != nil && s.PropertyNames.Format == "regex")
	if s.PropertyNames != nil {
		for _, name := range w.engine.closure([]*jsonschema.Schema{s.PropertyNames}, branches) {
			if name.Pattern != nil {
				w.keyPatternSize += matchCost(patternOf(name))
			}
		}
	}
	w.keyPatterns = w.keyPatterns || len(s.PatternProperties) > 0
	w.everyKey = w.everyKey || w.keyPatterns || s.AdditionalProperties != nil && s.AdditionalProperties != true ||
		s.UnevaluatedProperties != nil || s.PropertyNames != nil || s.MinProperties >= 0 || s.MaxProperties >= 0
}

func (w *view) observeArrays(s *jsonschema.Schema) {
	prefix, rest := itemSchemas(s)
	if len(prefix) >= len(w.items) {
		w.items = make([]childView, len(prefix)+1)
	}
	w.unique = w.unique || s.UniqueItems || hookOf(s) != nil && hookOf(s).unique
	w.everyItem = w.everyItem || w.unique || prefix != nil || rest != nil || s.AdditionalItems != nil ||
		s.Contains != nil || s.UnevaluatedItems != nil || s.MinItems >= 0 || s.MaxItems >= 0
}

func allowedValues(s *jsonschema.Schema) []any { return slices.Concat(s.Constant, s.Enum) }

func (w *view) observeScalars(s *jsonschema.Schema) {
	for _, allowed := range allowedValues(s) {
		switch allowed := allowed.(type) {
		case string:
			if w.texts[allowed] == 0 {
				w.texts[allowed] = len(w.texts) + 1
			}
		case json.Number:
			w.numeric, w.exactNumber = true, true
		case map[string]any, []any:
			w.exact = true
		}
	}
	for _, length := range []int{s.MinLength, s.MaxLength} {
		if length != -1 && !slices.Contains(w.lengths, length) {
			w.lengths = append(w.lengths, length)
		}
	}
	if s.Pattern != nil && !slices.ContainsFunc(w.patterns, func(p *regexp.Regexp) bool { return p.String() == s.Pattern.String() }) {
		w.patterns, w.patternSize = append(w.patterns, s.Pattern), w.patternSize+matchCost(patternOf(s))
	}
	if s.Format == "regex" {
		w.exactText, w.isPattern = true, w.isPattern || hookOf(s) == nil
	} else if format := jsonschema.Formats[s.Format]; format != nil {
		w.formats = append(w.formats, format)
	}
	for _, bound := range []*big.Rat{s.Minimum, s.Maximum, s.ExclusiveMinimum, s.ExclusiveMaximum} {
		if bound != nil && bound.IsInt() && bound.Num().IsInt64() {
			w.bounds = append(w.bounds, bound.Num().Int64())
		} else if bound != nil {
			w.exactNumber = true
		}
	}
	w.exactNumber = w.exactNumber || s.MultipleOf != nil
	w.numeric = w.numeric || w.exactNumber || len(w.bounds) > 0 || slices.Contains(s.Types, "integer")
}

// member returns the view of an object's member, and whether its presence matters.
func (w *view) member(key string) (_ *view, matters bool) {
	child := w.named[key]
	switch {
	case child != nil:
	case !w.everyKey && !w.exact:
		return nil, false
	case w.keyPatterns:
		child = &childView{}
	default:
		child = &w.otherKeys
	}
	if !child.known {
		var subs []*jsonschema.Schema
		for _, s := range w.schemas {
			w.engine.run.spend(len(s.PatternProperties) * (1 + len(key)/bytesPerStep))
			own := declared(s, key)
			if additional, ok := s.AdditionalProperties.(*jsonschema.Schema); ok && own == nil {
				subs = append(subs, additional)
			}
			subs = append(append(subs, own...), s.UnevaluatedProperties)
		}
		*child = childView{w.engine.viewOf(subs, w.exact), true}
	}
	return child.view, true
}

// declared returns the subschemas that `properties` and `patternProperties` give to a key.
func declared(s *jsonschema.Schema, key string) (subs []*jsonschema.Schema) {
	if sub := s.Properties[key]; sub != nil {
		subs = append(subs, sub)
	}
	for pattern, sub := range s.PatternProperties {
		if pattern.MatchString(key) {
			subs = append(subs, sub)
		}
	}
	return subs
}

// item returns the view of an array's item.
func (w *view) item(i int) *view {
	child := &w.items[min(i, len(w.items)-1)]
	if !child.known {
		var subs []*jsonschema.Schema
		for _, s := range w.schemas {
			prefix, own := itemSchemas(s)
			if i < len(prefix) {
				own = prefix[i]
			}
			subs = append(subs, own, s.Contains, s.UnevaluatedItems)
		}
		*child = childView{w.engine.viewOf(subs, w.exact || w.unique), true}
	}
	return child.view
}
