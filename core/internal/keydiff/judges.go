package keydiff

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// Always is the judge of a key whose changes all have one effect.
func Always(effect Effect) Judge {
	return func(_, _ doc.Value) Effect { return effect }
}

// Each describes all the members of an object alike.
func Each(member Key) func(string, doc.Value, doc.Value) Key {
	return func(string, doc.Value, doc.Value) Key { return member }
}

// Add describes some members alike. Their names are split at white space.
func (k Key) Add(names string, member Key) {
	for name := range strings.FieldsSeq(names) {
		k.Members[name] = member
	}
}

// Ranked judges a key by its values as JSON, the tightest first. "" stands for a missing value.
func Ranked(values ...string) Judge {
	return func(was, is doc.Value) Effect {
		old, changed := slices.Index(values, was.JSON()), slices.Index(values, is.JSON())
		if changed >= 0 && changed < old {
			return Tightens
		}
		return Unknown
	}
}

// TightIfGone judges something that gives access while it is there, such as a server.
func TightIfGone(_, is doc.Value) Effect {
	if is.Exists() {
		return Unknown
	}
	return Tightens
}

// Grants judges a list in which each item gives access, in any order. A missing list is an empty one.
func Grants(was, is doc.Value) Effect {
	return GrantsBy(nil)(was, is)
}

// GrantsBy is [Grants] for a list of texts of which one can cover another, as a wildcard does.
func GrantsBy(covers func(outer, inner string) bool) Judge {
	return func(was, is doc.Value) Effect {
		switch {
		case !IsList(was), !IsList(is), !isWithin(is, was, covers):
			return Unknown
		case isWithin(was, is, covers):
			return Harmless
		}
		return Tightens
	}
}

// Denies judges a list in which each item takes access away.
func Denies(was, is doc.Value) Effect { return Grants(is, was) }

// DeniesBy is [Denies] for a list of texts of which one can cover another.
func DeniesBy(covers func(outer, inner string) bool) Judge {
	return func(was, is doc.Value) Effect { return GrantsBy(covers)(is, was) }
}

// Allowlist judges a list of all that is allowed, without which everything is.
func Allowlist(was, is doc.Value) Effect {
	switch {
	case is.Type() != doc.Array:
		return Unknown
	case !was.Exists():
		return Tightens
	}
	return Grants(was, is)
}

// IsList reports whether a value is a list, or is missing.
func IsList(v doc.Value) bool { return !v.Exists() || v.Type() == doc.Array }

// maxCovering bounds the lists whose items are each held against all of another's.
const maxCovering = 1000

// isWithin reports whether each item of one list is in another, or is covered by an item of it.
func isWithin(some, all doc.Value, covers func(outer, inner string) bool) bool {
	known := map[string]bool{}
	var texts []string
	for item := range all.Items() {
		known[Canonical(item.Any())] = true
		if covers != nil && item.Type() == doc.String && len(texts) < maxCovering {
			texts = append(texts, item.Str())
		}
	}
	for item := range some.Items() {
		isCover := func(outer string) bool { return item.Type() == doc.String && covers(outer, item.Str()) }
		if !known[Canonical(item.Any())] && !slices.ContainsFunc(texts, isCover) {
			return false
		}
	}
	return true
}

// Canonical writes a decoded value so that equal values give equal texts.
func Canonical(value any) string {
	text, _ := json.Marshal(value) // It was read from JSON.
	return string(text)
}
