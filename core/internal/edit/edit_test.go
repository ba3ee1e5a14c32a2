package edit_test

import (
	"testing"

	"github.com/permlens/permlens/core/doc"
	"github.com/permlens/permlens/core/finding"
	"github.com/permlens/permlens/core/internal/edit"
)

func TestEditsKeepTheLayout(t *testing.T) {
	set := func(root doc.Value) finding.Edit { return edit.Set(root, `"on"`, "p", "type") }
	add := func(root doc.Value) finding.Edit {
		return edit.Append(root, `{"name":"a-rather-long-name","policy":{"type":"auto"}}`, "list")
	}
	remove := func(i int) func(doc.Value) finding.Edit {
		return func(root doc.Value) finding.Edit { return edit.Remove(root, root.Index(i)) }
	}
	tests := []struct {
		change     func(doc.Value) finding.Edit
		text, want string
	}{
		{set, `{"a":1}`, `{"a":1,"p":{"type":"on"}}`},
		{set, `{ "a": 1 }`, `{ "a": 1, "p": { "type": "on" } }`},
		{set, "{\r\n\t\"a\": 1\r\n}", "{\r\n\t\"a\": 1,\r\n\t\"p\": {\"type\": \"on\"}\r\n}"},
		{set, `{"p": {"type":   "x"}}`, `{"p": {"type":   "on"}}`},
		{set, `{"p": null}`, `{"p": {"type": "on"}}`},
		{set, `{"p": {}}`, `{"p": {"type": "on"}}`},
		{set, "a: [1] # why\n", "a: [1] # why\np:\n  type: \"on\"\n"},
		{set, "p:\na: 1\n", "p: {type: \"on\"}\na: 1\n"},
		{set, "p: { a: 1 }\n", "p: { a: 1, type: \"on\" }\n"},
		{add, "{\n  \"list\": [\n    1\n  ]\n}", "{\n  \"list\": [\n    1,\n    {\n      \"name\": \"a-rather-long-name\",\n      \"policy\": {\"type\": \"auto\"}\n    }\n  ]\n}"},
		{add, "list:\n- a: 1\nb: 2", "list:\n- a: 1\n- name: a-rather-long-name\n  policy:\n    type: auto\nb: 2"},
		{add, "---\nb: |\n  two\n  lines\n---\nProse", "---\nb: |\n  two\n  lines\nlist:\n  - name: a-rather-long-name\n    policy:\n      type: auto\n---\nProse"},
		{remove(0), "[\n  1,\n  2\n]", "[\n  2\n]"},
		{remove(1), "[\n  1,\n  2\n]", "[\n  1\n]"},
		{remove(0), "[\n  1\n]", "[]"},
	}
	for _, test := range tests {
		fix := finding.Fix{Edits: []finding.Edit{test.change(doc.Read(doc.Document{Text: test.text}).Root())}}
		if got := fix.Apply(test.text); got != test.want {
			t.Errorf("%q became %q, want %q", test.text, got, test.want)
		}
	}
}

func TestBetweenKeepsCharactersWhole(t *testing.T) {
	got := edit.Between(doc.Read(doc.Document{Text: `["aéz"]`}), `["aèz"]`)
	if got.Column != 4 || got.EndColumn != 5 || got.Text != "è" {
		t.Errorf("got %+v", got)
	}
}

func TestRemoveAllKeepsLinesAndGroupsApart(t *testing.T) {
	for text, want := range map[string]string{
		"[0, 1, 0, 0, 2, 0]":          "[1, 2]",
		"[0, 0]":                      "[]",
		"[\n 1,\n 0,\n\n 2\n]":        "[\n 1,\n\n 2\n]",
		"[\n 1,\n\n 0,\n 2\n]":        "[\n 1,\n\n 2\n]",
		"[1, 0,\r\n 2]":               "[1,\r\n 2]",
		"[1,\n 0,\n\n 0,\n 2,\n 0\n]": "[1,\n\n 2\n]",
	} {
		list := doc.Read(doc.Document{Text: text}).Root()
		var zeros []doc.Value
		for item := range list.Items() {
			if item.JSON() == "0" {
				zeros = append(zeros, item)
			}
		}
		if got := (finding.Fix{Edits: edit.RemoveAll(list, zeros)}).Apply(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestAppendAllFollowsTheFilesLines(t *testing.T) {
	const a, b = `"a rather long first item"`, `"and a second one like it"`
	for text, want := range map[string]string{
		`{"list": []}`:              `{"list": [` + a + ", " + b + `]}`,
		`{"list": [1]}`:             `{"list": [1, ` + a + ", " + b + `]}`,
		"{\n  \"list\": []\n}":      "{\n  \"list\": [\n    " + a + ",\n    " + b + "\n  ]\n}",
		"{\n  \"x\": 1\n}":          "{\n  \"x\": 1,\n  \"list\": [\n    " + a + ",\n    " + b + "\n  ]\n}",
		"{\"list\": [\r\n\t1\r\n]}": "{\"list\": [\r\n\t1,\r\n\t" + a + ",\r\n\t" + b + "\r\n]}",
	} {
		fix := finding.Fix{Edits: []finding.Edit{edit.AppendAll(doc.Read(doc.Document{Text: text}).Root(), []string{a, b}, "list")}}
		if got := fix.Apply(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
