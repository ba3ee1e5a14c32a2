package typescript

import (
	"maps"
	"reflect"
	"strings"
)

// UndeclaredNulls takes a value decoded from JSON, and the Go type that it was encoded from.
// It returns the paths at which the value is null although its TypeScript type says that it never is.
func UndeclaredNulls(value any, t reflect.Type) []string {
	return nullsIn(value, t, nil)
}

func nullsIn(value any, t reflect.Type, path []string) []string {
	if t.Kind() == reflect.Pointer {
		return nullsIn(value, t.Elem(), path)
	}
	if isOpaque(t) {
		return nil
	}
	var nulls []string
	switch value := value.(type) {
	case nil:
		return []string{"/" + strings.Join(path, "/")}
	case []any:
		for _, item := range value {
			nulls = append(nulls, nullsIn(item, t.Elem(), append(path, "*"))...)
		}
	case map[string]any:
		if t.Kind() == reflect.Struct {
			return nullsInStruct(value, t, path)
		}
		for key, item := range value {
			nulls = append(nulls, nullsIn(item, t.Elem(), append(path, key))...)
		}
	}
	return nulls
}

func nullsInStruct(object map[string]any, t reflect.Type, path []string) []string {
	var nulls []string
	for _, f := range fieldsOf(t) {
		value, isThere := object[f.key]
		isDeclaredNull := value == nil && f.isNullable
		switch {
		case f.key == "":
			nulls = append(nulls, nullsIn(without(object, fieldsOf(t)), f.Type, path)...)
		case isThere && !isDeclaredNull:
			nulls = append(nulls, nullsIn(value, f.Type, append(path, f.key))...)
		}
	}
	return nulls
}

// without returns the rest of an object: what belongs to the structs embedded beside the fields.
func without(object map[string]any, fields []field) map[string]any {
	rest := maps.Clone(object)
	for _, f := range fields {
		delete(rest, f.key)
	}
	return rest
}
