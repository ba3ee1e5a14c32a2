package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// ask stores text as the only document, named "log", and sends one request about it.
func ask(t *testing.T, text, operation, params string) (response, payload string) {
	t.Helper()
	var engine Engine
	engine.Handle([]byte(`{"operation": "put", "params": {"ref": 1}}`), strings.NewReader(text), len(text))
	request := fmt.Sprintf(`{"operation": %q, "case": {"documents": [{"name": "log", "ref": 1}]}, "params": %s}`, operation, params)
	r, p := engine.Handle([]byte(request), nil, 0)
	if !json.Valid(r) {
		t.Fatalf("the response is not JSON: %s", r)
	}
	expectDeclaredNulls(t, operation, r)
	return string(r), string(p)
}

func TestEngineOperations(t *testing.T) {
	const log = "{\"type\": \"a\", \"input\": {\"x\": \"Rm\"}}\r\n{\"n\": 2}\r\n{\"type\": \"c\"}"
	tests := []struct{ operation, params, response, payload string }{
		{"format", `{"document": "log", "compact": true}`, `"changed":true`, "{\"type\":\"a\",\"input\":{\"x\":\"Rm\"}}\n{\"n\":2}\n{\"type\":\"c\"}\n"},
		{"format", `{"document": "log", "indent": "x"}`, `{"error":"An indent is up to 8 spaces or tabs."}`, ""},
		{"format", `{"document": "other"}`, "The case has no document named `other`.", ""},
		{"records", `{"document": "log", "search": "rm", "count": 5}`, `{"total":1,"records":[{"record":1,"label":"a · {\"x\":\"Rm\"}"`, ""},
		{"records", `{"document": "log", "skip": 1, "count": 1}`, `{"total":3,"records":[{"record":2,"label":"{\"n\":2}"`, ""},
		{"window", `{"document": "log", "firstLine": 2, "count": 9}`, `{"firstLine":2,"lineCount":3,"lines":[{"text":"{\"n\": 2}"},{"text":"{\"type\": \"c\"}"}]}`, ""},
		{"check", `{}`, `"kind":"jsonl"`, ""},
		{"documents", `{}`, `"syntax":"jsonl","size":60,"records":3,"isLog":true,"summary":""}]`, ""},
		{"catalog", `{}`, `"id":"yaml"`, ""},
		{"unheard-of", `{}`, `{"error":"There is no operation`, ""},
	}
	for _, test := range tests {
		if response, payload := ask(t, log, test.operation, test.params); !strings.Contains(response, test.response) || payload != test.payload {
			t.Errorf("%s %s: got %s and %q", test.operation, test.params, response, payload)
		}
	}
}

func TestEngineForgetsDroppedTexts(t *testing.T) {
	var engine Engine
	engine.Handle([]byte(`{"operation": "put", "params": {"ref": 1}}`), strings.NewReader("1"), len("1"))
	engine.Handle([]byte(`{"operation": "drop", "params": {"refs": [1]}}`), nil, 0)
	response, _ := engine.Handle([]byte(`{"operation": "check", "case": {"documents": [{"name": "a", "ref": 1}]}}`), nil, 0)
	if want := `{"error":"No text is stored under 1."}`; string(response) != want {
		t.Errorf("got %s", response)
	}
}
