package schema

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/codes"
	"github.com/permlens/permlens/core/internal/words"
)

// fault is one failed constraint.
type fault struct {
	keyword string
	schema  *jsonschema.Schema
	at      *spot
	isKey   bool // It is about the key of the value.

	types   []string  // What would have been accepted.
	values  []any     // Likewise.
	missing []string  // The keys that an object lacks.
	cause   string    // The key that makes them needed.
	other   *spot     // The item that this one repeats, or the key that stands for a missing one.
	forms   [][]fault // Why each alternative failed.
}

// Stand-ins for keywords: a `false` schema, and a key that the schema has no room for.
const (
	forbidden  = "false"
	unknownKey = "additionalProperties"
)

// reporter turns the library's tree of errors into findings.
type reporter struct {
	*engine
	root *spot
}

func (e *engine) report(failure *jsonschema.ValidationError, root *spot) []finding.Finding {
	r := reporter{e, root}
	e.run.steps += baseSteps
	faults := r.tidy(r.collect(nil, failure, 0))
	var findings []finding.Finding
	for i, f := range faults {
		if i == doc.MaxFindings-1 && len(faults) > doc.MaxFindings {
			return append(findings, f.errorf(codes.LimitFindings, "There are more mistakes from here on. Only the first %s are listed.", words.Number(i)))
		}
		findings = append(findings, r.explain(f))
	}
	return findings
}

func (r reporter) collect(faults []fault, failure *jsonschema.ValidationError, depth int) []fault {
	unwind(depth, depth+1)
	location := failure.AbsoluteKeywordLocation
	cut := max(strings.LastIndexByte(location, '/'), 0)
	f := fault{schema: r.schemas[location[:cut]], keyword: strings.TrimPrefix(location[cut:], "/")}
	chooses := failure.Message == "anyOf failed" || failure.Message == "oneOf failed"
	if len(failure.Causes) > 0 && !chooses && (f.keyword != "minContains" || failure.Message == "" || depth == 0) {
		for _, cause := range failure.Causes {
			faults = r.collect(faults, cause, depth+1)
		}
		return faults
	}

	path := failure.KeywordLocation
	isFalse := failure.Message == "not allowed"
	if isFalse {
		path += "/" + forbidden
	}
	f.at, f.isKey = r.root.locate(failure.InstanceLocation, path)
	switch {
	case isFalse:
		if f.keyword != "unevaluatedProperties" || f.schema == nil {
			f.keyword, f.schema = forbidden, r.schemas[location]
		}
		f.isKey = f.at.parent != nil && f.at.parent.value.Type() == doc.Object
	case chooses:
		for _, cause := range failure.Causes {
			f.forms = append(f.forms, r.collect(nil, cause, depth+1))
		}
		return append(faults, r.choose(f)...)
	case strings.HasSuffix(failure.Message, " property exists"):
		return append(faults, r.dependency(f, location))
	default:
		return r.detail(faults, f, failure.Message)
	}
	return append(faults, f)
}

// detail adds f, with what its message will need. A fault about several keys becomes one for each.
func (r reporter) detail(faults []fault, f fault, message string) []fault {
	switch f.keyword {
	case "type":
		if f.values = allowedValues(f.schema); len(f.values) == 0 {
			f.types = f.schema.Types
		}
	case "const":
		f.keyword, f.values = "enum", f.schema.Constant
	case "enum":
		f.values = f.schema.Enum
	case "uniqueItems":
		var first, second int
		if _, err := fmt.Sscanf(message, repeatedItems, &first, &second); err == nil {
			f.other, f.at = f.at.child(strconv.Itoa(first)), f.at.child(strconv.Itoa(second))
		}
	case "required":
		for _, key := range f.schema.Required {
			if f.missing = []string{key}; f.at.child(key) == nil {
				faults = append(faults, f)
			}
		}
		return faults
	case unknownKey:
		object := f.at
		for key := range object.value.Members() {
			if declared(f.schema, key) == nil {
				f.at, f.isKey = object.child(key), true
				faults = append(faults, f)
			}
		}
		return faults
	}
	return append(faults, f)
}

