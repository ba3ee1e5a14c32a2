package schema

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/words"
)

const maxListed = 12

var typeNames = map[string]string{
	"null": "`null`", "boolean": "a boolean", "integer": "a whole number", "number": "a number",
	"string": "a string", "array": "an array", "object": "an object",
}

// describe says what was found.
func describe(v doc.Value) string {
	switch v.Type() {
	case doc.String:
		return "the string " + words.Code(v.Str())
	case doc.Number:
		return "the number " + words.Code(v.JSON())
	case doc.Bool:
		return words.Code(v.JSON())
	}
	return typeNames[v.Type().String()]
}

// expected says what would have been accepted.
func (f fault) expected() string {
	var options []string
	for _, value := range f.values {
		options = append(options, words.Code(spell(value)))
	}
	options = abridge(distinct(options))
	for _, name := range f.types {
		options = append(options, typeNames[name])
	}
	return words.Or(distinct(options))
}

// spell writes a value of the schema: a string bare, unless it would pass for another type.
func spell(value any) string {
	if text, ok := value.(string); ok {
		if json.Valid([]byte(text)) {
			return doc.Quote(text)
		}
		return text
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It was decoded from JSON.
	return strings.TrimSpace(out.String())
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

func decimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return words.Shorten(number.FloatString(digits), 40)
}

func distinct(phrases []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool {
		repeated := seen[phrase]
		seen[phrase] = true
		return repeated
	})
}

func abridge(phrases []string) []string {
	if len(phrases) <= maxListed {
		return phrases
	}
	return append(phrases[:maxListed-2:maxListed-2], words.Count(len(phrases)-maxListed+2, "other"))
}
