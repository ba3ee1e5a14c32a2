package mask

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/permlens/permlens/core/doc"
)

// A field is one piece of users' text in a case.
type field struct {
	text string
	set  func(masked string)
	file *doc.File // Only for a document's text.
	hits []hit
	// isCommand marks a call as it was typed.
	isCommand bool
	streams   []*stream
}

// search returns the hits in a field's streams and in its text. The former come first, so that
// a whole secret wins against a piece of it.
func (f *field) search(find func(text string) []hit) []hit {
	if len(f.streams) == 0 {
		return find(f.text)
	}
	return append(findInStreams(f.streams, find), find(f.text)...)
}

// fieldsOf returns a copy of a case and the fields that write into that copy.
func fieldsOf(c doc.Case) (*doc.Case, []*field) {
	c.Documents = slices.Clone(c.Documents)
	c.Expect = slices.Clone(c.Expect)
	var fields []*field
	add := func(file *doc.File, texts ...*string) {
		for _, text := range texts {
			fields = append(fields, &field{text: *text, file: file, set: func(masked string) { *text = masked }})
		}
	}
	for i := range c.Documents {
		d := &c.Documents[i]
		add(&doc.File{Name: d.Name, Text: d.Text}, &d.Text)
		add(nil, &d.Name, &d.Path)
	}
	add(nil, &c.Context.Cwd, &c.Context.Home, &c.Context.AllowedTools, &c.Context.DisallowedTools, &c.Context.Agent, &c.View.Panel, &c.View.Cell, &c.View.Row, &c.View.Against)
	add(nil, &c.Context.Skill, &c.Context.Subagent, &c.Context.Job, &c.Context.Folder, &c.Context.BaselineFolder)
	fields = append(fields, hookCommands(&c.Context)...)
	add(nil, &c.View.Call)
	fields[len(fields)-1].isCommand = !startsAsJSON(c.View.Call)
	for i := range c.Expect {
		e := &c.Expect[i]
		add(nil, &e.Tool, &e.Never)
		if len(e.Input) > 0 {
			fields = append(fields, &field{text: string(e.Input), set: func(masked string) { e.Input = []byte(masked) }})
		}
	}
	for _, name := range c.References() {
		if indexOfDocument(c, *name) < 0 {
			add(nil, name)
		}
	}
	return &c, fields
}

// hookCommands are the keys of a context's hook answers. They are masked as in the settings, so that they still name their hooks.
func hookCommands(context *doc.Context) (fields []*field) {
	context.HookAnswers = maps.Clone(context.HookAnswers)
	for _, command := range slices.Sorted(maps.Keys(context.HookAnswers)) {
		answer := context.HookAnswers[command]
		fields = append(fields, &field{text: command, isCommand: true, set: func(masked string) {
			delete(context.HookAnswers, command)
			context.HookAnswers[masked] = answer
		}})
	}
	return fields
}

func indexOfDocument(c doc.Case, name string) int {
	return slices.IndexFunc(c.Documents, func(d doc.Document) bool { return d.Name == name })
}

// followNames keeps the masked names apart, and has all that named a document follow it.
func followNames(original doc.Case, masked *doc.Case) {
	taken := map[string]bool{}
	for _, d := range original.Documents {
		taken[d.Name] = true
	}
	for i, d := range masked.Documents {
		from := original.Documents[i].Name
		if d.Name == from {
			continue
		}
		name, extension := d.Name, path.Ext(d.Name)
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(d.Name, extension), n, extension)
		}
		masked.Documents[i].Name, taken[name] = name, true
		masked.Rename(from, name)
	}
}
