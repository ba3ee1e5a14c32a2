// Package deltatest makes and reads JSON for the tests of a diff and of its layout.
package deltatest

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"testing"
)

var (
	someKeys    = []string{"a", "b", "c", "", "~", "/", "~0", "0", "-", "é\"\n"}
	someScalars = []any{nil, true, false, 0, 1, 2, json.Number("9007199254740993"), json.Number("9007199254740992"), "", "1", "git push", "git pull -r"}
)

func randomValue(r *rand.Rand, depth int) any {
	switch choice := r.IntN(4); {
	case depth > 0 && choice == 0:
		object := map[string]any{}
		for range r.IntN(6) {
			object[someKeys[r.IntN(len(someKeys))]] = randomValue(r, depth-1)
		}
		return object
	case depth > 0 && choice <= 2:
		array := []any{}
		for range r.IntN(8) {
			array = append(array, randomValue(r, depth-1))
		}
		return array
	}
	return someScalars[r.IntN(len(someScalars))]
}

func mutate(r *rand.Rand, value any) any {
	if r.IntN(12) == 0 {
		return randomValue(r, 2)
	}
	switch value := value.(type) {
	case []any:
		array := []any{}
		for _, item := range value {
			if r.IntN(8) == 0 {
				array = append(array, randomValue(r, 2))
			}
			if r.IntN(8) > 0 {
				array = append(array, mutate(r, item))
			}
		}
		return array
	case map[string]any:
		object := map[string]any{}
		for _, key := range someKeys {
			if member, found := value[key]; found != (r.IntN(12) == 0) {
				object[key] = mutate(r, member)
			}
		}
		return object
	}
	return value
}

// Encode writes a Go value as JSON.
func Encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// RandomPairs calls check with seeded random JSON texts, each beside an edited copy.
func RandomPairs(count int, check func(left, right string)) {
	r := rand.New(rand.NewPCG(1, 2))
	for range count {
		value := randomValue(r, 3)
		check(Encode(value), Encode(mutate(r, value)))
	}
}

// Decode reads JSON with the standard library, and keeps numbers as they are written.
func Decode(t *testing.T, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return value
}
