package delta

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/internal/delta/deltatest"
)

func read(t testing.TB, text string) Side {
	t.Helper()
	file := doc.Read(doc.Document{Name: "test", Text: text})
	switch len(file.Values) {
	case 0:
		t.Fatalf("cannot read %.200s: %v", text, file.Findings)
	case 1:
		return One(file.Root())
	}
	return List(file.Values)
}

func compare(t testing.TB, left, right string) *Diff {
	t.Helper()
	return Compare(read(t, left), read(t, right))
}

// brief writes a patch as "op path value; ...".
func brief(t *testing.T, patch []byte) string {
	t.Helper()
	var operations []struct {
		Op, Path string
		Value    json.RawMessage
	}
	if err := json.Unmarshal(patch, &operations); err != nil || operations == nil {
		t.Fatalf("%s is no patch: %v", patch, err)
	}
	var parts []string
	for _, o := range operations {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s %s", o.Op, o.Path, o.Value)))
	}
	return strings.Join(parts, "; ")
}

func TestPatch(t *testing.T) {
	for _, c := range []struct{ name, left, right, want string }{
		{"layout and key order", `{"a":1,"b":[{"c":2,"d":3}]}`, `{ "b": [{"d":3,"c":2}], "a": 1 }`, ""},
		{"empty containers", `{}`, `{ }`, ""},
		{"escapes", `{"\u0061":"\u00e9\/\ud83d\ude00"}`, `{"a":"é/😀"}`, ""},
		{"lone surrogates", `["\ud800"]`, `["\ud801"]`, `replace /0 "\ud801"`},
		{"spellings of a number", `[1.0,100,-0,0.5,1e9999999,12.30]`, `[1,1E+2,0e7,5e-1,10e9999998,123e-1]`, ""},
		{"big integers", `[9007199254740992]`, `[9007199254740993]`, "replace /0 9007199254740993"},
		{"huge exponents", `[1e9999999,1e99999999999999999999]`, `[1e9999998,1e99999999999999999998]`, "replace /0 1e9999998; replace /1 1e99999999999999999998"},
		{"signs and zeros", `{"a":10,"b":-1.0}`, `{"a":1,"b":1.0}`, "replace /a 1; replace /b 1.0"},
		{"values as written", `{}`, `{"a":[1.50,"\u00e9<"]}`, `add /a [1.50,"\u00e9<"]`},
		{"types", `{"a":"1","b":[],"c":null}`, `{"a":1,"b":{},"c":false}`, "replace /a 1; replace /b {}; replace /c false"},
		{"null is a value", `{"a":null}`, `{"b":null}`, "add /b null; remove /a"},
		{"odd keys", `{"a/b":1,"~1":1,"":{"-":1}}`, `{"a/b":2,"~1":2,"":{"-":2}}`, "replace /a~1b 2; replace /~01 2; replace //- 2"},
		{"the last duplicate counts", `{"a":1,"a":2}`, `{"a":2,"b":{"c":1,"c":3}}`, `add /b {"c":3}`},
		{"nested objects", `{"a":{"b":{"c":1,"d":2.0,"e":[1]},"f":1}}`, `{"a":{"f":1,"b":{"e":[1.0],"d":2,"c":"1","g":[2]}}}`, `replace /a/b/c "1"; add /a/b/g [2]`},
		{"an item of another type", `[{"a":1},1]`, `[[1],"1"]`, `replace /0 [1]; replace /1 "1"`},
		{"root", `[1]`, `{"a":1}`, `replace  {"a":1}`},
		{"equal scalars", `1.0`, `1`, ""},
		{"insert", `[1,2,3]`, `[0,1,2,3]`, "add /0 0"},
		{"removals", `[1,2,3,4]`, `[1,4]`, "remove /1; remove /1"},
		{"insert before an edit", `[{"id":1,"on":true}]`, `[{"id":9,"on":true},{"id":1,"on":true,"x":0}]`, `add /0 {"id":9,"on":true}; add /1/x 0`},
		{"insert beside an edited string", `["Bash(git push:*)"]`, `["Read(.env)","Bash(git pull:*)"]`, `add /0 "Read(.env)"; replace /1 "Bash(git pull:*)"`},
		{"insert within an edit", `[{"a":[1,2]}]`, `[{"a":[0,1,2]}]`, "add /0/a/0 0"},
		{"lines", "{\"a\":1}\n{\"a\":2}", `[{"a":1},{"a":3}]`, "replace /1/a 3"},
		{"lines for an object", `{"a":1}`, "{\"a\":1}\n{\"a\":2}", `replace  [{"a":1},{"a":2}]`},
		{"YAML", "a: [1, x]\nb: true", `{"b":true,"a":[1,"y"]}`, `replace /a/1 "y"`},
		{"YAML aliases", "a: &x 1\nb: [*x]", "a: &x 2\nb: [*x]", "replace /a 2; replace /b/0 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := brief(t, compare(t, c.left, c.right).Patch()); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// apply performs one operation of RFC 6902, and shares no code with the package.
func apply(t *testing.T, target any, op string, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	key := strings.ReplaceAll(strings.ReplaceAll(path[0], "~1", "/"), "~0", "~")
	if object, isObject := target.(map[string]any); isObject {
		if _, found := object[key]; found == (op == "add" && len(path) == 1) {
			t.Fatalf("cannot %s %q in %v", op, key, object)
		}
		if object[key] = apply(t, object[key], op, path[1:], value); op == "remove" && len(path) == 1 {
			delete(object, key)
		}
		return object
	}
	array := target.([]any)
	i, err := strconv.Atoi(key)
	switch {
	case err != nil:
		t.Fatal(err)
	case len(path) == 1 && op == "add":
		return slices.Insert(array, i, value)
	case len(path) == 1 && op == "remove":
		return slices.Delete(array, i, i+1)
	}
	array[i] = apply(t, array[i], op, path[1:], value)
	return array
}

func checkApplies(t *testing.T, left, right string) *Diff {
	t.Helper()
	d := compare(t, left, right)
	value, operations := deltatest.Decode(t, []byte(left)), deltatest.Decode(t, d.Patch()).([]any)
	for _, operation := range operations {
		o := operation.(map[string]any)
		value = apply(t, value, o["op"].(string), strings.Split(o["path"].(string), "/")[1:], o["value"])
	}
	if !reflect.DeepEqual(value, deltatest.Decode(t, []byte(right))) || len(operations) != d.Counts().Total() {
		t.Fatalf("%.500s\ndoes not turn %.500s\ninto %.500s in %d changes", d.Patch(), left, right, d.Counts().Total())
	}
	return d
}

func TestPatchApplies(t *testing.T) {
	deltatest.RandomPairs(3000, func(left, right string) { checkApplies(t, left, right) })
}

func TestChangesBelowALongPath(t *testing.T) {
	for length := longestPath/2 - 4; length < longestPath+4; length++ {
		nest := func(inner string) string {
			return fmt.Sprintf(`{"%s":{"a":{"b":%s}}}`, strings.Repeat("~", length/2)+strings.Repeat("k", length-length/2), inner)
		}
		got := checkApplies(t, nest(`{"x":1,"y":2}`), nest(`{"y":3,"z":4}`)).Counts()
		if got != (Counts{Added: 1, Removed: 1, Changed: 1}) {
			t.Errorf("a key of %d bytes: %+v", length, got)
		}
	}
}

// A path that was copied for each change would take 10 GB here.
func TestManyChangesBelowAHugeKey(t *testing.T) {
	side := func(value int) string {
		members := map[string]int{}
		for i := range 10_000 {
			members[strconv.Itoa(i)] = value
		}
		return deltatest.Encode(map[string]any{strings.Repeat("k", 1_000_000): members})
	}
	if got := compare(t, side(1), side(2)).Counts(); got != (Counts{Changed: 10_000}) {
		t.Errorf("got %+v", got)
	}
}

func numbers(count int, number func(i int) int) []int {
	list := make([]int, count)
	for i := range list {
		list[i] = number(i)
	}
	return list
}

func TestLongArrays(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	counting := numbers(100_000, func(i int) int { return i })
	bit := func(int) int { return r.IntN(2) }

	different := checkApplies(t, deltatest.Encode(counting), deltatest.Encode(numbers(100_000, func(i int) int { return -1 - i })))
	if got := different.Counts(); got != (Counts{Changed: 100_000}) {
		t.Errorf("wholly different: %+v", got)
	}
	thinned := slices.DeleteFunc(slices.Clone(counting[:20_000]), func(i int) bool { return i%10 == 5 })
	if got := checkApplies(t, deltatest.Encode(thinned), deltatest.Encode(counting[:20_000])).Counts(); got != (Counts{Added: 2000}) {
		t.Errorf("more inserts than Myers' algorithm is given: %+v", got)
	}
	checkApplies(t, deltatest.Encode(numbers(9000, bit)), deltatest.Encode(numbers(8000, bit)))
	checkApplies(t, deltatest.Encode(r.Perm(5000)), deltatest.Encode(r.Perm(5000)))

	tooMany := checkApplies(t, deltatest.Encode(make([]int, maxEditedItems+1)), deltatest.Encode(make([]bool, maxEditedItems+1)))
	if got := tooMany.Counts(); got != (Counts{Changed: 1}) {
		t.Errorf("too many edits to list: %+v", got)
	}
}

func eventLine(i int, command string) string {
	return fmt.Sprintf(`{"type":"agent.tool_use","id":"sevt_%012d","name":"bash","input":{"command":"%s ./pkg/%d"},`+
		`"evaluated_permission":"allow","evaluation":{"type":"auto","evaluated_permission":{"type":"allow"}},"processed_at":"2026-03-25T14:05:12Z"}`+"\n", i, command, i)
}

func TestInsertAmongEditedItems(t *testing.T) {
	var left, right strings.Builder
	for i := range 500 {
		if i == 100 {
			right.WriteString(eventLine(9999, "go vet"))
		}
		left.WriteString(eventLine(i, "go test"))
		right.WriteString(eventLine(i, "go vet"))
	}
	if got := compare(t, left.String(), right.String()).Counts(); got != (Counts{Added: 1, Changed: 500}) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkLog compares two logs of 10 MB that differ by 20 edits and an insert.
func BenchmarkLog(b *testing.B) {
	var left, right strings.Builder
	events := 10_000_000 / len(eventLine(10_000, "go test"))
	for i := range events {
		command := "go test"
		if i%(events/20) == 100 {
			command = "go vet"
		}
		if i == events/3 {
			right.WriteString(eventLine(events, "ls"))
		}
		left.WriteString(eventLine(i, "go test"))
		right.WriteString(eventLine(i, command))
	}
	l, r := read(b, left.String()), read(b, right.String())
	d := Compare(l, r)
	if got := d.Counts(); got != (Counts{Added: 1, Changed: 20}) {
		b.Fatalf("got %+v", got)
	}
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"read and patch", func() { compare(b, left.String(), right.String()).Patch() }},
		{"patch", func() { Compare(l, r).Patch() }},
	} {
		b.Run(part.name, func(b *testing.B) {
			for b.Loop() {
				part.run()
			}
		})
	}
}

func BenchmarkWhollyDifferent(b *testing.B) {
	left := read(b, deltatest.Encode(numbers(100_000, func(i int) int { return i })))
	right := read(b, deltatest.Encode(numbers(100_000, func(i int) int { return -1 - i })))
	for b.Loop() {
		Compare(left, right).Patch()
	}
}

func BenchmarkEveryEventEdited(b *testing.B) {
	var left, right strings.Builder
	for i := range 4000 {
		left.WriteString(eventLine(i, "go test"))
		right.WriteString(eventLine(i, "go vet"))
	}
	l, r := read(b, left.String()), read(b, right.String())
	for b.Loop() {
		Compare(l, r).Patch()
	}
}
