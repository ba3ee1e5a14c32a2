package mask

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
)

func TestReplacementsSpanDocuments(t *testing.T) {
	result := Case(caseOf("é\n  hunter2!", `{"password":"hunter2!"}`+strings.Repeat(" hunter2!", 9)), Options{})
	if len(result.Replacements) != 1 {
		t.Fatalf("got %+v", result.Replacements)
	}
	r := result.Replacements[0]
	if r.Label != "password" || r.Secret != "hunter2!" || r.Placeholder != "MASKED_PASSWORD_1" || r.Count != 11 || len(r.Places) != maxPlaces {
		t.Errorf("got %+v", r)
	}
	if want := (finding.Place{File: "a", Line: 2, Column: 3, EndLine: 2, EndColumn: 11, Start: 5, End: 13}); r.Places[0] != want {
		t.Errorf("first place: got %+v, want %+v", r.Places[0], want)
	}
}

func TestKeep(t *testing.T) {
	c := caseOf("ada@acme.example bob@acme.example")
	first := Case(c, Options{}).Replacements[0]
	result := Case(c, Options{Keep: []string{first.ID, "unknown"}, Words: []string{"acme"}})
	if got, want := result.Case.Documents[0].Text, "ada@maskedword1.example MASKED_EMAIL_2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	first.Kept = true
	if !reflect.DeepEqual(result.Replacements[0], first) {
		t.Errorf("got %+v, want %+v", result.Replacements[0], first)
	}
}

func TestNamesStayApartAndTheViewFollows(t *testing.T) {
	c := doc.Case{
		Documents: []doc.Document{{Name: "acme.json"}, {Name: "%61cme.json"}},
		View:      doc.View{Document: "%61cme.json", Left: doc.Selection{Document: "acme.json", Record: 2}},
	}
	want := doc.Case{
		Documents: []doc.Document{{Name: "maskedword1.json"}, {Name: "maskedword1-2.json"}},
		View:      doc.View{Document: "maskedword1-2.json", Left: doc.Selection{Document: "maskedword1.json", Record: 2}},
	}
	if got := Case(c, Options{Words: []string{"acme"}}).Case; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestHomeInAnUnusualPlace(t *testing.T) {
	c := caseOf("/data/carol/x")
	c.Context.Home = "/data/carol"
	if got := Case(c, Options{}).Case; got.Context.Home != "/data/maskeduser1" || got.Documents[0].Text != "/data/maskeduser1/x" {
		t.Errorf("got %+v", got)
	}
}

// A new field of a case fails this test until fieldsOf masks it or it is listed here.
var fixedVocabulary = []string{".Documents.Kind", ".Documents.Scope", ".Context.Mode", ".Context.Hooks", ".Context.Sandbox", ".Expect.Verdict", ".Expect.In", ".View.Tool"}

func TestEveryFieldIsMasked(t *testing.T) {
	var c doc.Case
	plant(t, reflect.ValueOf(&c).Elem(), "")
	before, _ := json.Marshal(c)
	masked, err := json.Marshal(Case(c, Options{}).Case)
	if err != nil || strings.Contains(string(masked), githubToken) {
		t.Errorf("a field is not masked: %s (%v)", masked, err)
	}
	if after, _ := json.Marshal(c); string(after) != string(before) {
		t.Errorf("the original was changed: %s", after)
	}
}

func plant(t *testing.T, v reflect.Value, path string) {
	switch kind := v.Kind(); {
	case slices.Contains(fixedVocabulary, path), v.CanInt(), kind == reflect.Bool:
	case v.Type() == reflect.TypeFor[json.RawMessage]():
		v.SetBytes([]byte(doc.Quote(githubToken + " " + path)))
	case kind == reflect.String:
		v.SetString(githubToken + " " + path)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		plant(t, v.Index(0), path)
	case v.Type() == reflect.TypeFor[map[string]doc.HookAnswer]():
		v.Set(reflect.ValueOf(map[string]doc.HookAnswer{githubToken + " " + path: doc.HookAllows}))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		plant(t, v.Elem(), path)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			plant(t, v.Field(i), path+"."+v.Type().Field(i).Name)
		}
	default:
		t.Errorf("%s: this test cannot fill a %s yet", path, kind)
	}
}
