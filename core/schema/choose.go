package schema

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
)

// form is one alternative of an `anyOf` or `oneOf` that failed.
type form struct {
	schemas []*jsonschema.Schema // All that it applies without a condition.
	faults  []fault
}

// choose returns the faults of the alternative that was plainly meant,
// or else one fault that tells the alternatives.
func (r reporter) choose(f fault) []fault {
	alternatives := f.schema.AnyOf
	if f.keyword == "oneOf" {
		alternatives = f.schema.OneOf
	}
	var forms []form
	for i, faults := range f.forms {
		forms = append(forms, form{r.closure(alternatives[i:i+1], func(s *jsonschema.Schema) []*jsonschema.Schema { return s.AllOf }), faults})
	}

	forms, verdict := narrow(forms, f.at)
	if len(forms) == 0 {
		if verdict.keyword != forbidden {
			verdict.schema = f.schema
		}
		return []fault{verdict}
	}
	for _, key := range tags(forms, f.at.value) {
		if len(forms) == 1 {
			break
		}
		if forms, verdict = narrow(forms, f.at.child(key)); len(forms) == 0 {
			return []fault{verdict}
		}
	}
	if len(forms) == 1 {
		return forms[0].faults
	}
	if shared := sharedFaults(forms); len(shared) > 0 {
		return shared
	}
	if forms = mostFamiliar(forms, f.at.value); len(forms) == 1 {
		return forms[0].faults
	}
	f.forms = nil
	for _, form := range forms {
		f.forms = append(f.forms, r.tidy(form.faults))
	}
	return []fault{f}
}

// narrow keeps the forms that accept the type and the value at a spot.
// For when none does, it also returns a fault that lists all that they would accept.
func narrow(forms []form, at *spot) (kept []form, merged fault) {
	var types []string
	var values []any
	for _, form := range forms {
		var refusal fault
		for _, f := range form.faults {
			refuses := f.keyword == "type" || f.keyword == "enum" || f.keyword == forbidden
			if f.at == at && refuses && (refusal.at == nil || len(f.values) > 0) {
				refusal = f
			}
		}
		if refusal.at == nil {
			kept = append(kept, form)
			continue
		}
		types, values = append(types, refusal.types...), append(values, refusal.values...)
		if merged.at == nil || refusal.rank() > merged.rank() {
			merged = refusal
		}
		merged.types, merged.values = types, values
	}
	return kept, merged
}

// tags returns the keys of an object that tell the forms apart, the most telling first:
// those that some forms fix to different values, or one form to a single value.
func tags(forms []form, object doc.Value) (keys []string) {
	fixedBy := map[string]int{}
	for key := range object.Members() {
		distinct, single := map[string]bool{}, 0
		for _, form := range forms {
			if values := form.fixes(key); len(values) > 0 {
				distinct[string(appendCanonical(nil, values))] = true
				fixedBy[key]++
				if len(values) == 1 {
					single++
				}
			}
		}
		if fixedBy[key] += single; len(distinct) > 1 || single > 0 {
			keys = append(keys, key)
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return fixedBy[b] - fixedBy[a] })
	return keys
}

// fixes returns the values that a form allows for a key, if it lists them.
func (f form) fixes(key string) []any {
	for _, s := range f.schemas {
		sub := s.Properties[key]
		for hops := 0; sub != nil && hops < maxSchemaDepth; hops++ {
			if values := allowedValues(sub); len(values) > 0 {
				return values
			}
			if h := hookOf(sub); h != nil && len(h.node.references) > 0 {
				sub = h.node.references[0].target.compiled
			} else {
				sub = sub.Ref
			}
		}
	}
	return nil
}

// sharedFaults returns the faults that every form has, which are mistakes whichever was meant.
func sharedFaults(forms []form) []fault {
	type sameness struct {
		at              *spot
		keyword, detail string
	}
	identify := func(f fault) sameness {
		id := sameness{f.at, f.keyword, f.schema.Location}
		if f.keyword == "required" {
			id.detail = f.missing[0]
		} else if f.rank() <= 0 {
			id.detail = f.expected()
		}
		return id
	}
	count := map[sameness]int{}
	for i, form := range forms {
		for _, f := range form.faults {
			if id := identify(f); count[id] == i {
				count[id]++
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(forms[0].faults), func(f fault) bool { return count[identify(f)] < len(forms) })
}

// mostFamiliar keeps the forms that know the most of an object's keys.
func mostFamiliar(forms []form, object doc.Value) (kept []form) {
	most := 0
	for _, form := range forms {
		known := 0
		for key := range object.Members() {
			if slices.ContainsFunc(form.schemas, func(s *jsonschema.Schema) bool { return s.Properties[key] != nil || slices.Contains(s.Required, key) }) {
				known++
			}
		}
		if known > most {
			most, kept = known, nil
		}
		if known == most {
			kept = append(kept, form)
		}
	}
	return kept
}
