package assist

import (
	"cmp"
	"slices"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

const maxDescription = 600

// Describe says what the key or value at a spot means, or returns "". A value that has no words of its own gets its key's.
func Describe(schema Schema, s Spot) string {
	found := newGuide(schema).at(s.Mended.Root(), s.Path, s.Up(0))
	if !s.IsKey {
		for _, c := range choices(found) {
			if c.literal == s.Up(0).JSON() && c.description != "" {
				return c.description
			}
		}
	}
	return description(found...)
}

func description(schemas ...doc.Value) string {
	for _, schema := range schemas {
		if text := cmp.Or(schema.Get("description").Str(), schema.Get("title").Str()); text != "" {
			return words.Shorten(text, maxDescription)
		}
	}
	return ""
}

// A choice is a value that a schema spells out.
type choice struct {
	// literal is the value as JSON, and text the content of a string.
	literal, text, description string
}

func choices(schemas []doc.Value) (all []choice) {
	add := func(v doc.Value, description string) {
		if v.Exists() && v.Type() < doc.Array && len(all) < maxOptions {
			all = append(all, choice{v.JSON(), v.Str(), words.Shorten(description, maxDescription)})
		}
	}
	for _, schema := range schemas {
		meanings := slices.Collect(schema.Get("enumDescriptions").Items())
		for i, v := range slices.Collect(schema.Get("enum").Items()) {
			if i < len(meanings) {
				add(v, meanings[i].Str())
			} else {
				add(v, "")
			}
		}
		add(schema.Get("const"), description(schema))
	}
	return all
}