// dependency reads a failure at a location such as "…/dependentRequired/key/0".
func (r reporter) dependency(f fault, location string) fault {
	steps := strings.Split(location, "/")
	owner, last := steps[:len(steps)-3], steps[len(steps)-3:]
	f.keyword, f.schema, f.cause = "required", r.schemas[strings.Join(owner, "/")], decodeStep(last[1])
	needed := f.schema.DependentRequired[f.cause]
	if last[0] == "dependencies" {
		needed, _ = f.schema.Dependencies[f.cause].([]string)
	}
	i, _ := strconv.Atoi(last[2])
	f.missing = []string{needed[i]}
	return f
}

func (f fault) span() doc.Span {
	switch {
	case f.keyword == "required" && f.other != nil:
		return f.other.value.KeySpan()
	case f.isKey:
		return f.at.value.KeySpan()
	}
	return mark(f.at.value)
}

func (f fault) isUnknownKey() bool {
	return f.keyword == unknownKey || f.keyword == "unevaluatedProperties"
}

// rank orders the faults of one value: the first explains the most.
func (f fault) rank() int {
	return -slices.Index([]string{"enum", "type", "unevaluatedProperties", unknownKey, forbidden}, f.keyword)
}

// tidy puts faults in reading order and leaves one for each mistake.
func (r reporter) tidy(faults []fault) []fault {
	byPlace := func(a, b fault) int { return cmp.Compare(a.span().Start, b.span().Start) }
	slices.SortStableFunc(faults, func(a, b fault) int {
		if order := cmp.Or(byPlace(a, b), a.rank()-b.rank()); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.keyword, b.keyword), cmp.Compare(a.cause, b.cause), cmp.Compare(a.schema.Location, b.schema.Location))
	})
	faults = r.dropEchoes(faults[:min(len(faults), 10*doc.MaxFindings)])
	faults = pairMisspeltKeys(faults)

	type mistake struct {
		at             *spot
		keyword, cause string
		other          *spot
	}
	var kept []fault
	position, settled := map[mistake]int{}, map[*spot]bool{}
	for _, f := range faults {
		id := mistake{f.at, f.keyword, f.cause, f.other}
		if i, repeated := position[id]; repeated {
			kept[i].missing = append(slices.Clip(kept[i].missing), f.missing...)
		} else if !settled[f.at] {
			position[id], kept = len(kept), append(kept, f)
			settled[f.at] = f.rank() <= 0 || !isContainer(f.at.value)
		}
	}
	slices.SortStableFunc(kept, byPlace)
	return kept
}

// dropEchoes removes the complaints of `unevaluatedProperties` and `unevaluatedItems` that
// arise only because the subschema that covers the key or item failed for another reason.
func (r reporter) dropEchoes(faults []fault) []fault {
	isUnevaluated := func(f fault) bool {
		return f.keyword == "unevaluatedProperties" || f.keyword == forbidden && strings.HasSuffix(f.schema.Location, "/unevaluatedItems")
	}
	troubled := map[*spot]bool{}
	for _, f := range faults {
		for at := f.at; at != nil && !troubled[at] && !isUnevaluated(f); at = at.parent {
			troubled[at] = true
		}
	}
	return slices.DeleteFunc(faults, func(f fault) bool {
		return isUnevaluated(f) && troubled[f.at.parent] && slices.ContainsFunc(f.at.parent.view.schemas, func(s *jsonschema.Schema) bool {
			prefix, rest := itemSchemas(s)
			return declared(s, f.at.step) != nil || !f.isKey && (rest != nil || f.at.index() < len(prefix))
		})
	})
}

// pairMisspeltKeys joins each missing key with a stray key that is a misspelling of it.
func pairMisspeltKeys(faults []fault) []fault {
	stray, meant := map[*spot]bool{}, map[*spot]string{}
	for _, f := range faults {
		stray[f.at] = stray[f.at] || f.isUnknownKey()
	}
	for i, f := range faults {
		if f.keyword != "required" || len(f.at.values) > maxCandidates {
			continue
		}
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(f.at.values)), func(key string) bool {
			member := f.at.child(key)
			return f.at.view != nil && f.at.view.named[key] != nil && !stray[member] || meant[member] != "" && meant[member] != f.missing[0]
		})
		if key := closest(f.missing[0], keys); key != "" {
			faults[i].other = f.at.child(key)
			meant[faults[i].other] = f.missing[0]
		}
	}
	return slices.DeleteFunc(faults, func(f fault) bool { return f.isKey && meant[f.at] != "" })
}
