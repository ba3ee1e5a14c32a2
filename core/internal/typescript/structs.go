package typescript

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// field is a struct's field as encoding/json sees it.
type field struct {
	reflect.StructField
	// key is empty for an embedded struct, whose own fields take its place.
	key        string
	isOptional bool
	isNullable bool
}

// fieldsOf returns the fields that JSON has, without looking inside the embedded ones.
func fieldsOf(t reflect.Type) []field {
	var fields []field
	for f := range t.Fields() {
		tag := strings.Split(f.Tag.Get("json"), ",")
		isHidden := !f.IsExported() && !f.Anonymous
		if isHidden || tag[0] == "-" {
			continue
		}
		isOptional := slices.Contains(tag[1:], "omitempty") || slices.Contains(tag[1:], "omitzero")
		isNullable := f.Tag.Get("ts") == "nullable" || (f.Type.Kind() == reflect.Pointer && !isOptional)
		fields = append(fields, field{f, tag[0], isOptional, isNullable})
	}
	return fields
}

// keysOf returns the keys that a struct has in JSON, with those of its embedded structs.
func keysOf(t reflect.Type) []string {
	if t.Kind() == reflect.Pointer {
		return keysOf(t.Elem())
	}
	var keys []string
	for _, f := range fieldsOf(t) {
		if f.key == "" && f.Anonymous {
			keys = append(keys, keysOf(f.Type)...)
		} else {
			keys = append(keys, f.key)
		}
	}
	return keys
}

// shape is a struct in TypeScript.
type shape struct {
	// bases are its embedded structs.
	bases   []string
	members []member
	// hasUnion says that a base is a union, which an interface cannot extend.
	hasUnion bool
}

type member struct{ comment, text string }

func (g *generator) shapeOf(t reflect.Type) shape {
	var s shape
	fields := fieldsOf(t)
	for _, f := range fields {
		switch {
		case f.key != "":
			s.members = append(s.members, member{g.sourceOf(t).comments[t.Name()+"."+f.Name], g.member(f)})
		case f.Anonymous:
			s.bases = append(s.bases, g.base(f, fields))
			s.hasUnion = s.hasUnion || isUnion(f.Type)
		default:
			g.fail(fmt.Errorf("the field %s of %s has no JSON tag", f.Name, t))
		}
	}
	return s
}

// isUnion reports whether an embedded type is a pointer, or embeds one.
func isUnion(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		return true
	}
	return slices.ContainsFunc(fieldsOf(t), func(f field) bool { return f.key == "" && f.Anonymous && isUnion(f.Type) })
}

func (g *generator) member(f field) string {
	key, value := property(f.key), g.typeOf(f.Type)
	if f.isOptional {
		key += "?"
	}
	if f.isNullable {
		value += " | null"
	}
	return key + ": " + value
}

// base writes an embedded struct, less the keys that the fields beside it hide.
func (g *generator) base(embedded field, beside []field) string {
	base := g.typeOf(embedded.Type)
	hidden := slices.DeleteFunc(keysOf(embedded.Type), func(key string) bool {
		return !slices.ContainsFunc(beside, func(f field) bool { return f.key == key })
	})
	if len(hidden) > 0 {
		base = "Omit<" + base + ", " + unionOf(hidden) + ">"
	}
	if embedded.Type.Kind() == reflect.Pointer {
		// JSON has all of its keys, or none.
		return "(" + base + " | { [Key in keyof " + base + "]?: undefined })"
	}
	return base
}

const emptyObject = "Record<string, never>"

// inline writes the shape on one line.
func (s shape) inline() string {
	var members []string
	for _, m := range s.members {
		members = append(members, m.text)
	}
	parts := slices.Clone(s.bases)
	if len(members) > 0 {
		parts = append(parts, "{ "+strings.Join(members, "; ")+" }")
	}
	switch len(parts) {
	case 0:
		return emptyObject
	case 1:
		return parts[0]
	default:
		return "(" + strings.Join(parts, " & ") + ")"
	}
}

func (s shape) declaration(name string) string {
	if len(s.members) == 0 {
		return "export type " + name + " = " + s.inline() + ";\n"
	}
	var members strings.Builder
	for _, m := range s.members {
		members.WriteString(comment(m.comment, "  ") + "  " + m.text + ";\n")
	}
	body := "{\n" + members.String() + "}"
	switch {
	case s.hasUnion:
		return "export type " + name + " = " + strings.Join(s.bases, " & ") + " & " + body + ";\n"
	case len(s.bases) > 0:
		return "export interface " + name + " extends " + strings.Join(s.bases, ", ") + " " + body + "\n"
	default:
		return "export interface " + name + " " + body + "\n"
	}
}
